import { type Cluster, least } from './cluster';
import { largest, masterContainer, MIN_HEAP } from './containers';
import { driverConf, driverRoom } from './driver';
import { baseConf, executorSizer, fit } from './fit';
import { formatMemory } from './memory';
import { formatPin, PIN_NAMES, PINS, type PlanRequest } from './request';

/** Why no plan meets a request. */
export interface Refusal {
  refused: string;
  /** The least change that gets a plan: `change` reads as "driver memory 9G". */
  nearest?: { change: string; request: PlanRequest };
}

function whyNot(cluster: Cluster, request: PlanRequest): string {
  const { pins, share } = request;
  const { nodes, queue, growth, deployMode } = cluster;
  if (nodes.length === 0) {
    return 'YARN has no running node.';
  }
  const { driverMemory = MIN_HEAP, executorMemory = MIN_HEAP } = pins;
  if (Math.min(driverMemory, executorMemory) < MIN_HEAP) {
    return `Spark does not start with a heap under ${MIN_HEAP}M.`;
  }
  const driver = masterContainer(
    {
      ...baseConf(cluster, request),
      ...driverConf({ heap: driverMemory, cores: 1 })
    },
    'cluster'
  );
  const room = driverRoom(cluster);
  if (driver.memory > room) {
    const limit =
      deployMode === 'client'
        ? 'the primary node can spare'
        : room === queue.masterRoom?.memory
          ? `the limit on application masters in queue ${queue.name} leaves`
          : 'the most that YARN can give it is';
    return `A ${formatMemory(driver.heap)} driver needs ${formatMemory(driver.memory)} with its overhead, and ${limit} ${formatMemory(Math.max(0, room))}.`;
  }
  const max = least([cluster.maxContainer, ...(growth?.sizes ?? [])]);
  const ceiling = growth?.sizes.length
    ? 'the largest container that fits every node that may come'
    : 'the largest container';
  const executor = executorSizer(cluster, request)(executorMemory);
  if (executor.memory > max.memory) {
    return `A ${formatMemory(executor.heap)} executor needs ${formatMemory(executor.memory)} in all, and ${ceiling} is ${formatMemory(max.memory)}.`;
  }
  const cores = Math.max(pins.executorCores ?? 1, pins.driverCores ?? 1);
  if (cores > max.cores) {
    return `${cores} cores are more than the ${max.cores} of ${ceiling}.`;
  }
  const wanted = pins.maxExecutors
    ? `${pins.maxExecutors} executors`
    : 'one executor';
  const busy = nodes.some(node => node.others.memory > 0);
  const where =
    share !== 'fair' && share < 100
      ? `${share}% of queue ${queue.name}`
      : busy || queue.room || queue.userRoom
        ? `What is free now for queue ${queue.name}`
        : 'This cluster';
  return `${where} does not hold the driver and ${wanted}.`;
}

function nearestTo(cluster: Cluster, request: PlanRequest): Refusal['nearest'] {
  const works = (change: Partial<PlanRequest>): boolean =>
    fit(cluster, { ...request, ...change }) !== undefined;
  if (request.share !== 'fair' && works({ share: 100 })) {
    const share = largest(99, share => !works({ share })) + 1;
    return { change: `a share of ${share}%`, request: { ...request, share } };
  }
  const pinned = PINS.filter(pin => request.pins[pin]);
  // The count goes first: fewer executors of the size asked for is the smaller change.
  for (const pin of pinned.reverse()) {
    const floor = pin.endsWith('Memory') ? MIN_HEAP : 1;
    const pinsAt = (value: number): PlanRequest['pins'] => ({
      ...request.pins,
      [pin]: value
    });
    if (works({ pins: pinsAt(floor) })) {
      const value =
        floor +
        largest(request.pins[pin]! - floor, more =>
          works({ pins: pinsAt(floor + more) })
        );
      return {
        change: `${PIN_NAMES[pin]} ${formatPin(pin, value)}`,
        request: { ...request, pins: pinsAt(value) }
      };
    }
  }
  const unpinned = [
    { change: 'nothing pinned', request: { ...request, pins: {} } },
    {
      change: 'nothing pinned, and a share of 100%',
      request: { ...request, pins: {}, share: 100 }
    }
  ];
  return unpinned.find(({ request }) => works(request));
}

export function refusalOf(cluster: Cluster, request: PlanRequest): Refusal {
  return {
    refused: whyNot(cluster, request),
    nearest: nearestTo(cluster, request)
  };
}

/** The reason and the nearest request that works, as one message. */
export function describeRefusal({ refused, nearest }: Refusal): string {
  return nearest
    ? `${refused} The nearest request that works: ${nearest.change}.`
    : refused;
}
