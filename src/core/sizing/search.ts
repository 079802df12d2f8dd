import { type Cluster, least, type Resources } from './cluster';
import { fitting, type Placement, rounded } from './placement';

/** What the search may choose from, and the limits that it must keep. */
export interface Space {
  cluster: Cluster;
  placement: Placement;
  /** What the executors may hold together. */
  budget: Resources;
  cores: readonly number[];
  /** The smallest container that suits so many cores. */
  minMemory: (cores: number) => number;
  /** Set when the container's memory is pinned. */
  memory?: number;
  minCount: number;
  /** The part of each node's cores that executors may use. */
  coreShare: number;
  /** Another application master that must still find room. */
  spare?: Resources;
}

export interface Shape extends Resources {
  count: number;
  /** YARN could put more of these on one node than it has cores for. Only a pinned size leads to this. */
  stacks: boolean;
}

/**
 * Cores per executor, best liked first, with the part of the cluster that each must
 * win back to be chosen over 4 or 5. One core shares no cache or broadcast.
 */
export const HANDICAPS = new Map([
  [4, 0],
  [5, 0],
  [3, 0.01],
  [6, 0.01],
  [7, 0.012],
  [8, 0.012],
  [2, 0.012],
  [1, 0.1]
]);
const STACKING_HANDICAP = 0.5;
/** Gains smaller than this part of the cluster are not searched for. */
const TOLERANCE = 0.0005;
/** Older EMR releases round to 32 MiB; a multiple of it packs alike on all. */
const GRAIN = 32;

/** The nodes that run executors, now or after scaling, by size. */
function nodeSizes({ cluster, coreShare }: Space): [Resources, number][] {
  const sizes = new Map<string, [Resources, number]>();
  const add = ({ memory, cores }: Resources, count: number): void => {
    const key = `${memory} ${cores}`;
    const usable = { memory, cores: Math.ceil(cores * coreShare) };
    sizes.set(key, [usable, (sizes.get(key)?.[1] ?? 0) + count]);
  };
  cluster.growth?.sizes.forEach(size => add(size, 0));
  cluster.nodes.forEach(node => node.runsExecutors && add(node.size, 1));
  return [...sizes.values()];
}

/** A container size, and how many of it are granted. */
interface Point {
  memory: number;
  granted: number;
}

/**
 * Finds the executor shape that holds the most of the budget, cores and memory
 * weighing the same. For each core count it halves the range of container sizes,
 * and drops a half whose upper bound cannot win. Each step is one pass over the
 * nodes, and the number of steps does not grow with them.
 */
export function bestShape(space: Space): Shape | undefined {
  return new Search(space).run();
}

class Search {
  constructor(private readonly space: Space) {
    const { increment } = space.cluster.rounding;
    this.grain = increment * Math.ceil(GRAIN / increment);
    this.sizes = nodeSizes(space);
  }

  run(): Shape | undefined {
    const { cluster, budget, memory, minMemory } = this.space;
    const ceiling = least([
      cluster.maxContainer,
      budget,
      ...(cluster.growth?.sizes ?? [])
    ]);
    for (const cores of this.space.cores) {
      const smallest =
        memory ??
        this.inGrains(
          Math.max(cluster.rounding.minimum, minMemory(cores)) + this.grain - 1
        );
      if (cores > ceiling.cores || smallest > ceiling.memory) {
        continue;
      }
      this.cores = cores;
      if (memory) {
        this.tryPinned(rounded(cluster, { memory, cores }).memory);
      } else {
        const largest = this.inGrains(ceiling.memory);
        this.between(this.tryFree(smallest), this.tryFree(largest));
      }
    }
    return this.best;
  }

  private between(low: Point, high: Point): void {
    if (
      high.memory - low.memory <= this.grain ||
      this.bound(low, high) <= this.bestScore + TOLERANCE
    ) {
      return;
    }
    const middle = this.tryFree(this.inGrains((low.memory + high.memory) / 2));
    // The more promising half goes first, so that its result prunes the other.
    if (this.bound(low, middle) > this.bound(middle, high)) {
      this.between(low, middle);
      this.between(middle, high);
    } else {
      this.between(middle, high);
      this.between(low, middle);
    }
  }

  /** No size between two points scores above this. */
  private bound(low: Point, high: Point): number {
    const count = Math.min(low.granted, this.unstacked(high.memory));
    return this.score(high.memory, count);
  }

  private score(memory: number, count: number): number {
    const { budget, minCount } = this.space;
    const held =
      (count * this.cores) / budget.cores +
      Math.min(1, (count * memory) / budget.memory);
    return count < minCount
      ? -Infinity
      : held / 2 - (HANDICAPS.get(this.cores) ?? 0);
  }

  private tryFree(memory: number): Point {
    const granted = this.granted(memory);
    this.consider(memory, Math.min(granted, this.unstacked(memory)));
    return { memory, granted };
  }

  private tryPinned(memory: number): void {
    const byCores = this.sizes.reduce(
      (sum, [size, count]) => sum + count * Math.floor(size.cores / this.cores),
      0
    );
    this.consider(memory, Math.min(this.granted(memory), byCores));
  }

  private consider(memory: number, most: number): void {
    if (this.score(memory, most) <= this.bestScore) {
      return;
    }
    const { placement, spare } = this.space;
    const executor = { memory, cores: this.cores };
    const count = spare
      ? Math.min(most, placement.leavingRoomFor(spare, executor))
      : most;
    const stacks = count > this.unstacked(memory);
    const score = this.score(memory, count) - (stacks ? STACKING_HANDICAP : 0);
    if (score > this.bestScore) {
      this.bestScore = score;
      this.best = { ...executor, count, stacks };
    }
  }

  /** Never rises with `memory`. */
  private granted(memory: number): number {
    const executor = { memory, cores: this.cores };
    return Math.min(
      this.space.placement.onNodes(executor),
      fitting(this.space.budget, executor, true)
    );
  }

  /** The most executors that cannot oversubscribe a node. Never falls with `memory`. */
  private unstacked(memory: number): number {
    let limit = Infinity;
    for (const [size] of this.space.cluster.countsCores ? [] : this.sizes) {
      const byCores = Math.floor(size.cores / this.cores);
      if (Math.floor(size.memory / memory) > byCores) {
        limit = Math.min(limit, byCores);
      }
    }
    return limit;
  }

  private inGrains(memory: number): number {
    return Math.floor(memory / this.grain) * this.grain;
  }

  private readonly grain: number;
  private readonly sizes: [Resources, number][];
  /** The core count being searched. */
  private cores = 0;
  private best: Shape | undefined;
  private bestScore = -Infinity;
}
