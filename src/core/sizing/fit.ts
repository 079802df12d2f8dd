import { allowance } from './allowance';
import { type Cluster, minus, type SparkConf } from './cluster';
import {
  type Container,
  container,
  executorContainer,
  largest,
  masterContainer,
  MIN_HEAP,
  MIN_OVERHEAD,
  numberOf
} from './containers';
import { type Driver, driverChoices, driverConf, USUAL_DRIVER } from './driver';
import { Placement, rounded } from './placement';
import type { Pins, PlanRequest } from './request';
import { bestShape, HANDICAPS, type Space } from './search';

/** Containers that YARN grants in full. */
export interface Fit {
  driver: Driver;
  /** The application master: the driver's container in cluster mode. */
  master: Container;
  executor: Container;
  /** The cap under dynamic allocation, else the fixed number. */
  executors: number;
  /** The part of the queue that the plan keeps within. */
  fraction: number;
  /** The further driver that there is room for. */
  spare?: Container;
  /** See `Shape.stacks`. */
  stacks: boolean;
}

/** The driver, the part of the queue to keep within, and a further driver to leave room for. */
interface Terms {
  driver: Driver;
  fraction: number;
  spare?: Driver;
}

const MIN_HEAP_PER_CORE = 256;

/** The overhead as a part of the heap: EMR's default, or Spark's for Python on Kubernetes. */
export function overheadFactor({ preset }: PlanRequest): number {
  return preset === 'python-heavy' ? 0.4 : 0.1875;
}

/** The settings in force where the plan says nothing. */
export function baseConf(cluster: Cluster, request: PlanRequest): SparkConf {
  return { ...cluster.defaults, ...request.kept, ...request.overrides };
}

/** The executor's container for a heap, with the overhead that the request gives it. */
export function executorSizer(
  cluster: Cluster,
  request: PlanRequest
): (heap: number, cores?: number) => Container {
  const { offHeap, python } = executorContainer(baseConf(cluster, request));
  return (heap, cores = 1) =>
    container(
      cores,
      heap,
      request.pins.memoryOverhead ??
        Math.max(MIN_OVERHEAD, Math.ceil(heap * overheadFactor(request))),
      offHeap,
      python
    );
}

export function fractionAsked(
  cluster: Cluster,
  { share }: PlanRequest
): number {
  return share === 'fair' ? 1 / (cluster.queue.otherUsers + 1) : share / 100;
}

/** What to try, from all that the request asks for down to the least that it allows. */
function attempts(cluster: Cluster, request: PlanRequest): Terms[] {
  const drivers = driverChoices(cluster, request, baseConf(cluster, request));
  const asked = fractionAsked(cluster, request);
  if (request.share !== 'fair') {
    return drivers.map(driver => ({ driver, fraction: asked }));
  }
  const fractions = [...new Set([asked, 1])];
  const withSpare = fractions.flatMap(fraction =>
    drivers
      .filter((driver, index) => index === 0 || driver.heap > MIN_HEAP)
      .flatMap(driver => [
        // A step made from this notebook has this driver; a colleague has the usual one.
        ...(driver.heap > USUAL_DRIVER.heap
          ? [{ driver, fraction, spare: driver }]
          : []),
        { driver, fraction, spare: USUAL_DRIVER }
      ])
  );
  const without = fractions.flatMap(fraction =>
    drivers.map(driver => ({ driver, fraction }))
  );
  return [...withSpare, ...without];
}

/** The best containers for a request, giving up as little of it as will do. */
export function fit(cluster: Cluster, request: PlanRequest): Fit | undefined {
  for (const terms of attempts(cluster, request)) {
    const found = fitWith(cluster, request, terms);
    if (found) {
      // Where a fair part holds too little, it is exceeded by no more than is needed.
      return terms.fraction > fractionAsked(cluster, request)
        ? { ...found, executors: request.pins.maxExecutors ?? 1 }
        : found;
    }
  }
  return undefined;
}

function fitWith(
  cluster: Cluster,
  request: PlanRequest,
  { driver, fraction, spare }: Terms
): Fit | undefined {
  const { pins } = request;
  const conf = baseConf(cluster, request);
  const master = masterContainer(
    { ...conf, ...driverConf(driver) },
    cluster.deployMode
  );
  const placement = new Placement(cluster, master);
  if (!placement.starts || (pins.executorMemory ?? MIN_HEAP) < MIN_HEAP) {
    return undefined;
  }
  const further =
    spare && masterContainer({ ...conf, ...driverConf(spare) }, 'cluster');
  const reserved = further && rounded(cluster, further);
  const coreShare = request.preset === 'memory-heavy' ? 0.5 : 1;
  const allowed = allowance(cluster, fraction, reserved);
  // A driver mostly waits for its executors, so its cores count only where YARN books them.
  const budget = minus(allowed, {
    memory: placement.master.memory,
    cores: cluster.countsCores ? master.cores : 0
  });
  const taskCpus = numberOf(conf, 'spark.task.cpus') ?? 1;
  const sized = executorSizer(cluster, request);
  const space: Space = {
    cluster,
    placement,
    budget: { ...budget, cores: Math.ceil(budget.cores * coreShare) },
    cores: pins.executorCores
      ? [pins.executorCores].filter(cores => cores >= taskCpus)
      : [...new Set([...HANDICAPS.keys(), taskCpus])].filter(
          cores => cores % taskCpus === 0
        ),
    minMemory: cores =>
      sized(Math.max(MIN_HEAP, cores * MIN_HEAP_PER_CORE)).memory,
    memory: pins.executorMemory && sized(pins.executorMemory).memory,
    minCount: 1,
    coreShare,
    spare: reserved
  };
  // A pinned count changes the shape only when the best shape falls short of it.
  const minCount = pins.maxExecutors ?? 1;
  let shape = bestShape(space);
  if (shape && shape.count < minCount) {
    shape = bestShape({ ...space, minCount });
  }
  if (!shape) {
    return undefined;
  }
  const { memory, cores, count, stacks } = shape;
  const heap =
    pins.executorMemory ??
    largest(memory, heap => sized(heap).memory <= memory);
  return {
    driver,
    master,
    executor: sized(heap, cores),
    executors: pins.maxExecutors ?? count,
    fraction,
    spare: further,
    stacks
  };
}

/** A fit's value for everything that can be pinned. */
export function valuesOf({ driver, executor, executors }: Fit): Required<Pins> {
  return {
    driverMemory: driver.heap,
    driverCores: driver.cores,
    executorMemory: executor.heap,
    memoryOverhead: executor.overhead,
    executorCores: executor.cores,
    maxExecutors: executors
  };
}
