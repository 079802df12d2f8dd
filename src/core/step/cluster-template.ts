import * as v from 'valibot';

const text = v.optional(v.string());
const texts = v.optional(v.array(v.string()), []);
const count = v.optional(v.number());

export interface Configuration {
  Classification?: string;
  Properties?: Record<string, string>;
  Configurations?: Configuration[];
}

const Configurations: v.GenericSchema<Configuration[]> = v.array(
  v.object({
    Classification: text,
    Properties: v.optional(v.record(v.string(), v.string())),
    Configurations: v.optional(v.lazy(() => Configurations))
  })
);

/** The parts of DescribeCluster's reply that a step or a new cluster needs. */
export const ClusterDescription = v.object({
  Name: text,
  ClusterArn: text,
  InstanceCollectionType: text,
  LogUri: text,
  LogEncryptionKmsKeyId: text,
  ReleaseLabel: text,
  OSReleaseLabel: text,
  CustomAmiId: text,
  EbsRootVolumeSize: count,
  ServiceRole: text,
  SecurityConfiguration: text,
  KerberosAttributes: v.optional(v.object({ Realm: text })),
  Applications: v.optional(v.array(v.object({ Name: v.string() })), []),
  Tags: v.optional(v.array(v.object({ Key: v.string(), Value: text })), []),
  Configurations: v.optional(Configurations, []),
  Ec2InstanceAttributes: v.optional(
    v.object({
      Ec2KeyName: text,
      Ec2SubnetId: text,
      IamInstanceProfile: text,
      EmrManagedMasterSecurityGroup: text,
      EmrManagedSlaveSecurityGroup: text,
      ServiceAccessSecurityGroup: text,
      AdditionalMasterSecurityGroups: texts,
      AdditionalSlaveSecurityGroups: texts
    }),
    {}
  )
});
export type ClusterDescription = v.InferOutput<typeof ClusterDescription>;

export const BootstrapAction = v.object({
  Name: text,
  ScriptPath: v.string(),
  Args: texts
});

const nodes = {
  InstanceType: v.string(),
  CustomAmiId: text,
  Configurations: v.optional(Configurations, []),
  EbsBlockDevices: v.optional(
    v.array(
      v.object({
        VolumeSpecification: v.object({
          VolumeType: v.string(),
          SizeInGB: v.number(),
          Iops: count,
          Throughput: count
        })
      })
    ),
    []
  )
};

export const InstanceGroup = v.object({
  ...nodes,
  InstanceGroupType: v.string()
});

/** A fleet, read as a group of its first instance type. */
export const InstanceFleet = v.pipe(
  v.object({
    InstanceFleetType: v.string(),
    InstanceTypeSpecifications: v.tuple([v.object(nodes)])
  }),
  v.transform(fleet => ({
    ...fleet.InstanceTypeSpecifications[0],
    InstanceGroupType: fleet.InstanceFleetType
  }))
);

/** The attached cluster, as the model for a new one. */
export interface ClusterTemplate {
  cluster: ClusterDescription;
  groups: v.InferOutput<typeof InstanceGroup>[];
  bootstrapActions: v.InferOutput<typeof BootstrapAction>[];
}
