import { type Meddler, rewriting } from '../../ui-tests/support/proxy';
import type { Json } from '../../ui-tests/support/rest';

const NODES = 1000;
const SESSIONS = 200;
const SIZES = [
  [12288, 4],
  [24576, 8],
  [57344, 16],
  [122880, 16]
];

/** The real YARN's replies, with mixed nodes added up to a thousand. */
export const manyNodes: Meddler = exchange =>
  (exchange.request.url!.includes('/scheduler')
    ? rewriting(/./, unlimited)
    : rewriting(/\/nodes\?/, withNodes))(exchange);

/** The real Livy's list, with sessions added up to 200. */
export const manySessions = rewriting(/\/sessions\?/, ({ sessions }) => ({
  sessions: Array.from({ length: SESSIONS }, (_, index) => ({
    ...sessions[0],
    ...(sessions[index] ?? { id: 1000 + index, owner: `user${index}` })
  }))
}));

function withNodes({ nodes: { node } }: Json): object {
  const added = Array.from({ length: NODES - node.length }, (_, index) => {
    const [memory, cores] = SIZES[index % SIZES.length];
    const used = (index % 7) * 1024;
    return {
      ...node[0],
      id: `node-${index}:8041`,
      usedMemoryMB: used,
      availMemoryMB: memory - used,
      usedVirtualCores: used ? 1 : 0,
      availableVirtualCores: used ? cores - 1 : cores
    };
  });
  return { nodes: { node: [...node, ...added] } };
}

/** Scales the queues' limits, which YARN worked out for its three nodes. */
function unlimited(scheduler: Json): Json {
  return JSON.parse(JSON.stringify(scheduler), (key, value) =>
    /limit$|capacity$|resource$/i.test(key) && value?.memory
      ? { memory: value.memory * 1500, vCores: value.vCores * 1000 }
      : value
  );
}
