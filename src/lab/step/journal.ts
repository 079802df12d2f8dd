import { hasEnded, type Run } from '../../core/step/run';
import type { Journal } from '../../core/step/submit';

const MAX_ENDED = 20;

/**
 * One notebook's runs, newest first, in the browser's storage: it is written at
 * once, so a reload in mid-request finds the run, and it does not travel with the
 * notebook, so a stranger's file cannot name a cluster.
 */
export class StoredJournal implements Journal {
  constructor(
    private _key: string,
    private readonly _onPut: (run?: Run, before?: Run) => void
  ) {}

  all(): Run[] {
    // Another tab may have written since.
    const text = localStorage.getItem(this._key);
    if (text !== this._read.text) {
      this._read = { text, runs: text ? JSON.parse(text) : [] };
    }
    return this._read.runs;
  }

  get(tag: string): Run | undefined {
    return this.all().find(run => run.tag === tag);
  }

  put(run: Run): void {
    const before = this.get(run.tag);
    // Only a failure needs the line map, which is most of a run's size.
    const needsMap =
      !hasEnded(run.state) || (run.state === 'failed' && !run.failure);
    const kept = needsMap ? run : { ...run, map: undefined };
    this._write([kept, ...this.all().filter(({ tag }) => tag !== run.tag)]);
    this._onPut(run, before);
  }

  delete(tag: string): void {
    this._write(this.all().filter(run => run.tag !== tag));
    this._onPut();
  }

  /** Follows the notebook to its new path. */
  move(key: string): void {
    const runs = this.all();
    this._write([]);
    this._key = key;
    this._write([...runs, ...this.all()]);
  }

  private _write(runs: Run[]): void {
    const kept = runs
      .sort((a, b) => b.sentAt - a.sentAt)
      .filter((run, index) => index < MAX_ENDED || !hasEnded(run.state));
    if (!kept.length) {
      return localStorage.removeItem(this._key);
    }
    try {
      localStorage.setItem(this._key, JSON.stringify(kept));
    } catch (cause) {
      throw new Error(
        "The browser's storage for this site is full, so the step cannot be recorded. Remove old steps from the list, or clear the site's data.",
        { cause }
      );
    }
  }

  private _read: { text: string | null; runs: Run[] } = {
    text: null,
    runs: []
  };
}
