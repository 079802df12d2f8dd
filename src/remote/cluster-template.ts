import * as v from 'valibot';

import {
  BootstrapAction,
  type ClusterDescription,
  type ClusterTemplate,
  InstanceFleet,
  InstanceGroup
} from '../core/step/cluster-template';
import type { Aws } from './aws';

const Groups = v.object({ InstanceGroups: v.array(InstanceGroup) });
const Fleets = v.object({ InstanceFleets: v.array(InstanceFleet) });
const Actions = v.object({ BootstrapActions: v.array(BootstrapAction) });

/** Adds to a cluster's description what DescribeCluster leaves out. */
export async function readTemplate(
  aws: Aws,
  cluster: ClusterDescription
): Promise<ClusterTemplate> {
  const params = { ClusterId: await aws.clusterId() };
  const groups =
    cluster.InstanceCollectionType === 'INSTANCE_FLEET'
      ? (await aws.emr('list_instance_fleets', params, Fleets)).InstanceFleets
      : (await aws.emr('list_instance_groups', params, Groups)).InstanceGroups;
  const actions = await aws.emr('list_bootstrap_actions', params, Actions);
  return { cluster, groups, bootstrapActions: actions.BootstrapActions };
}
