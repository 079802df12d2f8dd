/** Scores a sizing on a uniform cluster. It shares no code with the planner. */

export interface Case {
  nodes: number;
  vcpus: number;
  /** Per node, in MiB, as are all sizes here. */
  yarnMemory: number;
  ram: number;
  minAllocation: number;
  mode: 'client' | 'cluster';
}

/** Containers as they are asked for, overhead included. */
export interface Sizing {
  master: number;
  executor: number;
  cores: number;
  count: number;
}

export interface Score {
  full: boolean;
  oversubscribed: boolean;
  /** The mean of the share of vCPUs and the share of YARN memory that nothing holds. */
  stranded: number;
}

const roundUp = (size: number, { minAllocation }: Case): number =>
  Math.ceil(size / minAllocation) * minAllocation;

export function judge(on: Case, sizing: Sizing): Score {
  const { nodes, vcpus, yarnMemory } = on;
  const master = roundUp(sizing.master, on);
  const executor = roundUp(sizing.executor, on);
  const { cores, count } = sizing;
  if (!(count >= 1 && master <= yarnMemory && executor <= yarnMemory)) {
    return { full: false, oversubscribed: false, stranded: 1 };
  }
  const beside = Math.floor((yarnMemory - master) / executor);
  const alone = Math.floor(yarnMemory / executor);
  const granted = Math.min(count, beside + alone * (nodes - 1));
  const busiest = Math.min(granted, nodes > 1 ? alone : beside);
  const heldCores = Math.min(1, (granted * cores) / (nodes * vcpus));
  const heldMemory = (granted * executor + master) / (nodes * yarnMemory);
  return {
    full: granted === count,
    oversubscribed: busiest * cores > vcpus,
    stranded: 1 - (heldCores + heldMemory) / 2
  };
}

/**
 * The least stranded with this application master: every core count from 2 to 8,
 * with every number of executors on its node and on the others, each at the
 * largest container that allows.
 */
export function exhaustiveBest(on: Case, master: number): Sizing {
  const { nodes, vcpus, yarnMemory, minAllocation } = on;
  let best = { master, executor: yarnMemory, cores: 2, count: 0 };
  let least = 1;
  for (let cores = 2; cores <= 8; cores++) {
    for (let alone = 1; alone * cores <= vcpus; alone++) {
      for (let beside = 0; beside <= alone; beside++) {
        const limit = Math.min(
          yarnMemory / alone,
          beside ? (yarnMemory - roundUp(master, on)) / beside : Infinity
        );
        const executor = Math.floor(limit / minAllocation) * minAllocation;
        const count = beside + alone * (nodes - 1);
        const next = { master, executor, cores, count };
        const { stranded, oversubscribed } = judge(on, next);
        if (executor > 0 && !oversubscribed && stranded < least) {
          [best, least] = [next, stranded];
        }
      }
    }
  }
  return best;
}
