import { PageConfig } from '@jupyterlab/coreutils';
import type { IDisposable } from '@lumino/disposable';
import { type ISignal, Signal } from '@lumino/signaling';

import { SECOND } from '../../core/duration';
import { worstFirst } from '../../core/finding';
import type { Notebook } from '../../core/notebook';
import {
  convert,
  ReadCache,
  SKIP_TAG,
  type StepFinding
} from '../../core/step/convert';
import { launchOf, sessionConf } from '../../core/step/launch';
import {
  isSwitchedOn,
  METADATA_KEY,
  withSwitch
} from '../../core/step/metadata';
import type { Choices } from '../../core/step/review';
import { hasEnded, type Run } from '../../core/step/run';
import { Runs } from '../../remote/runs';
import { Watched } from '../common/watched';
import type { SparkNotebook } from '../host/spark-notebook';
import { StoredJournal } from './journal';

const SLICE_MS = 12;

const wait = (milliseconds: number): Promise<void> =>
  new Promise(resolve => setTimeout(resolve, milliseconds));

export interface Checks {
  checked: Notebook;
  findings: StepFinding[];
}

/** One notebook's switch, its checks, and the steps that it has been submitted as. */
export class StepModel implements IDisposable {
  constructor(
    readonly notebook: SparkNotebook,
    onEnd: (run: Run) => void
  ) {
    const { panel, services, probe } = notebook;
    const key = (): string =>
      `jupyterlab-emr-spark:runs:1:${PageConfig.getBaseUrl()}:${panel.context.path}`;
    this.journal = new StoredJournal(key(), (run, before) => {
      this._changed.emit();
      if (run && hasEnded(run.state) && run.state !== before?.state) {
        onEnd(run);
      }
    });
    this.runs = new Runs({
      services,
      journal: this.journal,
      endpoint: () => notebook.endpoint,
      wait
    });
    this._following = new Watched({
      interval: 2 * SECOND,
      isWanted: () => probe.isConnected && this.runs.needsFollowing,
      load: async () => {
        await this.runs.follow();
        if (this.runs.problem) {
          // Polling then backs off.
          throw this.runs.problem;
        }
      }
    });
    this._following.changed.connect(() => this._changed.emit(), this);
    panel.context.pathChanged.connect(() => this.journal.move(key()), this);
    panel.model?.metadataChanged.connect(this.recheck, this);
    notebook.edited.connect(this.recheck, this);
    notebook.changed.connect(this.follow, this);
    this.follow();
    this.recheck();
  }

  readonly journal: StoredJournal;
  readonly runs: Runs;
  readonly cache = new ReadCache();
  isDisposed = false;

  /** What can be checked without the cluster, while the switch is on. */
  checks: Checks | undefined;

  /** Kept between reviews, but never saved: opening a notebook waives nothing. */
  choices: Choices = { target: 'step', uploadUri: '' };

  get changed(): ISignal<this, void> {
    return this._changed;
  }

  get isOn(): boolean {
    return isSwitchedOn(this.notebook.panel.model?.getMetadata(METADATA_KEY));
  }

  toggle(): void {
    const { panel } = this.notebook;
    const saved: unknown = panel.model!.getMetadata(METADATA_KEY);
    panel.model!.setMetadata(METADATA_KEY, withSwitch(saved, !this.isOn));
  }

  /** Leaves a cell out of the step, or takes it back in. */
  toggleCell(index: number): void {
    const { panel } = this.notebook;
    const cell = panel.model!.cells.get(index);
    const others = this._tags(index).filter(tag => tag !== SKIP_TAG);
    const tags = this.isLeftOut(index) ? others : [...others, SKIP_TAG];
    if (tags.length) {
      cell.setMetadata('tags', tags);
    } else {
      cell.deleteMetadata('tags');
    }
    this.recheck();
  }

  isLeftOut(index: number): boolean {
    return this._tags(index).includes(SKIP_TAG);
  }

  /** The notebook, with its cells parsed a few at a time, so that a long one does not hold up the page. */
  async read(): Promise<Notebook> {
    let since = performance.now();
    const notebook = this.notebook.read();
    const cells = this.cache.readAhead(notebook);
    while (!cells.next().done) {
      if (performance.now() - since > SLICE_MS) {
        await wait(0);
        since = performance.now();
      }
    }
    // What is done with it gets a task of its own.
    await wait(0);
    return notebook;
  }

  recheck(): void {
    const reading = (this._reading = this.isOn ? this.read() : undefined);
    void Promise.resolve(reading).then(checked => {
      if (reading === this._reading && !this.isDisposed) {
        this.checks = checked && this._check(checked);
        this._changed.emit();
      }
    });
    this._changed.emit();
  }

  /** Starts following, if there is anything to follow. */
  follow(): void {
    this._following.wake();
  }

  dispose(): void {
    this.isDisposed = true;
    this._following.dispose();
    Signal.clearData(this);
  }

  private _tags(index: number): string[] {
    const tags: unknown = this.notebook.panel.model?.cells
      .get(index)
      ?.getMetadata('tags');
    return Array.isArray(tags) ? tags : [];
  }

  private _check(checked: Notebook): Checks {
    const conversion = convert(checked, this.choices, this.cache);
    const session = sessionConf(checked, conversion, this.notebook.probe.state);
    const { findings } = launchOf(
      conversion,
      { name: '', scriptUri: '' },
      session
    );
    return {
      checked,
      findings: worstFirst([...conversion.findings, ...findings])
    };
  }

  private _reading: Promise<Notebook> | undefined;
  private readonly _following: Watched<void>;
  private readonly _changed = new Signal<this, void>(this);
}
