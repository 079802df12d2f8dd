import type { IDisposable } from '@lumino/disposable';
import { type ISignal, Signal } from '@lumino/signaling';

import { choose } from '../../core/advice/advise';
import { type CellRun, cellRuns } from '../../core/advice/cell-runs';
import { toFinding } from '../../core/advice/remedy';
import { SECOND } from '../../core/duration';
import type { Finding } from '../../core/finding';
import type { Language, Notebook } from '../../core/notebook';
import { phaseOf } from '../../core/session/types';
import type { Cluster } from '../../core/sizing/cluster';
import { cached } from '../../remote/cached';
import { type Report, SparkApplication } from '../../remote/spark-application';
import { SparkCollector } from '../../remote/spark-collector';
import { ClusterSource } from '../cluster/cluster-source';
import { Watched } from '../common/watched';
import type { SparkNotebook } from '../host/spark-notebook';

const IDLE_INTERVAL = 5 * SECOND;
const CLUSTER_INTERVAL = 30 * SECOND;
const LANGUAGES: Record<string, Language> = { spark: 'scala', sparkr: 'r' };

export interface JobsOptions {
  isShown: () => boolean;
  muted: () => readonly string[];
}

/** A notebook's jobs and advice. It polls only while a cell runs or it is shown. */
export class JobsModel implements IDisposable {
  constructor(
    readonly notebook: SparkNotebook,
    private readonly _options: JobsOptions
  ) {
    this._report = new Watched({
      load: () => this._load(),
      interval: SECOND,
      isWanted: () => this._isWanted()
    });
    this._report.changed.connect(() => this._changed.emit(), this);
    notebook.changed.connect(this.refresh, this);
    notebook.edited.connect(() => this._changed.emit(), this);
    this.refresh();
  }

  get changed(): ISignal<this, void> {
    return this._changed;
  }

  get isDisposed(): boolean {
    return this._report.isDisposed;
  }

  get isLive(): boolean {
    const { session } = this.notebook;
    return !!session && phaseOf(session) === 'live';
  }

  get report(): Report | undefined {
    return this._report.value;
  }

  /** Why Spark cannot be read. Livy's own progress is then all that there is. */
  get error(): Error | undefined {
    return this._report.error;
  }

  /** The cells that the session ran lately, oldest first. */
  get runs(): CellRun[] {
    return cellRuns(this.notebook.session?.statements ?? []);
  }

  get running(): CellRun | undefined {
    const run = this.runs.at(-1);
    return this.isLive && !run?.endedAt ? run : undefined;
  }

  get muted(): readonly string[] {
    return this._options.muted();
  }

  /** The advice to show, and the notebook whose cells it counts. */
  advice(): { findings: Finding[]; checked: Notebook } | undefined {
    const all = this.report?.advice ?? [];
    if (!all.length) {
      return undefined;
    }
    const checked = this.notebook.read();
    const { flavor, session } = this.notebook;
    const language =
      flavor.host === 'kernel'
        ? flavor.language
        : (LANGUAGES[String(session?.request.kind)] ?? 'python');
    const current = all.filter(
      ({ cellId }) => !cellId || checked.cells.some(({ id }) => id === cellId)
    );
    const findings = choose(current, this.muted).map(advice =>
      toFinding(advice, {
        notebook: checked,
        host: flavor.host,
        language,
        cellId: advice.cellId
      })
    );
    return { findings, checked };
  }

  /** Catches up with the session, the settings and the section's visibility. */
  refresh(): void {
    const appId = this.notebook.session?.appId;
    if (appId !== this._appId) {
      this._appId = appId;
      this._application = appId ? this._follow(appId) : undefined;
      this._report.reset();
    }
    this._report.wake();
    this._changed.emit();
  }

  dispose(): void {
    this._report.dispose();
    Signal.clearData(this);
  }

  private _follow(appId: string): SparkApplication {
    const { yarn, sparkProperties } = this.notebook.services;
    return new SparkApplication({
      collector: new SparkCollector(
        path => yarn.spark(appId, path),
        sparkProperties
      ),
      containers: async () => (await yarn.application(appId)).runningContainers,
      cluster: cached(
        () => this._liveCluster(),
        CLUSTER_INTERVAL,
        () => appId
      )
    });
  }

  /** Only YARN knows what room there is. Its failures are the Cluster section's to name. */
  private async _liveCluster(): Promise<Cluster | undefined> {
    const found = await ClusterSource.of(this.notebook)
      .load({ request: this.notebook.session?.request, keepSession: false })
      .catch(() => undefined);
    return found?.source === 'YARN' ? found.value : undefined;
  }

  private get _isBusy(): boolean {
    const owed = !this.error && !!this._application?.owesAdvice(this.runs);
    return !!this.running || owed;
  }

  private _isWanted(): boolean {
    return (
      !!this._application &&
      this.isLive &&
      this.notebook.probe.isConnected &&
      (this._isBusy || this._options.isShown())
    );
  }

  private async _load(): Promise<Report | undefined> {
    const { report } = this;
    const now = Date.now();
    const resting =
      report &&
      now - report.at < IDLE_INTERVAL &&
      !this.error &&
      !this._isBusy &&
      report.snapshot.jobs.every(job => job.status !== 'running');
    return resting ? report : this._application?.update(this.runs, now);
  }

  private _appId?: string | null;
  private _application?: SparkApplication;
  private readonly _report: Watched<Report | undefined>;
  private readonly _changed = new Signal<this, void>(this);
}
