import { type Command, Option } from 'commander';

import { InputError } from '../core/input-error';
import type { Cluster, DeployMode } from '../core/sizing/cluster';
import { typedCluster, type TypedCluster } from '../core/sizing/typed-cluster';

export interface ClusterOptions extends Partial<TypedCluster> {
  deployMode: DeployMode;
}

export function addClusterOptions(command: Command): Command {
  return command
    .option('--instance-type <type>', 'of the worker nodes, such as m5.xlarge')
    .option('--nodes <count>', 'how many worker nodes, without the primary')
    .addOption(
      new Option('--deploy-mode <mode>', 'where the driver runs')
        .choices(['client', 'cluster'])
        .default('client')
    )
    .option('--primary-type <type>', 'of the primary node, if it differs')
    .option('--vcpus <count>', 'of one node, for a type that is not listed')
    .option('--yarn-memory <size>', 'of one node, such as 11712M, likewise');
}

/** The cluster that the options describe, or undefined when they describe none. */
export function clusterFrom(options: ClusterOptions): Cluster | undefined {
  const { instanceType, nodes, deployMode } = options;
  if (instanceType === undefined && nodes === undefined) {
    return undefined;
  }
  if (instanceType === undefined || nodes === undefined) {
    throw new InputError('Give --instance-type and --nodes together.');
  }
  return typedCluster({ ...options, instanceType, nodes }, deployMode, [
    '--vcpus',
    '--yarn-memory'
  ]);
}
