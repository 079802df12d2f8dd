import {
  type Advised,
  adviseOnCell,
  adviseOnIdling
} from '../core/advice/advise';
import { describeAllocation } from '../core/advice/allocation';
import type { CellRun } from '../core/advice/cell-runs';
import { backlogOf, jobsOf, type Snapshot } from '../core/advice/metrics';
import { capacityOf, executorsNeeded } from '../core/advice/settings';
import { type Sample, Timeline } from '../core/advice/timeline';
import type { Cluster } from '../core/sizing/cluster';
import type { SparkCollector } from './spark-collector';

/** Spark's listener trails a statement's end. A job that outlasts this runs in the background. */
const SETTLE_MS = 5000;
const ADVISED_CELLS = 50;

export interface ApplicationSources {
  collector: SparkCollector;
  /** How many containers YARN runs for the application. */
  containers: () => Promise<number>;
  /** Undefined where it cannot be read: advice then does without. */
  cluster: () => Promise<Cluster | undefined>;
}

export interface CellAdvice extends Advised {
  cellId?: string | null;
}

/** All that the Jobs section shows. */
export interface Report {
  snapshot: Snapshot;
  samples: readonly Sample[];
  at: number;
  /** What dynamic allocation is doing, in a sentence. */
  allocation: string;
  /** On the last run of each cell, and on idling. */
  advice: CellAdvice[];
}

/** One Spark application over time, and the advice on the cells that it ran. */
export class SparkApplication {
  constructor(private readonly _sources: ApplicationSources) {}

  /** Whether a cell has ended that has not had its advice yet. */
  owesAdvice(runs: readonly CellRun[]): boolean {
    return this._unadvised(runs).length > 0;
  }

  /** Updates never overlap: one that is asked for during another joins it. */
  update(runs: readonly CellRun[], now: number): Promise<Report> {
    this._updating ??= this._update(runs, now).finally(
      () => (this._updating = undefined)
    );
    return this._updating;
  }

  private async _update(
    runs: readonly CellRun[],
    now: number
  ): Promise<Report> {
    const ended = this._unadvised(runs);
    const containers = await this._sources.containers();
    const snapshot = await this._sources.collector.update({
      containers,
      cellEnded: ended.length > 0
    });
    const { settings, stages, jobs } = snapshot;
    const backlog = backlogOf([...stages.values()]);
    // The application master has a container too.
    const executors = Math.max(0, containers - 1);
    const needsCluster =
      backlog > 0 ||
      executors < settings.min ||
      ended.some(run => jobsOf(run.statementIds, snapshot).length);
    const cluster = needsCluster ? await this._sources.cluster() : undefined;
    this._advise(ended, snapshot, cluster, now);

    const needed = executorsNeeded(backlog, settings);
    const lastJobId = jobs.at(-1)?.id;
    this._timeline.add(
      { at: now, executors, needed },
      lastJobId !== this._lastJobId
    );
    this._lastJobId = lastJobId;
    const { durations, samples } = this._timeline;
    return {
      snapshot,
      samples: [...samples],
      at: now,
      allocation: describeAllocation(snapshot, {
        executors,
        backlog,
        ...durations,
        capacity: cluster && capacityOf(cluster, settings)
      }),
      advice: [
        ...[...this._advice.values()].reverse().flat(),
        ...adviseOnIdling(snapshot, durations.idleSeconds)
      ]
    };
  }

  private _advise(
    ended: readonly CellRun[],
    snapshot: Snapshot,
    cluster: Cluster | undefined,
    now: number
  ): void {
    for (const { cellId, statementIds, endedAt = now } of ended) {
      const jobs = jobsOf(statementIds, snapshot);
      const settling = jobs.some(job => job.status === 'running');
      if (settling && now - endedAt < SETTLE_MS) {
        return;
      }
      const advice = adviseOnCell(snapshot, jobs, cluster);
      this._advice.delete(cellId);
      if (advice.length) {
        this._advice.set(
          cellId,
          advice.map(each => ({ ...each, cellId }))
        );
      }
      if (this._advice.size > ADVISED_CELLS) {
        this._advice.delete([...this._advice.keys()][0]);
      }
      this._advisedUpTo = statementIds.at(-1)!;
    }
  }

  private _unadvised(runs: readonly CellRun[]): CellRun[] {
    return runs.filter(
      run => run.endedAt && run.statementIds.at(-1)! > this._advisedUpTo
    );
  }

  private _updating?: Promise<Report>;
  private _lastJobId?: number;
  /** The id of the last statement that has had its advice. */
  private _advisedUpTo = -1;
  private readonly _timeline = new Timeline();
  private readonly _advice = new Map<string | null, CellAdvice[]>();
}
