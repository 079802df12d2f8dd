import { InputError } from '../input-error';
import type { Cluster, DeployMode } from './cluster';
import {
  clusterOf,
  customInstanceType,
  findInstanceType,
  type InstanceType
} from './instance-types';
import { parseCount, parseTypedMemory } from './memory';

/** A cluster as a person types it. */
export interface TypedCluster {
  instanceType: string;
  nodes: string;
  primaryType?: string;
  /** One node's figures, needed for a type that the table lacks. */
  vcpus?: string;
  yarnMemory?: string;
}

/** `fields` names, for a message, where the user gives vCPUs and YARN memory. */
export function typedCluster(
  typed: TypedCluster,
  deployMode: DeployMode,
  fields: [string, string]
): Cluster {
  const type = workerType(typed, fields);
  const primary = typed.primaryType
    ? findInstanceType(typed.primaryType)
    : type;
  if (!primary) {
    throw new InputError(
      `"${typed.primaryType}" is not in the table of instance types. For the primary node, name a listed type with as much memory.`
    );
  }
  const count = parseCount(typed.nodes) ?? 0;
  return clusterOf([{ type, count }], deployMode, primary);
}

function workerType(
  { instanceType, vcpus, yarnMemory }: TypedCluster,
  [vcpusField, memoryField]: [string, string]
): InstanceType {
  const listed = findInstanceType(instanceType);
  if (listed && !vcpus && !yarnMemory) {
    return listed;
  }
  if (!listed && !(vcpus && yarnMemory)) {
    throw new InputError(
      `"${instanceType}" is not in the table of instance types. Check its spelling, or give one node's ${vcpusField} and ${memoryField} (yarn.nodemanager.resource.memory-mb).`
    );
  }
  const cores = vcpus ? parseCount(vcpus) : listed?.size.cores;
  if (!cores) {
    throw new InputError(`For ${vcpusField}, give a whole number above 0.`);
  }
  // YARN states this figure as a bare number of MiB; a small one would mean GiB.
  const memory = yarnMemory
    ? parseTypedMemory(yarnMemory.trim().replace(/^\d{4,}$/, '$&M'))
    : listed?.size.memory;
  if (!memory) {
    throw new InputError(
      `For ${memoryField}, give a size with its unit, such as 11712M.`
    );
  }
  return customInstanceType(instanceType.trim(), { memory, cores });
}
