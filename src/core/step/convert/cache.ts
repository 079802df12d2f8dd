import { hostOf } from '../../configure/cell';
import type { Flavor, Notebook } from '../../notebook';
import { readCell } from './read-cell';
import type { Reading } from './reading';
import type { Conversion } from './types';

/** One notebook's cells as they were last read, so that a keystroke reads one cell again. */
export class ReadCache {
  /** A review converts the same cells again for each answer that it gets. */
  last?: { notebook: Notebook; options: string; conversion: Conversion };

  read(source: string, host: Flavor['host']): Reading {
    if (host !== this._host) {
      this._host = host;
      this._used.clear();
      this._earlier.clear();
    }
    const reading =
      this._used.get(source) ??
      this._earlier.get(source) ??
      readCell(source.replace(/\r\n?/g, '\n'), host);
    this._used.set(source, reading);
    return reading;
  }

  /** Reads one cell at each step, so that a page can pause between them. */
  *readAhead(notebook: Notebook): Generator<void> {
    const host = hostOf(notebook);
    for (const { type, source } of notebook.cells) {
      if (type === 'code') {
        this.read(source, host);
        yield;
      }
    }
  }

  /** Forgets what has not been read since the last sweep. */
  sweep(): void {
    this._earlier = this._used;
    this._used = new Map();
  }

  private _host: Flavor['host'] | undefined;
  private _used = new Map<string, Reading>();
  private _earlier = new Map<string, Reading>();
}
