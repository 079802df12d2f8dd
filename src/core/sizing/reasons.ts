import { sizeOf } from './allowance';
import type { Cluster, SparkConf } from './cluster';
import { baseConf, type Fit, fractionAsked, overheadFactor } from './fit';
import { describeMemory, formatMemory } from './memory';
import type { Pin, PlanRequest } from './request';
import { isAdaptive, isFixed, taskSlots } from './settings';

/** One number of a plan, and why it is that. */
export interface Reason {
  label: string;
  value: string;
  why: string;
}

const percent = (part: number): string => `${Number((part * 100).toFixed(2))}%`;

function whyDriver(cluster: Cluster, { preset }: PlanRequest): string {
  const size =
    preset === 'large-driver'
      ? 'Large, for collect and toPandas'
      : 'Sized to the cluster';
  const { deployMode, primaryMemory } = cluster;
  if (deployMode === 'cluster') {
    return `${size}; packed on a worker with the executors.`;
  }
  return primaryMemory
    ? `${size}; within the ${describeMemory(primaryMemory)} that the primary node can spare.`
    : `${size}; it runs on the primary node, whose memory is not known.`;
}

function whyCount(cluster: Cluster, request: PlanRequest, fit: Fit): string {
  const { name, room, userRoom, otherUsers } = cluster.queue;
  const limit =
    fit.fraction < 1
      ? request.share === 'fair'
        ? `an equal part of queue ${name} for ${otherUsers + 1} users`
        : `${percent(fit.fraction)} of queue ${name}`
      : room || userRoom
        ? `what is free within the limits of queue ${name}`
        : 'what is free';
  const spare = fit.spare
    ? `, with room for one more ${formatMemory(fit.spare.heap)} driver`
    : '';
  return `All granted wherever the driver lands: ${limit}${spare}.`;
}

export function reasonsFor(
  cluster: Cluster,
  request: PlanRequest,
  fit: Fit,
  conf: SparkConf
): Reason[] {
  const { executor, executors } = fit;
  const base = baseConf(cluster, request);
  const size = sizeOf(cluster);
  const slots = taskSlots(base, fit);
  const extra = executor.offHeap + executor.python;
  const reason = (
    label: string,
    key: string,
    why: string,
    pin?: Pin
  ): Reason[] => {
    const pinned = (pin && request.pins[pin]) || request.overrides?.[key];
    return key in conf
      ? [{ label, value: conf[key], why: pinned ? 'Pinned.' : why }]
      : [];
  };
  return [
    reason(
      isFixed(request) ? 'Executors' : 'Executors, at most',
      isFixed(request)
        ? 'spark.executor.instances'
        : 'spark.dynamicAllocation.maxExecutors',
      whyCount(cluster, request, fit),
      'maxExecutors'
    ),
    reason(
      'Executor cores',
      'spark.executor.cores',
      `${request.preset === 'memory-heavy' ? 'Half the cores, for twice the memory per task' : 'The shape that packs best'}: ${executors * executor.cores} of ${size.cores} cores in use.`,
      'executorCores'
    ),
    reason(
      'Executor memory',
      'spark.executor.memory',
      `The heap in a ${formatMemory(executor.memory)} container${extra ? `, beside ${formatMemory(extra)} of off-heap and PySpark memory` : ''}: ${describeMemory(executors * executor.memory)} of ${describeMemory(size.memory)} in use.`,
      'executorMemory'
    ),
    reason(
      'Executor overhead',
      'spark.executor.memoryOverhead',
      `${percent(overheadFactor(request))} of the heap, at least 384M, for Python workers and native memory.`,
      'memoryOverhead'
    ),
    reason(
      'Driver memory',
      'spark.driver.memory',
      whyDriver(cluster, request),
      'driverMemory'
    ),
    reason(
      'Driver cores',
      'spark.driver.cores',
      'The driver mostly waits for its executors.',
      'driverCores'
    ),
    reason(
      'Largest result',
      'spark.driver.maxResultSize',
      'Half the driver’s heap, so that too large a collect fails before the driver does.'
    ),
    reason(
      'Executors at start',
      'spark.dynamicAllocation.initialExecutors',
      'More come as tasks wait, and idle ones are given back.'
    ),
    reason(
      'Parallelism',
      'spark.default.parallelism',
      `Twice the ${slots} that can run at once.`
    ),
    reason(
      'Shuffle partitions',
      'spark.sql.shuffle.partitions',
      isAdaptive(base)
        ? `Whole waves of ${slots}; adaptive execution merges the small ones.`
        : `Two waves of ${slots}, as adaptive execution is off.`
    ),
    reason(
      'Heterogeneous executors',
      'spark.yarn.heterogeneousExecutors.enabled',
      'Otherwise EMR takes these sizes as minimums.'
    )
  ].flat();
}

/** Where the plan gives up something that was asked for. */
export function warningsFor(
  cluster: Cluster,
  request: PlanRequest,
  fit: Fit
): string[] {
  const { name, masterQuota } = cluster.queue;
  return [
    fit.fraction > fractionAsked(cluster, request) &&
      'A fair share is too small for this, so the plan takes more.',
    request.share === 'fair' &&
      !fit.spare &&
      'There is no room for another driver: a colleague or a step will have to wait.',
    (fit.spare ? fit.master.memory + fit.spare.memory : 0) >
      Math.max(0, masterQuota?.memory ?? Infinity) &&
      `Queue ${name} limits application masters, so another driver may have to wait though there is room.`,
    fit.driver.heap < 1024 &&
      !request.pins.driverMemory &&
      `Only a ${formatMemory(fit.driver.heap)} driver fits, which is enough for little more than a trial.`,
    fit.stacks &&
      'YARN counts only memory here, so it may put more of these executors on a node than it has cores for. Pin a larger heap, or none.'
  ].filter(warning => warning !== false);
}
