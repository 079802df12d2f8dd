import { type LivyRequest, placesOf } from '../configure/request';
import type { Cluster, SparkConf } from './cluster';
import { isOn, numberOf } from './containers';
import { baseConf, type Fit } from './fit';
import { formatMemory } from './memory';
import type { PlanRequest } from './request';

export interface Settings {
  /** The settings to write, by their `spark.*` names. */
  conf: SparkConf;
  /** Settings that would contradict those, to take out of an existing cell. */
  remove: string[];
}

const DYNAMIC = 'spark.dynamicAllocation';
const INSTANCES = 'spark.executor.instances';
const SPARK_SHUFFLE_PARTITIONS = 200;

export function isFixed({ fixed, kept = {} }: PlanRequest): boolean {
  const key = `${DYNAMIC}.enabled`;
  return fixed ?? (key in kept && !isOn(kept, key));
}

/** EMR's maximizeResourceAllocation: by default, one executor that fills each node. */
export function isMaximized({ defaults }: Cluster): boolean {
  return isOn(defaults, 'spark.emr.maximizeResourceAllocation');
}

/** On by default in Spark from 3.2, and on EMR before that. */
export function isAdaptive(conf: SparkConf): boolean {
  const key = 'spark.sql.adaptive.enabled';
  return !(key in conf) || isOn(conf, key);
}

/** How many tasks the executors run at once. */
export function taskSlots(conf: SparkConf, fit: Fit): number {
  const taskCpus = numberOf(conf, 'spark.task.cpus') ?? 1;
  return fit.executors * Math.floor(fit.executor.cores / taskCpus);
}

function allocation(
  cluster: Cluster,
  request: PlanRequest,
  executors: number
): SparkConf {
  if (isFixed(request)) {
    return { [INSTANCES]: `${executors}`, [`${DYNAMIC}.enabled`]: 'false' };
  }
  const base = baseConf(cluster, request);
  const initial = `${Math.min(2, executors)}`;
  const tracking = `${DYNAMIC}.shuffleTracking.enabled`;
  return {
    [`${DYNAMIC}.enabled`]: 'true',
    [`${DYNAMIC}.minExecutors`]: '0',
    [`${DYNAMIC}.initialExecutors`]: initial,
    [`${DYNAMIC}.maxExecutors`]: `${executors}`,
    // Spark would start with the cluster's own count, and fail if that is above the cap.
    ...((INSTANCES in cluster.defaults || isMaximized(cluster)) && {
      [INSTANCES]: initial
    }),
    ...(!isOn(base, 'spark.shuffle.service.enabled') &&
      !isOn(base, tracking) && { [tracking]: 'true' })
  };
}

export function settingsFor(
  cluster: Cluster,
  request: PlanRequest,
  fit: Fit
): Settings {
  const { driver, executor } = fit;
  const base = baseConf(cluster, request);
  const slots = taskSlots(base, fit);
  // Adaptive execution merges partitions but never splits them, so it starts with enough.
  const waves = isAdaptive(base)
    ? Math.max(2, Math.ceil(SPARK_SHUFFLE_PARTITIONS / slots))
    : 2;
  const conf: SparkConf = {
    'spark.driver.memory': formatMemory(driver.heap),
    ...(cluster.deployMode === 'cluster' && {
      'spark.driver.cores': `${driver.cores}`
    }),
    'spark.executor.memory': formatMemory(executor.heap),
    'spark.executor.cores': `${executor.cores}`,
    'spark.executor.memoryOverhead': formatMemory(executor.overhead),
    'spark.driver.maxResultSize': formatMemory(Math.floor(driver.heap / 2)),
    ...allocation(cluster, request, fit.executors),
    'spark.default.parallelism': `${2 * slots}`,
    'spark.sql.shuffle.partitions': `${waves * slots}`,
    'spark.yarn.heterogeneousExecutors.enabled': 'false',
    ...request.overrides
  };
  const remove = [
    INSTANCES,
    `${DYNAMIC}.minExecutors`,
    `${DYNAMIC}.initialExecutors`,
    `${DYNAMIC}.maxExecutors`,
    'spark.yarn.executor.memoryOverhead'
  ].filter(key => !(key in conf));
  return { conf, remove };
}

/** Settings as a %%configure cell spells them. A setting to remove is undefined. */
export function toLivyRequest({ conf, remove }: Settings): LivyRequest {
  const top: LivyRequest = {};
  const rest: LivyRequest = {};
  for (const key of [...Object.keys(conf), ...remove]) {
    const [place] = placesOf(['conf', key]);
    (place.length === 1 ? top : rest)[place.at(-1)!] = conf[key];
  }
  return { ...top, conf: rest };
}
