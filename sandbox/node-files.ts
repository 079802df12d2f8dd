import type { Emr } from './emr';
import { writeFiles } from './paths';

export type Properties = Record<string, string | number | boolean>;

// Where EMR keeps them, under the folder that stands for the primary node.
export const HADOOP_CONF = 'etc/hadoop/conf';
export const SPARK_CONF = 'etc/spark/conf';
export const LIVY_CONF = 'etc/livy/conf';

/** Logs at INFO to stderr, for Hadoop and Livy. */
export const LOG4J = propertiesFile({
  'log4j.rootLogger': 'INFO, console',
  'log4j.appender.console': 'org.apache.log4j.ConsoleAppender',
  'log4j.appender.console.target': 'System.err',
  'log4j.appender.console.layout': 'org.apache.log4j.PatternLayout',
  'log4j.appender.console.layout.ConversionPattern': '%d %p %c{1}: %m%n'
});

export function propertiesFile(properties: Properties): string {
  return Object.entries(properties)
    .map(([key, value]) => `${key} ${value}\n`)
    .join('');
}

export function hadoopFile(properties: Properties): string {
  const entries = Object.entries(properties).map(
    ([name, value]) =>
      `  <property>\n    <name>${name}</name>\n    <value>${value}</value>\n  </property>\n`
  );
  return `<?xml version="1.0"?>\n<configuration>\n${entries.join('')}</configuration>\n`;
}

/** Writes the files in which EMR tells a node about its cluster. */
export function writeClusterInfo(nodeRoot: string, emr: Emr): void {
  const { clusterId: jobFlowId, instanceGroups } = emr;
  const [primary, core] = ['Master', 'Core'].map(role =>
    instanceGroups.find(group => group.instanceRole === role)
  );
  const files = {
    'job-flow.json': {
      jobFlowId,
      jobFlowCreationInstant: Date.now(),
      instanceCount: 1 + (core?.requestedInstanceCount ?? 0),
      masterInstanceId: 'i-0123456789abcdef0',
      masterPrivateDnsName: 'localhost',
      masterInstanceType: primary?.instanceType,
      slaveInstanceType: core?.instanceType,
      hadoopVersion: '3.3.6',
      instanceGroups
    },
    'instance.json': { isMaster: true },
    'extraInstanceData.json': {
      jobFlowId,
      region: emr.region,
      accountId: emr.accountId,
      releaseLabel: emr.releaseLabel,
      haEnabled: false
    }
  };
  writeFiles(`${nodeRoot}/mnt/var/lib/info`, files);
  writeFiles(`${nodeRoot}/emr/instance-controller/lib/info`, files);
}
