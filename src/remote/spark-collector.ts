import {
  type Executor,
  type Job,
  type Query,
  type Snapshot,
  type Stage,
  withoutSkipped
} from '../core/advice/metrics';
import { type Settings, settingsOf } from '../core/advice/settings';
import type { SparkConf } from '../core/sizing/cluster';
import { type GetJson, SparkClient } from './spark';

/** Older jobs are forgotten with their stages, so that memory stays flat. */
const KEPT_JOBS = 200;
/** Past this many new jobs, one list is cheaper than asking for each. */
const MAX_SINGLE_JOBS = 30;
/** A job that fails as it is submitted uses up an id and is never listed. */
const MAX_ID_GAP = 3;
/** No advice comes of anything quicker, so its details are not fetched. */
const SLOW_SECONDS = 1;

export interface UpdateOptions {
  /** The application's running containers, from YARN. */
  containers: number;
  /** Whether a cell ended since the last update. */
  cellEnded: boolean;
}

/** A later attempt runs only the missing partitions, so its task count misleads. */
function needsDetail({ status, attempt, seconds, detail }: Stage): boolean {
  return (
    status === 'succeeded' && !attempt && seconds >= SLOW_SECONDS && !detail
  );
}

/** Follows one application. An update costs what is new, not what Spark retains. */
export class SparkCollector {
  constructor(
    getJson: GetJson,
    private readonly _properties: () => Promise<SparkConf>
  ) {
    this._spark = new SparkClient(getJson);
  }

  /** Call one at a time. After a failure, the next call picks up what was missed. */
  async update({ containers, cellEnded }: UpdateOptions): Promise<Snapshot> {
    this._settings ??= settingsOf(
      await this._properties(),
      await this._spark.version()
    );
    await this._updateJobs(cellEnded);
    await this._updateStages();
    if (cellEnded || containers !== this._containers) {
      this._executors = await this._spark.executors();
      this._containers = containers;
    }
    return {
      settings: this._settings,
      jobs: [...this._jobs.values()]
        .sort((a, b) => a.id - b.id)
        .map(job => withoutSkipped(job, this._stages)),
      stages: new Map(this._stages),
      executors: this._executors
    };
  }

  private async _updateJobs(cellEnded: boolean): Promise<void> {
    const fresh = await this._changedJobs(cellEnded);
    fresh.sort((a, b) => a.id - b.id);
    const lastGroup = fresh.at(-1)?.group;
    for (const job of fresh) {
      const isNew = job.id >= (this._nextJobId ?? 0);
      if (isNew || this._jobs.get(job.id)?.status === 'running') {
        this._jobs.set(job.id, job);
        // Advice is for the last cell, so a long history costs nothing more.
        if (job.group === lastGroup || this._nextJobId !== undefined) {
          this._unread.add(job.id);
        }
      }
    }
    this._nextJobId = fresh.reduce(
      (next, job) => Math.max(next, job.id + 1),
      this._nextJobId ?? 0
    );
    this._forgetOldJobs();
  }

  private async _changedJobs(cellEnded: boolean): Promise<Job[]> {
    const first = this._nextJobId;
    if (first === undefined) {
      return this._spark.allJobs();
    }
    const running = await this._spark.runningJobs();
    const jobs = new Map(running.map(job => [job.id, job]));
    // Job ids count up, so those that came and went unseen follow the last known.
    const gap = cellEnded ? MAX_ID_GAP : 0;
    let last = Math.max(first - 1, ...jobs.keys());
    for (let id = first; id <= last + 1 + gap; id++) {
      if (id - first > MAX_SINGLE_JOBS) {
        return this._spark.allJobs();
      }
      const job = jobs.get(id) ?? (await this._spark.job(id));
      if (job) {
        jobs.set(id, job);
        last = Math.max(last, id);
      }
    }
    if (cellEnded && last < first && !(await this._stillLists(last))) {
      return this._spark.allJobs();
    }
    for (const known of this._jobs.values()) {
      if (known.status === 'running' && !jobs.has(known.id)) {
        const ended = await this._spark.job(known.id);
        if (ended) {
          jobs.set(known.id, ended);
        } else {
          this._jobs.delete(known.id);
        }
      }
    }
    return [...jobs.values()];
  }

  /** If not, more jobs than Spark retains may have passed unseen, with the next ids among them. */
  private async _stillLists(id: number): Promise<boolean> {
    return id >= 0 && !!(await this._spark.job(id));
  }

  private _forgetOldJobs(): void {
    const newestFirst = [...this._jobs.values()].sort((a, b) => b.id - a.id);
    for (const job of newestFirst.slice(KEPT_JOBS)) {
      if (job.status !== 'running') {
        this._jobs.delete(job.id);
      }
    }
    const kept = new Set([...this._jobs.values()].flatMap(job => job.stageIds));
    for (const id of this._stages.keys()) {
      if (!kept.has(id)) {
        this._stages.delete(id);
      }
    }
  }

  private async _updateStages(): Promise<void> {
    const busy = [...this._jobs.values()].some(job => job.status === 'running');
    const running = busy ? await this._spark.runningStages() : [];
    for (const { id, status } of [...this._stages.values()]) {
      if (status === 'running' && !running.some(stage => stage.id === id)) {
        await this._readStage(id);
      }
    }
    for (const stage of running) {
      this._stages.set(stage.id, stage);
    }
    for (const id of this._unread) {
      const job = this._jobs.get(id);
      if (job && (job.status === 'failed' || job.seconds >= SLOW_SECONDS)) {
        await this._readStagesOf(job);
      }
      this._unread.delete(id);
    }
  }

  private async _readStagesOf(job: Job): Promise<void> {
    let query: Promise<Query | undefined> | undefined;
    for (const id of job.stageIds) {
      const stage = this._stages.get(id) ?? (await this._readStage(id));
      if (stage && needsDetail(stage)) {
        const summary = await this._spark.taskSummary(stage);
        query ??= this._spark.queryOf(job);
        const detail = summary && { ...summary, query: await query };
        this._stages.set(id, { ...stage, detail });
      }
    }
  }

  private async _readStage(id: number): Promise<Stage | undefined> {
    const stage = await this._spark.stage(id);
    if (stage) {
      this._stages.set(id, stage);
    } else {
      this._stages.delete(id);
    }
    return stage;
  }

  private readonly _spark: SparkClient;
  private _settings?: Settings;
  private _nextJobId?: number;
  private _containers?: number;
  private _executors: Executor[] = [];
  private readonly _jobs = new Map<number, Job>();
  private readonly _stages = new Map<number, Stage>();
  /** Jobs that changed, and whose stages have not been read since. */
  private readonly _unread = new Set<number>();
}
