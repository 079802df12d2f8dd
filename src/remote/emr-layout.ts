import * as v from 'valibot';

import type { EmrLayout } from '../core/sizing/emr-cluster';
import type { Aws, EmrCluster } from './aws';
import type { NodeFiles } from './node-files';

const count = v.optional(v.number(), 0);
const Groups = v.object({
  InstanceGroups: v.array(
    v.object({
      InstanceGroupType: v.string(),
      InstanceType: v.string(),
      RunningInstanceCount: count
    })
  )
});
const Fleets = v.object({
  InstanceFleets: v.array(
    v.object({
      InstanceFleetType: v.string(),
      ProvisionedOnDemandCapacity: count,
      ProvisionedSpotCapacity: count,
      InstanceTypeSpecifications: v.array(
        v.object({
          InstanceType: v.string(),
          WeightedCapacity: v.optional(v.number(), 1)
        })
      )
    })
  )
});
const Scaling = v.object({
  ManagedScalingPolicy: v.optional(
    v.object({
      ComputeLimits: v.optional(
        v.object({ UnitType: v.string(), MaximumCapacityUnits: v.number() })
      )
    })
  )
});
const FileGroups = v.array(
  v.object({
    instanceRole: v.string(),
    instanceType: v.string(),
    requestedInstanceCount: count
  })
);

type Member = EmrLayout['workers'][number] & { role: string };

function group(role: string, name: string, units: number): Member {
  return { role, types: [{ name, weight: 1 }], units };
}

function layoutOf(members: readonly Member[]): EmrLayout {
  const isPrimary = ({ role }: Member): boolean => /^master$/i.test(role);
  return {
    primaryType: members.find(isPrimary)?.types[0]?.name,
    workers: members.filter(member => !isPrimary(member))
  };
}

export async function readLayout(
  aws: Pick<Aws, 'emr'>,
  { Id: ClusterId, InstanceCollectionType }: EmrCluster
): Promise<EmrLayout> {
  if (InstanceCollectionType === 'INSTANCE_FLEET') {
    const reply = await aws.emr('list_instance_fleets', { ClusterId }, Fleets);
    return layoutOf(
      reply.InstanceFleets.map(fleet => ({
        role: fleet.InstanceFleetType,
        types: fleet.InstanceTypeSpecifications.map(type => ({
          name: type.InstanceType,
          weight: type.WeightedCapacity
        })),
        units: fleet.ProvisionedOnDemandCapacity + fleet.ProvisionedSpotCapacity
      }))
    );
  }
  const reply = await aws.emr('list_instance_groups', { ClusterId }, Groups);
  return layoutOf(
    reply.InstanceGroups.map(each =>
      group(
        each.InstanceGroupType,
        each.InstanceType,
        each.RunningInstanceCount
      )
    )
  );
}

export async function readScalingLimit(
  aws: Pick<Aws, 'emr'>,
  { Id: ClusterId }: EmrCluster
): Promise<EmrLayout['scalingLimit']> {
  const reply = await aws.emr(
    'get_managed_scaling_policy',
    { ClusterId },
    Scaling
  );
  const limits = reply.ManagedScalingPolicy?.ComputeLimits;
  return (
    limits && { unit: limits.UnitType, maximum: limits.MaximumCapacityUnits }
  );
}

/** From job-flow.json, whose counts may be out of date after a resize. */
export function layoutInFiles({ jobFlow }: NodeFiles): EmrLayout | undefined {
  const { success, output } = v.safeParse(
    FileGroups,
    jobFlow?.entries.instanceGroups
  );
  return success
    ? layoutOf(
        output.map(each =>
          group(
            each.instanceRole,
            each.instanceType,
            each.requestedInstanceCount
          )
        )
      )
    : undefined;
}
