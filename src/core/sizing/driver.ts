import { allowance } from './allowance';
import { type Cluster, least, minus, most, type SparkConf } from './cluster';
import { largestHeap, MIN_HEAP } from './containers';
import { formatMemory } from './memory';
import type { PlanRequest } from './request';

export interface Driver {
  heap: number;
  cores: number;
}

/** What EMR gives a driver by default. */
export const USUAL_DRIVER: Driver = { heap: 2048, cores: 1 };
const LARGEST_HEAP = 32 * 1024;

export function driverConf({ heap, cores }: Driver): SparkConf {
  return {
    'spark.driver.memory': formatMemory(heap),
    'spark.driver.cores': String(cores)
  };
}

/** The most memory that a driver, overhead included, can have now. */
export function driverRoom(cluster: Cluster): number {
  if (cluster.deployMode === 'client') {
    return cluster.primaryMemory ?? Infinity;
  }
  const { nodes, maxContainer, queue } = cluster;
  const roomiest = most(
    nodes
      .filter(node => node.runsMaster)
      .map(node => minus(node.size, node.others))
  );
  return least([roomiest, maxContainer, queue.room, queue.masterRoom]).memory;
}

/** The drivers to try, from the one wanted down to the least that runs. */
export function driverChoices(
  cluster: Cluster,
  { preset, pins }: PlanRequest,
  conf: SparkConf
): Driver[] {
  const room = driverRoom(cluster);
  // The driver's work grows with the tasks that it tracks at once.
  const { cores: tasks } = allowance(cluster, 1);
  const scale = tasks < 128 ? 1 : tasks < 1024 ? 2 : 4;
  // An unknown primary node is taken to be no larger than an m5.xlarge.
  const wholeGiBIn = (part: number): number =>
    Math.floor((part * (room === Infinity ? 12288 : room)) / 1024) * 1024;
  const wanted = Math.max(
    USUAL_DRIVER.heap,
    preset === 'large-driver'
      ? Math.min(LARGEST_HEAP, wholeGiBIn(2 / 3))
      : Math.min(USUAL_DRIVER.heap * scale, wholeGiBIn(1 / 3))
  );
  const fits = largestHeap(conf, 'driver', Math.min(room, 2 ** 30));
  const heaps = pins.driverMemory
    ? [pins.driverMemory]
    : [...new Set([wanted, USUAL_DRIVER.heap, 1024, MIN_HEAP])];
  return heaps
    .filter(heap => heap >= MIN_HEAP && heap <= fits)
    .map((heap, index) => ({
      heap,
      cores:
        pins.driverCores ??
        (index > 0 || cluster.countsCores
          ? 1
          : Math.min(scale, cluster.maxContainer.cores))
    }));
}
