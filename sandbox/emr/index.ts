import { once } from 'node:events';
import { mkdir } from 'node:fs/promises';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';

import { createFront } from './front';
import { BUCKET } from './mirror';
import { Moto, REGION } from './moto';
import { Operations, type RunJobFlowRequest } from './operations';
import { Runner, type RunnerOptions } from './runner';

const RELEASE = 'emr-7.0.0';

export interface EmrOptions extends RunnerOptions {
  /** 0 picks a free port. */
  port: number;
  /** A moto server that is already up. */
  motoUrl: string;
  workers: { type: string; count: number };
}

/** An instance group as the primary node's job-flow.json lists it. */
export interface InstanceGroup {
  instanceGroupId: string;
  instanceGroupName: string;
  instanceRole: string;
  marketType: string;
  instanceType: string;
  requestedInstanceCount: number;
}

export interface Emr {
  /** The `AWS_ENDPOINT_URL` for both EMR and S3. */
  url: string;
  clusterId: string;
  region: string;
  accountId: string;
  releaseLabel: string;
  instanceGroups: InstanceGroup[];
  /** Holds the cluster's logs under `logs/`. */
  bucket: string;
  stop(): Promise<void>;
}

/** Starts the stand-in for EMR and S3, with one waiting cluster. */
export async function startEmr(options: EmrOptions): Promise<Emr> {
  const moto = new Moto(options.motoUrl);
  const operations = new Operations(moto, new Runner(moto, options));
  await moto.put(`s3://${BUCKET}`);
  await mkdir(join(options.workDir, BUCKET), { recursive: true });
  const cluster = await operations.RunJobFlow(clusterRequest(options.workers));
  const instanceGroups = await listGroups(moto, cluster.JobFlowId);

  const front = createFront(operations, moto, options.workDir);
  await once(front.listen(options.port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(front.address() as AddressInfo).port}`,
    clusterId: cluster.JobFlowId,
    region: REGION,
    accountId: cluster.ClusterArn.split(':')[4],
    releaseLabel: RELEASE,
    instanceGroups,
    bucket: BUCKET,
    stop: async () => {
      front.close();
      front.closeAllConnections();
      await Operations.close(operations);
    }
  };
}

function clusterRequest(workers: EmrOptions['workers']): RunJobFlowRequest {
  const group = (Name: string, role: string, count: number): object => ({
    Name,
    InstanceRole: role,
    InstanceType: workers.type,
    InstanceCount: count,
    Market: 'ON_DEMAND'
  });
  return {
    Name: 'Sandbox',
    ReleaseLabel: RELEASE,
    LogUri: `s3://${BUCKET}/logs/`,
    Applications: [
      { Name: 'Hadoop', Version: '3.3.6' },
      { Name: 'Spark', Version: '3.5.0' },
      { Name: 'Livy', Version: '0.7.1' }
    ],
    Instances: {
      InstanceGroups: [
        group('Primary', 'MASTER', 1),
        group('Core', 'CORE', workers.count)
      ],
      Ec2SubnetId: 'subnet-0123456789abcdef0',
      EmrManagedMasterSecurityGroup: 'sg-0123456789abcdef0',
      EmrManagedSlaveSecurityGroup: 'sg-0123456789abcdef1',
      KeepJobFlowAliveWhenNoSteps: true
    },
    BootstrapActions: [
      {
        Name: 'Install libraries',
        ScriptBootstrapAction: {
          Path: `s3://${BUCKET}/bootstrap/install.sh`,
          Args: ['pandas', 'pyarrow']
        }
      }
    ],
    Configurations: [
      {
        Classification: 'spark-defaults',
        Properties: { 'spark.sql.session.timeZone': 'UTC' }
      }
    ],
    Tags: [{ Key: 'for-use-with-amazon-emr-managed-policies', Value: 'true' }],
    JobFlowRole: 'EMR_EC2_DefaultRole',
    ServiceRole: 'EMR_DefaultRole_V2',
    StepConcurrencyLevel: 1,
    VisibleToAllUsers: true
  };
}

async function listGroups(
  moto: Moto,
  ClusterId: string
): Promise<InstanceGroup[]> {
  const { InstanceGroups } = await moto.emr<{
    InstanceGroups: {
      Id: string;
      Name: string;
      InstanceGroupType: string;
      InstanceType: string;
      RequestedInstanceCount: number;
    }[];
  }>('ListInstanceGroups', { ClusterId });
  return InstanceGroups.map(group => ({
    instanceGroupId: group.Id,
    instanceGroupName: group.Name,
    instanceRole: group.InstanceGroupType === 'MASTER' ? 'Master' : 'Core',
    marketType: 'OnDemand',
    instanceType: group.InstanceType,
    requestedInstanceCount: group.RequestedInstanceCount
  }));
}
