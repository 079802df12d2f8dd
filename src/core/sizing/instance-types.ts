import { InputError } from '../input-error';
import {
  type Cluster,
  type DeployMode,
  EMR_DEFAULTS,
  idleNode,
  most,
  type Resources
} from './cluster';
import table from './instance-types.json';

/*
 * instance-types.json holds, by family and size:
 *   [vCPUs, YARN memory, minimum allocation, YARN vcores, maximum allocation]
 * The last two are left out where they equal the first two.
 *
 * The YARN figures are the defaults, without HBase, in "Task configuration" of
 * the Amazon EMR Release Guide: 124 rows parsed from its 2022 source
 * (awsdocs/amazon-emr-release-guide) and 245 transcribed by a model from its 7.11
 * edition. The vCPUs and vcores are AWS's answers as recorded by moto.
 */
const FAMILIES: Record<string, Record<string, number[]>> = table;

export interface InstanceType {
  name: string;
  /** YARN's memory, and the real vCPUs. */
  size: Resources;
  /** EMR gives YARN twice the vCPUs of some old types, and less than their memory. */
  maxContainer: Resources;
  minAllocation: number;
}

export const MAX_NODES = 10_000;

export const INSTANCE_TYPES: ReadonlyMap<string, InstanceType> = new Map(
  Object.entries(FAMILIES).flatMap(([family, sizes]) =>
    Object.entries(sizes).map(([size, row]): [string, InstanceType] => {
      const [cores, memory, minAllocation, vcores = cores, max = memory] = row;
      const name = `${family}.${size}`;
      const maxContainer = { memory: max, cores: vcores };
      return [
        name,
        { name, size: { memory, cores }, maxContainer, minAllocation }
      ];
    })
  )
);

/** Looks a type up as people type it. Undefined for one that the table lacks. */
export function findInstanceType(name: string): InstanceType | undefined {
  return INSTANCE_TYPES.get(name.trim().toLowerCase());
}

/** A type that the table lacks, from the figures that the user gives. */
export function customInstanceType(
  name: string,
  size: Resources
): InstanceType {
  return { name, size, maxContainer: size, minAllocation: 32 };
}

export interface NodeGroup {
  type: InstanceType;
  count: number;
}

/** An idle EMR cluster, with default settings, of these worker nodes. */
export function clusterOf(
  workers: readonly NodeGroup[],
  deployMode: DeployMode,
  primary: InstanceType | undefined = workers[0]?.type
): Cluster {
  for (const { count } of workers) {
    if (!Number.isInteger(count) || count < 1 || count > MAX_NODES) {
      throw new InputError(
        `The number of worker nodes must be a whole number from 1 to ${MAX_NODES}.`
      );
    }
  }
  const step = Math.max(1, ...workers.map(({ type }) => type.minAllocation));
  return {
    nodes: workers.flatMap(({ type, count }) =>
      Array.from({ length: count }, () => idleNode(type.name, type.size))
    ),
    maxContainer: most(workers.map(({ type }) => type.maxContainer)),
    rounding: { minimum: step, increment: step },
    countsCores: false,
    queue: { name: 'default', otherUsers: 0 },
    deployMode,
    defaults: EMR_DEFAULTS,
    // What EMR would give YARN on that type is what its own daemons leave.
    primaryMemory: primary?.size.memory
  };
}
