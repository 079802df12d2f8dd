import { toJson } from './export';
import { parseS3Uri, s3Join } from './s3';

export interface PolicyScope {
  clusterId: string;
  region?: string;
  /** Known once DescribeCluster has answered. */
  clusterArn?: string;
  uploadUri?: string;
  logUri?: string;
  role?: string;
}

/** The least IAM policy under which a step can be submitted, followed and cancelled. */
export function leastPolicy(scope: PolicyScope): string {
  const { clusterId, region = '*', uploadUri, logUri, role } = scope;
  const clusterArn =
    scope.clusterArn ??
    `arn:${partitionOf(region)}:elasticmapreduce:${region}:*:cluster/${clusterId}`;
  const s3 = `arn:${clusterArn.split(':')[1]}:s3:::`;
  const objects = (uri: string, ...parts: string[]): string =>
    s3 + s3Join(uri, ...parts, '*').slice('s3://'.length);
  const allow = (
    Action: string[],
    Resource: string,
    Condition?: object
  ): object => ({
    Effect: 'Allow',
    Action,
    Resource,
    Condition
  });
  const emr = (...actions: string[]): string[] =>
    actions.map(action => `elasticmapreduce:${action}`);

  const statements = [
    allow(
      emr('AddJobFlowSteps'),
      clusterArn,
      role
        ? { StringEquals: { 'elasticmapreduce:ExecutionRoleArn': role } }
        : undefined
    ),
    allow(emr('CancelSteps', 'DescribeCluster', 'ListSteps'), clusterArn)
  ];
  if (uploadUri) {
    statements.push(allow(['s3:PutObject'], objects(uploadUri)));
  }
  if (logUri) {
    const { bucket, key } = parseS3Uri(s3Join(logUri, clusterId, '*'));
    statements.push(
      allow(['s3:GetObject'], objects(logUri, clusterId)),
      allow(['s3:ListBucket'], s3 + bucket, {
        StringLike: { 's3:prefix': key }
      })
    );
  }
  return toJson({ Version: '2012-10-17', Statement: statements });
}

function partitionOf(region: string): string {
  if (region.startsWith('cn-')) {
    return 'aws-cn';
  }
  return region.startsWith('us-gov-') ? 'aws-us-gov' : 'aws';
}
