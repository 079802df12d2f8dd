import {
  type Cluster,
  type DeployMode,
  least,
  minus,
  most,
  NOTHING,
  plus,
  type Resources,
  type SparkConf,
  total
} from './cluster';
import { numberOf } from './containers';
import { findQueue, leavesOf, lineageOf, queueLimits } from './queue-limits';
import type { YarnState } from './yarn-state';

/** The yarn-site.xml keys that bear on sizing. */
export const YARN_KEYS = {
  minimum: 'yarn.scheduler.minimum-allocation-mb',
  increment: 'yarn.scheduler.increment-allocation-mb',
  maxMemory: 'yarn.scheduler.maximum-allocation-mb',
  maxCores: 'yarn.scheduler.maximum-allocation-vcores',
  masterLabel: 'yarn.node-labels.am.default-node-label-expression'
};

/** YARN's stock step. Sizes that fit it also fit EMR's finer ones. */
const STOCK_STEP = 1024;

/** The session that is to start. */
export interface Newcomer {
  deployMode: DeployMode;
  defaults: SparkConf;
  /** Its own settings: they name its queue and node labels. */
  conf: SparkConf;
  proxyUser?: string;
  /** Whether the notebook's session goes on running beside it. */
  keepSession?: boolean;
}

/**
 * No field names the resource calculator, but DefaultResourceCalculator states
 * every AM limit as one vcore. Where one vcore is what either would state, cores
 * are taken to count: a plan for that is granted under both.
 */
function countsCores({ scheduler, root, nodes }: YarnState): boolean {
  const size = total(nodes.map(node => node.size));
  const { memory, cores } = most(
    leavesOf(root)
      .flatMap(leaf => [...leaf.partitions.values()])
      .map(part => part.masterLimit ?? NOTHING)
  );
  return (
    scheduler === 'fair' ||
    cores > 1 ||
    (memory / size.memory) * size.cores < 1.1
  );
}

export function clusterFromYarn(yarn: YarnState, newcomer: Newcomer): Cluster {
  const { deployMode, defaults, proxyUser, keepSession } = newcomer;
  const conf = { ...defaults, ...newcomer.conf };
  const name = conf['spark.yarn.queue'] || 'default';
  const lineage = lineageOf(yarn, name);
  const { defaultLabel, maxContainer } = lineage[0];
  const masterLabel =
    conf['spark.yarn.am.nodeLabelExpression'] ??
    (yarn.conf[YARN_KEYS.masterLabel] || defaultLabel);
  const executorLabel =
    conf['spark.yarn.executor.nodeLabelExpression'] ?? defaultLabel;
  const { session } = yarn;
  const replaces =
    session && !keepSession
      ? { ...session, lineage: findQueue(yarn.root, session.queue) }
      : undefined;
  const user = proxyUser ?? session?.user ?? yarn.livyUser ?? 'livy';

  const held = new Map<string, Resources>();
  for (const { node, size } of replaces?.containers ?? []) {
    held.set(node, plus(held.get(node) ?? NOTHING, size));
  }
  const setting = (key: string): number | undefined => numberOf(yarn.conf, key);
  const minimum = setting(YARN_KEYS.minimum) ?? STOCK_STEP;
  return {
    nodes: yarn.nodes.map(({ id, label, size, used }) => {
      // The containers were listed a moment apart from the nodes.
      const mine = least([held.get(id) ?? NOTHING, used]);
      return {
        name: id.replace(/:\d+$/, ''),
        size,
        others: minus(used, mine),
        mine,
        runsMaster: label === masterLabel,
        // Only unlabelled executors borrow other partitions (RegularContainerAllocator).
        runsExecutors:
          label === executorLabel ||
          (executorLabel === '' && !yarn.exclusiveLabels.includes(label))
      };
    }),
    maxContainer: least([
      most(yarn.nodes.map(node => node.size)),
      maxContainer,
      {
        memory: setting(YARN_KEYS.maxMemory) ?? Infinity,
        cores: setting(YARN_KEYS.maxCores) ?? Infinity
      }
    ]),
    rounding: {
      minimum,
      increment:
        yarn.scheduler === 'fair'
          ? (setting(YARN_KEYS.increment) ?? STOCK_STEP)
          : minimum
    },
    countsCores: countsCores(yarn),
    queue: {
      name,
      ...queueLimits(yarn, lineage, {
        user,
        masterLabel,
        executorLabel,
        replaces
      })
    },
    deployMode,
    defaults
  };
}
