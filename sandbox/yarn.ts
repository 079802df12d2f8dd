import { join } from 'node:path';

import { javaCommand, type JavaTools } from './java';
import { HADOOP_CONF, hadoopFile, LOG4J, type Properties } from './node-files';
import { PYTHON, writeFiles } from './paths';
import { HOST, ISOLATED_ENV, Service } from './service';
import { run } from './tools';

export const YARN_URL = `http://${HOST}:8088`;
/** Each node has its own loopback address, so all can use the usual ports. */
export const NODE_HOSTS = ['127.0.0.2', '127.0.0.3', '127.0.0.4'];
/** What EMR gives to YARN on this instance type. */
export const NODE = { type: 'm5.xlarge', memory: 12288, vCores: 4 };

const YARN_SITE: Properties = {
  'yarn.resourcemanager.hostname': HOST,
  'yarn.resourcemanager.webapp.address': `${HOST}:8088`,
  'yarn.resourcemanager.connect.retry-interval.ms': 500,
  'yarn.resourcemanager.nodemanagers.heartbeat-interval-ms': 500,
  'yarn.resourcemanager.work-preserving-recovery.enabled': false,
  'yarn.resourcemanager.work-preserving-recovery.scheduling-wait-ms': 0,
  'yarn.scheduler.minimum-allocation-mb': 32,
  // The largest node is the real limit, and a node can be resized.
  'yarn.scheduler.maximum-allocation-mb': 1048576,
  'yarn.scheduler.maximum-allocation-vcores': 256,
  'yarn.nodemanager.address': '${yarn.nodemanager.hostname}:8041',
  'yarn.nodemanager.resource.memory-mb': NODE.memory,
  'yarn.nodemanager.resource.cpu-vcores': NODE.vCores,
  'yarn.nodemanager.pmem-check-enabled': true,
  'yarn.nodemanager.vmem-check-enabled': false,
  // Or the NodeManager leaves the limit to cgroups, which are not in use.
  'yarn.nodemanager.resource.memory.enforced': false,
  'yarn.nodemanager.container-monitor.interval-ms': 1000,
  'yarn.nodemanager.disk-health-checker.enable': false,
  'yarn.nodemanager.env-whitelist':
    'JAVA_HOME,PATH,LANG,SPARK_LOCAL_IP,PYSPARK_PYTHON'
};

const SCHEDULER: Properties = {
  'root.queues': 'default',
  'root.default.capacity': 100,
  'maximum-am-resource-percent': 0.5
};

/** Keys leave out the prefix `yarn.scheduler.capacity.`. */
export function writeScheduler(nodeRoot: string, changes: Properties): void {
  const entries = Object.entries({ ...SCHEDULER, ...changes }).map(
    ([key, value]) => [`yarn.scheduler.capacity.${key}`, value]
  );
  writeFiles(join(nodeRoot, HADOOP_CONF), {
    'capacity-scheduler.xml': hadoopFile(Object.fromEntries(entries))
  });
}

export function writeHadoopConf(nodeRoot: string): void {
  writeFiles(join(nodeRoot, HADOOP_CONF), {
    'core-site.xml': hadoopFile({ 'fs.defaultFS': 'file:///' }),
    'yarn-site.xml': hadoopFile(YARN_SITE),
    'log4j.properties': LOG4J
  });
  writeScheduler(nodeRoot, {});
}

/** Has the ResourceManager read capacity-scheduler.xml again. */
export function refreshQueues(java: JavaTools, nodeRoot: string): void {
  const classPath = [join(nodeRoot, HADOOP_CONF), `${java.sparkHome}/jars/*`];
  const admin = 'org.apache.hadoop.yarn.client.cli.RMAdminCLI';
  run(javaCommand(java, classPath, admin, '-refreshQueues'));
}

export function resourceManager(
  java: JavaTools,
  nodeRoot: string,
  folder: string
): Service {
  return new Service({
    name: 'ResourceManager',
    command: daemon(java, nodeRoot, folder, 'resourcemanager.ResourceManager'),
    env: ISOLATED_ENV,
    folder,
    ports: [8088, 8030, 8031, 8032, 8033],
    health: `${YARN_URL}/ws/v1/cluster/info`
  });
}

export function containerLogDir(folder: string, host: string): string {
  return join(folder, host, 'containers');
}

export function nodeManager(
  java: JavaTools,
  nodeRoot: string,
  folder: string,
  host: string
): Service {
  const home = join(folder, host);
  return new Service({
    name: 'NodeManager',
    command: daemon(
      java,
      nodeRoot,
      home,
      'nodemanager.NodeManager',
      `-Dyarn.nodemanager.hostname=${host}`,
      `-Dyarn.nodemanager.local-dirs=${home}/local`,
      `-Dyarn.nodemanager.log-dirs=${containerLogDir(folder, host)}`
    ),
    env: {
      ...ISOLATED_ENV,
      JAVA_HOME: java.javaHome,
      PYSPARK_PYTHON: PYTHON,
      SPARK_LOCAL_IP: HOST
    },
    folder: home,
    host,
    ports: [8040, 8041, 8042],
    // A node counts once it has registered.
    health: `${YARN_URL}/ws/v1/cluster/nodes/${host}:8041`,
    healthyText: '"RUNNING"'
  });
}

function daemon(
  java: JavaTools,
  nodeRoot: string,
  folder: string,
  mainClass: string,
  ...args: string[]
): string[] {
  return javaCommand(
    java,
    [join(nodeRoot, HADOOP_CONF), `${java.yarnJars}/*`],
    `-Djava.io.tmpdir=${folder}`,
    `org.apache.hadoop.yarn.server.${mainClass}`,
    ...args
  );
}
