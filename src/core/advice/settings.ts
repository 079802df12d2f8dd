import type { Cluster, SparkConf } from '../sizing/cluster';
import {
  containersOf,
  executorContainer,
  isOn,
  numberOf
} from '../sizing/containers';
import { grantedExecutors } from '../sizing/placement';
import { parseLivyDuration } from '../duration';

/** What an application started with. Spark's API never shows a later `spark.conf.set`. */
export interface Settings {
  conf: SparkConf;
  version: string;
  /** How many tasks one executor runs at once. */
  slotsPerExecutor: number;
  /** The fewest and the most executors; equal without dynamic allocation. */
  min: number;
  max: number;
  dynamic?: DynamicAllocation;
}

export interface DynamicAllocation {
  ratio: number;
  backlogSeconds: number;
  idleSeconds: number;
  /** How long an idle executor stays for its cached blocks. */
  cachedSeconds: number;
  /** How long it stays for its shuffle files; 0 where a shuffle service serves them. */
  shuffleSeconds: number;
}

export function settingsOf(conf: SparkConf, version: string): Settings {
  const { cores } = executorContainer(conf);
  const base = {
    conf,
    version,
    slotsPerExecutor: Math.floor(
      cores / (numberOf(conf, 'spark.task.cpus') ?? 1)
    )
  };
  if (!isOn(conf, 'spark.dynamicAllocation.enabled')) {
    const count = numberOf(conf, 'spark.executor.instances') ?? 2;
    return { ...base, min: count, max: count };
  }
  const number = (key: string): number | undefined =>
    numberOf(conf, `spark.dynamicAllocation.${key}`);
  const seconds = (key: string, unset: number): number =>
    secondsOf(conf[`spark.dynamicAllocation.${key}`]) ?? unset;
  return {
    ...base,
    min: number('minExecutors') ?? 0,
    max: number('maxExecutors') ?? Infinity,
    dynamic: {
      ratio: number('executorAllocationRatio') ?? 1,
      backlogSeconds: seconds('schedulerBacklogTimeout', 1),
      idleSeconds: seconds('executorIdleTimeout', 60),
      cachedSeconds: seconds('cachedExecutorIdleTimeout', Infinity),
      // ExecutorMonitor.shuffleTrackingEnabled
      shuffleSeconds: isOn(conf, 'spark.shuffle.service.enabled')
        ? 0
        : seconds('shuffleTracking.timeout', Infinity)
    }
  };
}

/** Spark's syntax is Livy's, but these keys take a bare number as seconds. */
function secondsOf(text = ''): number | undefined {
  const ms = parseLivyDuration(/^\d+$/.test(text) ? `${text}s` : text);
  return ms === undefined ? undefined : ms / 1000;
}

export function isAtLeast({ version }: Settings, release: string): boolean {
  return version.localeCompare(release, 'en', { numeric: true }) >= 0;
}

/** The executors that it takes to run these tasks at once (ExecutorAllocationManager). */
export function executorsNeeded(tasks: number, settings: Settings): number {
  const ratio = settings.dynamic?.ratio ?? 1;
  return Math.ceil((tasks * ratio) / settings.slotsPerExecutor);
}

/** How many of the session's executors YARN would grant in all. */
export function capacityOf(cluster: Cluster, { conf }: Settings): number {
  return grantedExecutors(cluster, containersOf(cluster, conf));
}

/** The executors that the session can count on under load. */
export function reachableExecutors(
  settings: Settings,
  held: number,
  capacity = 0
): number {
  return Math.max(held, Math.min(settings.max, capacity));
}
