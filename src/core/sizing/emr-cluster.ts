import { InputError } from '../input-error';
import {
  type Cluster,
  type DeployMode,
  type Growth,
  type Resources,
  total
} from './cluster';
import {
  clusterOf,
  findInstanceType,
  type InstanceType,
  MAX_NODES
} from './instance-types';

/** What EMR says a cluster is made of. */
export interface EmrLayout {
  primaryType?: string;
  /** The core and task instance groups or fleets. */
  workers: readonly Workers[];
  /** Managed scaling's upper limit, without the primary node. */
  scalingLimit?: { unit: string; maximum: number };
}

export interface Workers {
  /** A group has one type; a fleet may use any of its types. */
  types: readonly { name: string; weight: number }[];
  /** What is running, in nodes for a group and in weights for a fleet. */
  units: number;
}

const typesOf = ({ workers }: EmrLayout): string[] => [
  ...new Set(workers.flatMap(({ types }) => types.map(type => type.name)))
];

const listed = (names: readonly string[]): InstanceType[] =>
  names.flatMap(name => findInstanceType(name) ?? []);

const heaviest = ({ types }: Workers): number =>
  Math.max(1, ...types.map(type => type.weight));

const mayChange = ({ workers, scalingLimit }: EmrLayout): boolean =>
  !!scalingLimit || workers.some(({ types }) => types.length > 1);

/** The types that may join the cluster but that the table lacks, so that no plan allows for them. */
export function unlistedTypes(layout: EmrLayout): string[] {
  return mayChange(layout)
    ? typesOf(layout).filter(name => !findInstanceType(name))
    : [];
}

/** An idle cluster with EMR's default settings. A fleet is counted as the least that it can be. */
export function clusterFromEmr(layout: EmrLayout, mode: DeployMode): Cluster {
  const groups = layout.workers
    .filter(workers => workers.units > 0)
    .map(workers => {
      const names = workers.types.map(type => type.name);
      const unlisted = names.find(name => !findInstanceType(name));
      if (unlisted) {
        throw new InputError(
          `${unlisted} is not in the table of instance types. Describe the cluster by hand, with one node's vCPUs and YARN memory.`
        );
      }
      const [type] = listed(names).sort(
        (a, b) => a.size.memory - b.size.memory
      );
      return { type, count: Math.ceil(workers.units / heaviest(workers)) };
    });
  return clusterOf(groups, mode);
}

function growthOf(cluster: Cluster, layout: EmrLayout): Growth | undefined {
  const sizes = listed(typesOf(layout)).map(type => type.size);
  if (!mayChange(layout) || !sizes.length) {
    return undefined;
  }
  const { unit, maximum = 0 } = layout.scalingLimit ?? {};
  const [now, perNode] =
    unit === 'VCPU'
      ? [
          total(cluster.nodes.map(node => node.size)).cores,
          Math.min(...sizes.map(size => size.cores))
        ]
      : [
          layout.workers.reduce((sum, { units }) => sum + units, 0),
          Math.max(...layout.workers.map(heaviest))
        ];
  const moreNodes = Math.floor(Math.max(0, maximum - now) / perNode);
  return { sizes, moreNodes: Math.min(MAX_NODES, moreNodes) };
}

/** Adds what only EMR knows: the primary node, the nodes that may come, and real vCPUs. */
export function withEmr(cluster: Cluster, layout: EmrLayout): Cluster {
  const types = listed(typesOf(layout));
  // EMR tells YARN that m4, d2 and i2 nodes have twice their vCPUs.
  const realSize = (size: Resources): Resources =>
    types.find(
      type =>
        type.size.memory === size.memory &&
        type.maxContainer.cores === size.cores
    )?.size ?? size;
  const nodes = cluster.countsCores
    ? cluster.nodes
    : cluster.nodes.map(node => ({ ...node, size: realSize(node.size) }));
  return {
    ...cluster,
    nodes,
    primaryMemory: findInstanceType(layout.primaryType ?? '')?.size.memory,
    growth: growthOf({ ...cluster, nodes }, layout)
  };
}
