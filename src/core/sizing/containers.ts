import type { Cluster, DeployMode, Resources, SparkConf } from './cluster';
import { parseMemory } from './memory';

/** A container as Spark asks YARN for it, before rounding. `memory` is the sum of its parts. */
export interface Container extends Resources {
  heap: number;
  overhead: number;
  offHeap: number;
  python: number;
}

export const MIN_OVERHEAD = 384;
/** Spark's own floor is 450, but it tests the usable heap, which is less than -Xmx. */
export const MIN_HEAP = 512;

/** The first of these settings that Spark can read as a size. */
function sizeOf(conf: SparkConf, ...keys: string[]): number | undefined {
  return keys
    .map(key => parseMemory(conf[key] ?? ''))
    .find(size => size !== undefined);
}

/** A setting that is a number above zero. */
export function numberOf(
  conf: Partial<SparkConf>,
  key: string
): number | undefined {
  const value = Number(conf[key]);
  return value > 0 ? value : undefined;
}

export function isOn(conf: SparkConf, key: string): boolean {
  return conf[key]?.trim().toLowerCase() === 'true';
}

function overheadOf(
  conf: SparkConf,
  role: 'driver' | 'executor',
  heap: number
): number {
  // Which factor EMR takes when both are set is not documented: allow for the larger.
  const factor =
    Math.max(
      numberOf(conf, `spark.${role}.memoryOverheadFactor`) ?? 0,
      numberOf(conf, `spark.yarn.${role}.memoryOverheadFactor`) ?? 0
    ) || 0.1;
  return (
    sizeOf(
      conf,
      `spark.${role}.memoryOverhead`,
      `spark.yarn.${role}.memoryOverhead`
    ) ??
    Math.max(
      Math.trunc(factor * heap),
      sizeOf(conf, `spark.${role}.minMemoryOverhead`) ?? MIN_OVERHEAD
    )
  );
}

export function container(
  cores: number,
  heap: number,
  overhead: number,
  offHeap = 0,
  python = 0
): Container {
  const memory = heap + overhead + offHeap + python;
  return { memory, cores, heap, overhead, offHeap, python };
}

/**
 * ResourceProfile.getResourcesForClusterManager. `conf` is the cluster's defaults
 * with the session's settings over them; a value that Spark cannot read is skipped.
 * PySpark memory always counts, since Livy marks every session as Python.
 */
export function executorContainer(conf: SparkConf): Container {
  const heap = sizeOf(conf, 'spark.executor.memory') ?? 1024;
  return container(
    numberOf(conf, 'spark.executor.cores') ?? 1,
    heap,
    overheadOf(conf, 'executor', heap),
    isOn(conf, 'spark.memory.offHeap.enabled')
      ? parseMemory(conf['spark.memory.offHeap.size'] ?? '', 'b')
      : 0,
    sizeOf(conf, 'spark.executor.pyspark.memory')
  );
}

/** The application master: the driver in cluster mode, a small launcher in client mode (yarn.Client). */
export function masterContainer(conf: SparkConf, mode: DeployMode): Container {
  if (mode === 'cluster') {
    const heap = sizeOf(conf, 'spark.driver.memory') ?? 1024;
    return container(
      numberOf(conf, 'spark.driver.cores') ?? 1,
      heap,
      overheadOf(conf, 'driver', heap)
    );
  }
  const heap = sizeOf(conf, 'spark.yarn.am.memory') ?? 512;
  return container(
    numberOf(conf, 'spark.yarn.am.cores') ?? 1,
    heap,
    sizeOf(conf, 'spark.yarn.am.memoryOverhead') ??
      Math.max(Math.trunc(0.1 * heap), MIN_OVERHEAD)
  );
}

/** The containers that a session with these settings asks this cluster for. */
export function containersOf(
  cluster: Pick<Cluster, 'defaults' | 'deployMode'>,
  conf: SparkConf
): { master: Container; executor: Container } {
  const all = { ...cluster.defaults, ...conf };
  return {
    master: masterContainer(all, cluster.deployMode),
    executor: executorContainer(all)
  };
}

/** The largest whole number from 0 to `max` that passes a test which all smaller ones pass. */
export function largest(
  max: number,
  passes: (value: number) => boolean
): number {
  let low = 0;
  for (let high = Math.floor(max); low < high;) {
    const middle = Math.ceil((low + high) / 2);
    if (passes(middle)) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  return low;
}

/** The largest heap whose container is at most `limit` MiB, with the rest of `conf` as it is; 0 for none. */
export function largestHeap(
  conf: SparkConf,
  role: 'driver' | 'executor',
  limit: number
): number {
  return largest(limit, heap => {
    const sized = { ...conf, [`spark.${role}.memory`]: `${heap}m` };
    const { memory } =
      role === 'driver'
        ? masterContainer(sized, 'cluster')
        : executorContainer(sized);
    return memory <= limit;
  });
}
