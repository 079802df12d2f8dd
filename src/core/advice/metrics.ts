/** What Spark measured, as plain data. Times are epoch ms on the driver's clock. */
import type { Settings } from './settings';

/** What is known of one application at one moment. */
export interface Snapshot {
  settings: Settings;
  /** The most recent, oldest first. */
  jobs: readonly Job[];
  stages: ReadonlyMap<number, Stage>;
  executors: readonly Executor[];
}

export interface TaskCounts {
  total: number;
  done: number;
  running: number;
  failed: number;
}

export type Status = 'running' | 'succeeded' | 'failed';

export interface Job {
  id: number;
  /** Livy runs each statement in a job group named by the statement's id. */
  group?: string;
  name: string;
  status: Status;
  tasks: TaskCounts;
  startedAt: number;
  /** 0 until it ends. */
  seconds: number;
  stageIds: number[];
}

export interface Stage {
  id: number;
  attempt: number;
  name: string;
  status: Status;
  tasks: TaskCounts;
  /** When its first task began, so that waiting for executors is left out. */
  startedAt: number;
  /** 0 until it ends. */
  seconds: number;
  /** The run time of all of its tasks together. */
  taskSeconds: number;
  inputBytes: number;
  shuffleReadBytes: number;
  /** The size that the spilled rows had in memory. */
  spilledBytes: number;
  failure?: string;
  /** Known for slow stages only. */
  detail?: StageDetail;
}

export interface StageDetail {
  longestTaskSeconds: number;
  largestShuffleReadBytes: number;
  /** The DataFrame or SQL query that ran the stage; none for an RDD's stage. */
  query?: Query;
}

/** What a query's plan says about where its partitions come from. */
export interface Query {
  scans: Scan[];
  shuffles: Shuffle[];
  /** Partition counts that adaptive execution merged a shuffle down to. */
  mergedTo: number[];
  /** Partition counts that the code asked for with `coalesce(n)`. */
  coalescedTo: number[];
  /** Whether it takes only the first rows, as `show` does, and so few partitions. */
  limited: boolean;
  /** Whether it shuffles for a join whose hot keys adaptive execution can split. */
  splittableJoin: boolean;
}

export interface Scan {
  /** `csv`, `json`, `text`, `parquet`, `orc`, … */
  format: string;
  /** Such as `gz`. Empty when the code names a folder. */
  extension: string;
  files: number;
  bytes: number;
}

export interface Shuffle {
  partitions: number;
  /** Whether the count came from the session's settings, not from the code. */
  fromSettings: boolean;
}

export interface Executor {
  id: string;
  addedAt: number;
  /** Set once it is gone. */
  removed?: { at: number; reason: string };
  cachedBlocks: number;
  shuffleWriteBytes: number;
}

/** The jobs of these Livy statements. */
export function jobsOf(
  statementIds: readonly number[],
  { jobs }: Snapshot
): Job[] {
  return jobs.filter(job => statementIds.some(id => `${id}` === job.group));
}

/** Those of the jobs' stages that ran for them, not for an earlier job. */
export function stagesOf(jobs: readonly Job[], { stages }: Snapshot): Stage[] {
  const own = jobs.flatMap(job =>
    job.stageIds
      .flatMap(id => stages.get(id) ?? [])
      .filter(stage => stage.startedAt >= job.startedAt)
  );
  return [...new Set(own)];
}

/** Spark counts skipped tasks until a job ends; once its last stage runs, only that stage's are left. */
export function withoutSkipped(job: Job, stages: Snapshot['stages']): Job {
  const last = stages.get(job.stageIds.at(-1) ?? -1);
  if (job.status !== 'running' || last?.status !== 'running') {
    return job;
  }
  const seen = job.stageIds.flatMap(id => stages.get(id) ?? []);
  const count = (key: 'total' | 'done'): number =>
    sum(seen, stage => stage.tasks[key]);
  return {
    ...job,
    tasks: { ...job.tasks, total: count('total'), done: count('done') }
  };
}

/** The tasks that are running or waiting to run. */
export function backlogOf(stages: readonly Stage[]): number {
  return sum(
    stages.filter(stage => stage.status === 'running'),
    ({ tasks }) => Math.max(tasks.running, tasks.total - tasks.done)
  );
}

export function sum<T>(items: readonly T[], size: (item: T) => number): number {
  return items.reduce((total, item) => total + size(item), 0);
}

/** From the first job's start to the last end. Jobs may overlap. */
export function secondsOf(jobs: readonly Job[]): number {
  return (Math.max(...jobs.map(endOf)) - jobs[0].startedAt) / 1000;
}

export function endOf(work: Job | Stage): number {
  return work.startedAt + work.seconds * 1000;
}
