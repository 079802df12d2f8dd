export type DeployMode = 'client' | 'cluster';

/** Spark settings by their `spark.*` names. */
export type SparkConf = Readonly<Record<string, string>>;

export interface Resources {
  /** In MiB. */
  memory: number;
  cores: number;
}

export interface ClusterNode {
  name: string;
  /** What YARN may hand out on this node. */
  size: Resources;
  /** Held by other applications. */
  others: Resources;
  /** Held by the notebook's session. A new session replaces it, so it counts as free. */
  mine: Resources;
  /** Whether node labels let the application master run here. */
  runsMaster: boolean;
  /** Whether node labels let executors run here. */
  runsExecutors: boolean;
}

/** What the session's queue leaves for it. An absent limit does not bind. */
export interface Queue {
  name: string;
  /** The most that the queue can hold when nobody else uses it. */
  capacity?: Resources;
  /** What is left under the maximum of the queue and of each ancestor. */
  room?: Resources;
  /** What is left under the user's limit. YARN lets the last container overshoot it. */
  userRoom?: Resources;
  /** What is left under the queue's and the user's limits on application masters. */
  masterQuota?: Resources;
  /** The same, unless YARN waives it because the queue has no other application. */
  masterRoom?: Resources;
  /** How many others have applications running in the queue. */
  otherUsers: number;
}

/** The nodes that managed scaling or an instance fleet may add. */
export interface Growth {
  sizes: readonly Resources[];
  /** How many more of the smallest size the scaling limit allows. */
  moreNodes: number;
}

/** A cluster as one new Spark session would find it. */
export interface Cluster {
  /** The running worker nodes. */
  nodes: readonly ClusterNode[];
  /** The largest container that YARN accepts a request for. */
  maxContainer: Resources;
  /** YARN raises a request to `minimum` MiB, then to a multiple of `increment`. */
  rounding: { minimum: number; increment: number };
  /** True under DominantResourceCalculator; otherwise memory alone places containers. */
  countsCores: boolean;
  queue: Queue;
  deployMode: DeployMode;
  /** What spark-defaults.conf gives a session that says nothing. */
  defaults: SparkConf;
  /** The MiB that the primary node can spare for client-mode drivers, if known. */
  primaryMemory?: number;
  growth?: Growth;
}

export const NOTHING: Resources = { memory: 0, cores: 0 };

/** What EMR sets that bears on sizing. Its overhead factor is built in, not in a file. */
export const EMR_DEFAULTS: SparkConf = {
  'spark.driver.memory': '2048M',
  'spark.dynamicAllocation.enabled': 'true',
  'spark.shuffle.service.enabled': 'true',
  'spark.yarn.executor.memoryOverheadFactor': '0.1875'
};

export function plus(a: Resources, b: Resources): Resources {
  return { memory: a.memory + b.memory, cores: a.cores + b.cores };
}

export function minus(a: Resources, b: Resources): Resources {
  return { memory: a.memory - b.memory, cores: a.cores - b.cores };
}

export function times(a: Resources, factor: number): Resources {
  return { memory: a.memory * factor, cores: a.cores * factor };
}

export function total(all: readonly Resources[]): Resources {
  return all.reduce(plus, NOTHING);
}

/** The least memory and the fewest cores among those given; unlimited for none. */
export function least(all: readonly (Resources | undefined)[]): Resources {
  return all.reduce<Resources>(
    (a, b = a) => ({
      memory: Math.min(a.memory, b.memory),
      cores: Math.min(a.cores, b.cores)
    }),
    { memory: Infinity, cores: Infinity }
  );
}

/** The most memory and the most cores among those given. */
export function most(all: readonly Resources[]): Resources {
  return all.reduce(
    (a, b) => ({
      memory: Math.max(a.memory, b.memory),
      cores: Math.max(a.cores, b.cores)
    }),
    NOTHING
  );
}

export function idleNode(name: string, size: Resources): ClusterNode {
  return {
    name,
    size,
    others: NOTHING,
    mine: NOTHING,
    runsMaster: true,
    runsExecutors: true
  };
}
