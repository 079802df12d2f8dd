import * as v from 'valibot';

import { notebookOf } from '../fixtures/notebook';
import { clusterOf, findInstanceType } from '../sizing/instance-types';
import { ClusterDescription, InstanceFleet } from './cluster-template';
import { leastPolicy } from './policy';
import { type Choices, review, type Surroundings } from './review';

const WRITE = 'spark.range(1).write.json("s3://b1/out")';
const configure = (request: object) =>
  `%%configure -f\n${JSON.stringify(request)}`;
const cluster = clusterOf(
  [{ type: findInstanceType('m5.xlarge')!, count: 2 }],
  'client'
);
const template = {
  cluster: v.parse(ClusterDescription, {
    ReleaseLabel: 'emr-7.0.0',
    LogUri: 's3n://b1/logs/',
    SecurityConfiguration: 'strict',
    Tags: [
      { Key: 'aws:owner', Value: 'x' },
      { Key: 'team', Value: "Bob's" }
    ],
    Configurations: [
      {
        Classification: 'spark',
        Properties: { maximizeResourceAllocation: 'true' }
      },
      {
        Classification: 'hive-site',
        Properties: { ConnectionPassword: '[masked]' }
      }
    ]
  }),
  groups: [
    v.parse(InstanceFleet, {
      InstanceFleetType: 'MASTER',
      InstanceTypeSpecifications: [
        { InstanceType: 'm5.2xlarge' },
        { InstanceType: 'r5.xlarge' }
      ]
    })
  ],
  bootstrapActions: []
};
const shape = {
  instanceType: ' R5.XLarge',
  nodes: '4',
  maximizeResourceAllocation: false,
  dominantResourceCalculator: false
};
const onNew = (change = {}): Partial<Choices> => ({
  target: 'new-cluster',
  newCluster: { ...shape, ...change }
});

function reviewOf(
  cells: string[],
  choices: Partial<Choices> = {},
  around: Partial<Surroundings> = {}
) {
  const result = review(
    notebookOf(...cells),
    { target: 'step', uploadUri: 's3://b1/up', ...choices },
    { path: 'etl.ipynb', id: 'abc', cluster, template, ...around }
  );
  return { ...result, rules: result.findings.map(({ rule }) => rule) };
}

describe('settings', () => {
  const kernel = {
    settings: { queue: 'from-settings' },
    defaults: { conf: { 'spark.a': 'from-defaults' } }
  };

  test("without a cell, the kernel's settings apply", () => {
    expect(reviewOf([WRITE], {}, { kernel }).launch.conf).toMatchObject({
      'spark.yarn.queue': 'from-settings',
      'spark.a': 'from-defaults'
    });
  });

  test('a cell replaces the settings, but not the defaults', () => {
    const { args } = reviewOf([configure({}), WRITE], {}, { kernel }).launch;
    expect(args).toContain('spark.a=from-defaults');
    expect(args).not.toContain('from-settings');
  });

  test("the session's catalog reaches both the arguments and the script", () => {
    const { step } = reviewOf([WRITE], {}, { catalog: 'in-memory' });
    expect(step.args).toContain('spark.sql.catalogImplementation=in-memory');
    expect(step.script).not.toContain('enableHiveSupport');
  });
});

describe('sizes', () => {
  test('a driver that suited client mode is checked as a container', () => {
    const cells = [
      configure({
        driverMemory: '30g',
        conf: { 'spark.sql.shuffle.partitions': '7' }
      }),
      WRITE
    ];
    expect(reviewOf(cells)).toMatchObject({
      isBlocked: true,
      export: undefined
    });
    const planned = reviewOf(cells, { usePlan: true });
    expect(planned.rules).toEqual([]);
    expect(planned.step.args).not.toContain('30g');
    expect(planned.step.args).toContain('spark.sql.shuffle.partitions=7');
  });

  test("the kernel's sizes are checked too", () => {
    const kernel = { settings: { executorMemory: '30g' } };
    expect(reviewOf([WRITE], {}, { kernel }).rules).toEqual([
      'container-memory'
    ]);
  });

  test('absent sizes get an offer, and are left alone', () => {
    const { rules, plan, step } = reviewOf([WRITE]);
    expect(rules).toEqual(['no-sizes']);
    expect(plan).toBeDefined();
    expect(step.args).not.toContain('--executor-memory');
  });

  test('a session that fills the cluster is named', () => {
    const nodes = cluster.nodes.map(node => ({ ...node, others: node.size }));
    const around = { cluster: { ...cluster, nodes }, hasSession: true };
    expect(reviewOf([WRITE], {}, around)).toMatchObject({
      rules: ['session-in-the-way'],
      isBlocked: false
    });
  });
});

describe('a new cluster', () => {
  test('is modelled on this one, and the step sized for it', () => {
    const { export: exported, findings, step } = reviewOf([WRITE], onNew());
    const { commands, files } = exported!;
    expect(commands).toContain("--tags 'team=Bob'\\''s' \\");
    expect(commands).toContain('--log-uri s3://b1/logs \\');
    expect(commands).toContain('--security-configuration strict');
    expect(JSON.parse(files['instance-groups.json'])).toMatchObject([
      { InstanceType: 'm5.2xlarge', InstanceCount: 1 },
      { InstanceType: 'r5.xlarge', InstanceCount: 4 }
    ]);
    expect(files['configurations.json']).toContain(
      '"maximizeResourceAllocation": "false"'
    );
    expect(step.args).toContain('--executor-memory');
    expect(findings).toMatchObject([
      { message: expect.stringContaining('ConnectionPassword') }
    ]);
  });

  test('with maximizeResourceAllocation, sizes that would override it are dropped', () => {
    const cells = [configure({ executorMemory: '1g' }), WRITE];
    const { step } = reviewOf(
      cells,
      onNew({ maximizeResourceAllocation: true })
    );
    expect(step.args).not.toContain('--executor-memory');
  });

  test.each([
    ['spark.range(1).write.json("hdfs:///out")', true],
    ['spark.range(1).write.json("/out")', true],
    ['import time\nspark.range(1).write.json(f"out/{time.time()}")', true],
    [configure({ jars: ['/apps/a.jar'] }), true],
    [configure({ jars: ['local:/usr/lib/a.jar', 's3://b1/a.jar'] }), false],
    ['import os\nspark.range(1).write.json(os.environ["OUT"] + "/x")', false],
    ['spark.range(1).write.saveAsTable("t")', false]
  ])('%j is blocked: %s', (cell, isBlocked) => {
    expect(reviewOf([cell, WRITE], onNew()).isBlocked).toBe(isBlocked);
  });

  test.each([{ nodes: '0' }, { nodes: 'few' }, { instanceType: 'big one' }])(
    '%j is refused',
    change =>
      expect(reviewOf([WRITE], onNew(change)).rules).toContain('new-cluster')
  );
});

test("the least policy stays within the cluster's partition and folders", () => {
  const { Statement } = JSON.parse(
    leastPolicy({
      clusterId: 'j-1',
      region: 'cn-north-1',
      uploadUri: 's3://b1/up/',
      logUri: 's3n://b2/logs/',
      role: 'arn:role'
    })
  );
  expect(
    Statement.map(({ Resource }: { Resource: string }) => Resource)
  ).toEqual([
    'arn:aws-cn:elasticmapreduce:cn-north-1:*:cluster/j-1',
    'arn:aws-cn:elasticmapreduce:cn-north-1:*:cluster/j-1',
    'arn:aws-cn:s3:::b1/up/*',
    'arn:aws-cn:s3:::b2/logs/j-1/*',
    'arn:aws-cn:s3:::b2'
  ]);
  expect(Statement[0].Condition.StringEquals).toEqual({
    'elasticmapreduce:ExecutionRoleArn': 'arn:role'
  });
});
