import type { ClusterTemplate, Configuration } from './cluster-template';
import {
  type Export,
  exportOf,
  type StepSpec,
  stepsJson,
  toJson
} from './export';
import { s3Join } from './s3';
import { command, option } from './shell';

export interface NewCluster {
  instanceType: string;
  /** The number of core nodes. */
  count: number;
  maximizeResourceAllocation: boolean;
  dominantResourceCalculator: boolean;
}

const CALCULATOR = 'yarn.scheduler.capacity.resource-calculator';
const CALCULATORS = 'org.apache.hadoop.yarn.util.resource';

/** The `create-cluster` command for a cluster like `template` that runs one step and ends. */
export function createClusterExport(
  step: StepSpec,
  template: ClusterTemplate,
  choice: NewCluster,
  place: { region?: string; uploadUri: string }
): Export {
  const { cluster, bootstrapActions } = template;
  const json: Record<string, unknown> = {
    'instance-groups': instanceGroups(template, choice),
    'ec2-attributes': ec2Attributes(template),
    configurations: configurations(cluster.Configurations, choice)
  };
  if (bootstrapActions.length) {
    json['bootstrap-actions'] = bootstrapActions.map(
      ({ Name, ScriptPath, Args }) => ({ Name, Path: ScriptPath, Args })
    );
  }
  // Tags that start with `aws:` are AWS's own, and cannot be set.
  const tags = cluster.Tags.filter(({ Key }) => !/^aws:/i.test(Key));

  const createCluster = command(
    ['aws', 'emr', 'create-cluster'],
    option('--region', place.region),
    ['--name', step.name],
    option('--release-label', cluster.ReleaseLabel),
    option(
      '--os-release-label',
      cluster.CustomAmiId ? '' : cluster.OSReleaseLabel
    ),
    option('--custom-ami-id', cluster.CustomAmiId),
    option(
      '--applications',
      ...cluster.Applications.map(app => `Name=${app.Name}`)
    ),
    option('--service-role', cluster.ServiceRole),
    option('--security-configuration', cluster.SecurityConfiguration),
    option('--ebs-root-volume-size', cluster.EbsRootVolumeSize),
    option('--tags', ...tags.map(({ Key, Value = '' }) => `${Key}=${Value}`)),
    ['--log-uri', s3Join(cluster.LogUri ?? s3Join(place.uploadUri, 'logs'))],
    option('--log-encryption-kms-key-id', cluster.LogEncryptionKmsKeyId),
    ...Object.keys(json).map(name => [`--${name}`, `file://${name}.json`]),
    option('--step-execution-role-arn', step.role),
    ['--steps', 'file://steps.json'],
    ['--auto-terminate']
  );
  return exportOf(step, createCluster, {
    'steps.json': stepsJson(step, 'TERMINATE_CLUSTER'),
    ...Object.fromEntries(
      Object.entries(json).map(([name, value]) => [
        `${name}.json`,
        toJson(value)
      ])
    )
  });
}

/** The properties that a list of configurations gives one classification. */
export function propertiesOf(
  all: readonly Configuration[],
  classification: string
): Record<string, string> {
  return Object.assign(
    {},
    ...all
      .filter(({ Classification }) => Classification === classification)
      .map(({ Properties }) => Properties)
  );
}

/** The choices that would copy the template. */
export function choiceLike(
  template: ClusterTemplate
): Omit<NewCluster, 'count'> {
  const { Configurations } = template.cluster;
  const group = groupOf(template, 'CORE') ?? groupOf(template, 'MASTER');
  return {
    instanceType: group?.InstanceType ?? '',
    maximizeResourceAllocation:
      propertiesOf(Configurations, 'spark').maximizeResourceAllocation ===
      'true',
    dominantResourceCalculator: /Dominant/.test(
      propertiesOf(Configurations, 'capacity-scheduler')[CALCULATOR] ?? ''
    )
  };
}

function groupOf(
  { groups }: ClusterTemplate,
  type: string
): ClusterTemplate['groups'][number] | undefined {
  return groups.find(group => group.InstanceGroupType === type);
}

function instanceGroups(
  template: ClusterTemplate,
  choice: NewCluster
): object[] {
  return ['MASTER', 'CORE'].map(InstanceGroupType => {
    const like = groupOf(template, InstanceGroupType);
    const core = InstanceGroupType === 'CORE';
    const volumes = like?.EbsBlockDevices ?? [];
    return {
      InstanceGroupType,
      InstanceType: core || !like ? choice.instanceType : like.InstanceType,
      InstanceCount: core ? choice.count : 1,
      CustomAmiId: template.cluster.CustomAmiId ? undefined : like?.CustomAmiId,
      Configurations: like?.Configurations.length
        ? like.Configurations
        : undefined,
      EbsConfiguration: volumes.length
        ? { EbsBlockDeviceConfigs: volumes }
        : undefined
    };
  });
}

function ec2Attributes({ cluster }: ClusterTemplate): object {
  const { Ec2KeyName, Ec2SubnetId, IamInstanceProfile, ...securityGroups } =
    cluster.Ec2InstanceAttributes;
  const all = {
    InstanceProfile: IamInstanceProfile,
    SubnetId: Ec2SubnetId,
    KeyName: Ec2KeyName,
    ...securityGroups
  };
  return Object.fromEntries(
    Object.entries(all).filter(([, value]) => value?.length)
  );
}

function configurations(
  current: readonly Configuration[],
  choice: NewCluster
): Configuration[] {
  const all = structuredClone(current) as Configuration[];
  // An option that is off is written only to undo the template's.
  const set = (
    Classification: string,
    key: string,
    on: boolean,
    value: string
  ): void => {
    let entry = all.find(entry => entry.Classification === Classification);
    if (on || entry?.Properties?.[key]) {
      if (!entry) {
        all.push((entry = { Classification }));
      }
      entry.Properties = { ...entry.Properties, [key]: value };
    }
  };
  const maximize = choice.maximizeResourceAllocation;
  const dominant = choice.dominantResourceCalculator;
  set('spark', 'maximizeResourceAllocation', maximize, String(maximize));
  set(
    'capacity-scheduler',
    CALCULATOR,
    dominant,
    `${CALCULATORS}.${dominant ? 'Dominant' : 'Default'}ResourceCalculator`
  );
  return all;
}
