import type { Aws } from './aws';
import { layoutInFiles, readLayout, readScalingLimit } from './emr-layout';
import { parseReply } from './remote-error';

const answering = (reply: object): Pick<Aws, 'emr'> => ({
  emr: async (_operation, _params, schema) => parseReply('EMR', schema, reply)
});
const cluster = { Id: 'j-1', Configurations: [] };

it('reads a fleet’s types and what it has provisioned', async () => {
  const fleet = (InstanceFleetType: string, InstanceType: string) => ({
    InstanceFleetType,
    ProvisionedOnDemandCapacity: 4,
    ProvisionedSpotCapacity: 8,
    InstanceTypeSpecifications: [{ InstanceType, WeightedCapacity: 4 }]
  });
  const InstanceFleets = [
    fleet('MASTER', 'm5.xlarge'),
    fleet('TASK', 'r5.xlarge')
  ];
  expect(
    await readLayout(answering({ InstanceFleets }), {
      ...cluster,
      InstanceCollectionType: 'INSTANCE_FLEET'
    })
  ).toMatchObject({
    primaryType: 'm5.xlarge',
    workers: [{ types: [{ name: 'r5.xlarge', weight: 4 }], units: 12 }]
  });
});

it('reads managed scaling’s limit, if there is one', async () => {
  const ComputeLimits = { UnitType: 'VCPU', MaximumCapacityUnits: 64 };
  const policy = answering({ ManagedScalingPolicy: { ComputeLimits } });
  expect(await readScalingLimit(policy, cluster)).toEqual({
    unit: 'VCPU',
    maximum: 64
  });
  expect(await readScalingLimit(answering({}), cluster)).toBeUndefined();
});

it('takes job-flow.json’s groups only in the shape that it knows', () => {
  const read = (instanceGroups: unknown) =>
    layoutInFiles({ jobFlow: { entries: { instanceGroups }, modified: 0 } });
  expect(read([{ instanceRole: 'Master', instanceType: 'm5.xlarge' }])).toEqual(
    { primaryType: 'm5.xlarge', workers: [] }
  );
  expect(read('something else')).toBeUndefined();
});
