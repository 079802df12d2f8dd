import {
  type Cluster,
  idleNode,
  least,
  minus,
  NOTHING,
  plus,
  type Resources,
  times,
  total
} from './cluster';

/** What the nodes that run executors hold in all. */
export function sizeOf(cluster: Cluster): Resources {
  return total(
    cluster.nodes.filter(node => node.runsExecutors).map(node => node.size)
  );
}

/**
 * What a session may take: no more than a fraction of its queue, nor than is free.
 * `reserved` is held back from the queue's limits, for another application.
 */
export function allowance(
  cluster: Cluster,
  fraction: number,
  reserved = NOTHING
): Resources {
  const { nodes, queue, countsCores } = cluster;
  const size = sizeOf(cluster);
  // Where YARN counts memory alone its vcore figures mean nothing, so cores follow memory.
  const within = (part: Resources, whole: Resources): Resources =>
    countsCores
      ? part
      : {
          memory: part.memory,
          cores: (whole.cores * part.memory) / (whole.memory || 1)
        };
  const free = total(
    nodes
      .filter(node => node.runsExecutors)
      .map(node => within(minus(node.size, node.others), node.size))
  );
  const { memory, cores } = least([
    fraction < 1
      ? times(within(least([size, queue.capacity]), size), fraction)
      : undefined,
    free,
    ...[queue.room, queue.userRoom].map(
      room => room && within(minus(room, reserved), size)
    )
  ]);
  return { memory, cores: Math.max(1, Math.round(cores)) };
}

/** The cluster at its scaling limit, grown by the smallest node that may come. */
export function grown(cluster: Cluster): Cluster {
  const { growth, queue } = cluster;
  if (!growth?.sizes.length) {
    return cluster;
  }
  const smallest = least(growth.sizes);
  const added = (growth.moreNodes * smallest.memory) / sizeOf(cluster).memory;
  const more = times(queue.capacity ?? NOTHING, added);
  const [capacity, room, userRoom] = [
    queue.capacity,
    queue.room,
    queue.userRoom
  ].map(limit => limit && plus(limit, more));
  // The driver has to start on a node that is there today.
  const coming = { ...idleNode('', smallest), runsMaster: false };
  return {
    ...cluster,
    nodes: [...cluster.nodes, ...Array(growth.moreNodes).fill(coming)],
    queue: { ...queue, capacity, room, userRoom }
  };
}
