import type { Cluster } from '../sizing/cluster';
import { executorContainer, masterContainer } from '../sizing/containers';
import { fit } from '../sizing/fit';
import { formatMemory } from '../sizing/memory';
import { requestFrom } from '../sizing/request';
import type { Pins, Remedy } from './rule';
import type { Settings } from './settings';

const RESULT_LIMIT = 'spark.driver.maxResultSize';

function presentSizes({ conf }: Settings): Pins {
  const { cores, heap, overhead } = executorContainer(conf);
  return {
    driverMemory: formatMemory(masterContainer(conf, 'cluster').heap),
    executorCores: cores,
    executorMemory: formatMemory(heap),
    memoryOverhead: formatMemory(overhead)
  };
}

/** A new session with these changes. The driver and executors otherwise keep their size. */
export function replan(settings: Settings, changes: Pins): Remedy {
  // A plan's own limit can be lower, and fail a collect() that works today.
  const limit = { [RESULT_LIMIT]: settings.conf[RESULT_LIMIT] ?? '1g' };
  return { restart: { ...presentSizes(settings), ...limit, ...changes } };
}

/** The most executors of the present size that a plan can have. Unlike YARN, it counts real cores. */
export function roomFor(
  settings: Settings,
  cluster: Cluster
): number | undefined {
  const request = requestFrom({ ...presentSizes(settings), share: 'all' });
  return fit(cluster, { ...request, kept: settings.conf })?.executors;
}
