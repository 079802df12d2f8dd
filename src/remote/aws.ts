import * as v from 'valibot';

import type { Fact } from '../core/fact';
import type { Carrier } from './probe';
import { parseReply, RemoteError } from './remote-error';

export interface ClusterAddress {
  id?: Fact<string>;
  /** Undefined leaves the region to boto3's own settings. */
  region?: string;
}

/** EMR and S3 through the kernel's boto3 and credentials. Nothing is retried. */
export class Aws {
  constructor(
    private readonly _carrier: Carrier,
    readonly cluster: () => Promise<ClusterAddress>
  ) {}

  async clusterId(): Promise<string> {
    const { id } = await this.cluster();
    if (!id) {
      throw new RemoteError('EMR', {
        kind: 'missing',
        detail:
          'the kernel is not on the primary node, so give the cluster id in Settings'
      });
    }
    return id.value;
  }

  /** `operation` is boto3's name, and must be listed in probe/aws.py. */
  async emr<T>(
    operation: string,
    params: object,
    schema: v.GenericSchema<unknown, T>
  ): Promise<T> {
    const reply = await this._call('EMR', { operation, params });
    return parseReply('EMR', schema, reply);
  }

  async s3<T>(
    operation: 'put_object' | 'list_objects_v2',
    params: object,
    schema: v.GenericSchema<unknown, T>
  ): Promise<T> {
    const reply = await this._call('S3', { operation, params });
    return parseReply('S3', schema, reply);
  }

  /** The last `tail` bytes of an object as text, unpacked if its key ends in `.gz`. */
  async s3Text(Bucket: string, Key: string, tail: number): Promise<string> {
    const args = { operation: 'get_object', params: { Bucket, Key }, tail };
    return (await this._call('S3', args)) as string;
  }

  private async _call(service: 'EMR' | 'S3', args: object): Promise<unknown> {
    const { region } = await this.cluster();
    const request = { service: service.toLowerCase(), region, ...args };
    return this._carrier.call(service, 'aws', request);
  }
}

const Configuration = v.looseObject({
  Classification: v.optional(v.string()),
  Properties: v.optional(v.record(v.string(), v.string()))
});
const DescribedCluster = v.object({
  Cluster: v.looseObject({
    Id: v.string(),
    Configurations: v.optional(v.array(Configuration), [])
  })
});

/** DescribeCluster's `Cluster`, with every field kept for those who know more of them. */
export type EmrCluster = v.InferOutput<typeof DescribedCluster>['Cluster'];

export async function describeCluster(aws: Aws): Promise<EmrCluster> {
  const params = { ClusterId: await aws.clusterId() };
  return (await aws.emr('describe_cluster', params, DescribedCluster)).Cluster;
}

/** The properties supplied for one classification, such as `livy-conf`. */
export function classification(
  cluster: EmrCluster,
  name: string
): Record<string, string> | undefined {
  return cluster.Configurations.find(entry => entry.Classification === name)
    ?.Properties;
}
