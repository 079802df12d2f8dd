import { type Cluster, minus, type Resources } from './cluster';

/** Nodes that are alike to the scheduler. */
interface Hosts {
  count: number;
  free: Resources;
  /** What is left when the application master lands here; undefined if it cannot. */
  besideMaster?: Resources;
  runsMaster: boolean;
  runsExecutors: boolean;
}

/** What YARN sets aside for a request (ResourceCalculator.normalize). */
export function rounded(cluster: Cluster, request: Resources): Resources {
  const { minimum, increment } = cluster.rounding;
  const memory =
    Math.ceil(Math.max(request.memory, minimum) / increment) * increment;
  const cap = Math.max(cluster.maxContainer.memory, request.memory);
  return { memory: Math.min(memory, cap), cores: request.cores };
}

/** How many containers of a size fit in a space, counting cores or not. */
export function fitting(
  space: Resources,
  size: Resources,
  countsCores: boolean
): number {
  const byMemory = Math.floor(space.memory / size.memory);
  return Math.max(
    0,
    countsCores
      ? Math.min(byMemory, Math.floor(space.cores / size.cores))
      : byMemory
  );
}

/**
 * A model of where YARN puts one application's containers. YARN gives the
 * application master the first node that reports room, so every answer here holds
 * for the worst such node.
 */
export class Placement {
  constructor(
    private readonly cluster: Cluster,
    master: Resources
  ) {
    this.master = rounded(cluster, master);
    const alike = new Map<string, Hosts>();
    for (const { size, others, runsMaster, runsExecutors } of cluster.nodes) {
      const free = minus(size, others);
      const key = `${free.memory} ${free.cores} ${runsMaster} ${runsExecutors}`;
      const known = alike.get(key);
      if (known) {
        known.count++;
      } else {
        const besideMaster =
          runsMaster && this.fit(free, this.master) > 0
            ? minus(free, this.master)
            : undefined;
        alike.set(key, {
          count: 1,
          free,
          besideMaster,
          runsMaster,
          runsExecutors
        });
      }
    }
    this.hosts = [...alike.values()];
    const { room, masterRoom } = cluster.queue;
    this.starts =
      this.accepts(master) &&
      this.hosts.some(hosts => hosts.besideMaster) &&
      [room, masterRoom].every(
        limit => !limit || this.fit(limit, this.master) > 0
      );
  }

  /** The application master's container, rounded. */
  readonly master: Resources;
  /** Whether YARN starts the application master now. */
  readonly starts: boolean;

  /** How many such executors YARN grants, however many are asked for. */
  granted(request: Resources): number {
    if (!this.starts || !this.accepts(request)) {
      return 0;
    }
    const executor = rounded(this.cluster, request);
    const { room, userRoom } = this.cluster.queue;
    let count = this.onNodes(executor);
    if (room) {
      count = Math.min(count, this.fit(minus(room, this.master), executor));
    }
    if (userRoom) {
      // LeafQueue.canAssignToUser looks at what the user holds, not at the request.
      const left = minus(userRoom, this.master);
      const over =
        left.memory < 0 || (this.cluster.countsCores && left.cores < 0);
      count = Math.min(count, over ? 0 : this.fit(left, executor) + 1);
    }
    return count;
  }

  /** How many executors, of a size already rounded, the nodes hold. */
  onNodes(executor: Resources): number {
    return this.sumAtWorst((free, hosts) =>
      hosts.runsExecutors ? this.fit(free, executor) : 0
    );
  }

  /** The most executors that, wherever they land, leave some node room for another application master. */
  leavingRoomFor(spare: Resources, executor: Resources): number {
    // Counts the executors that it takes to crowd the spare out of every node.
    const toCrowdOut = this.sumAtWorst((free, hosts) => {
      if (!hosts.runsMaster || this.fit(free, spare) === 0) {
        return 0;
      }
      const needed = this.fit(minus(free, spare), executor) + 1;
      return hosts.runsExecutors && needed <= this.fit(free, executor)
        ? needed
        : NEVER;
    });
    return Math.max(0, toCrowdOut - 1);
  }

  /** Sums a count over the nodes, with the application master where it lowers the sum most. */
  private sumAtWorst(count: (free: Resources, hosts: Hosts) => number): number {
    let sum = 0;
    let loss = -Infinity;
    for (const hosts of this.hosts) {
      const each = count(hosts.free, hosts);
      sum += each * hosts.count;
      if (hosts.besideMaster) {
        loss = Math.max(loss, each - count(hosts.besideMaster, hosts));
      }
    }
    return sum - loss;
  }

  /** Too many vcores are refused under either calculator (SchedulerUtils.validateResourceRequest). */
  private accepts(request: Resources): boolean {
    return fitting(this.cluster.maxContainer, request, true) > 0;
  }

  private fit(space: Resources, size: Resources): number {
    return fitting(space, size, this.cluster.countsCores);
  }

  private readonly hosts: Hosts[];
}

/** More executors than any cluster holds. Unlike Infinity, it can be subtracted. */
const NEVER = 1e9;

/** How many executors of this size the cluster grants, wherever the driver lands. */
export function grantedExecutors(
  cluster: Cluster,
  { master, executor }: { master: Resources; executor: Resources }
): number {
  return new Placement(cluster, master).granted(executor);
}
