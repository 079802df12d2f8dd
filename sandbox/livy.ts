import { join } from 'node:path';

import { javaCommand, type JavaTools } from './java';
import {
  HADOOP_CONF,
  LIVY_CONF,
  LOG4J,
  propertiesFile,
  type Properties
} from './node-files';
import { writeFiles } from './paths';
import { HOST, ISOLATED_ENV, Service } from './service';
import { sparkEnvironment } from './spark';

export interface Livy {
  url: string;
  /** The folder that stands for `/` on this Livy's node. */
  nodeRoot: string;
  service: Service;
}

const LIVY_DEFAULTS: Properties = {
  'livy.spark.master': 'yarn',
  'livy.spark.deploy-mode': 'cluster',
  'livy.server.host': HOST,
  'livy.rsc.rpc.server.address': HOST,
  'livy.server.session.timeout': '1h',
  // Livy 0.7 cannot find Scala's version in the banner of Spark on OpenJDK.
  'livy.spark.scala-version': '2.12',
  'livy.server.yarn.poll-interval': '1s',
  // One machine starts every JVM, so a session can take minutes.
  'livy.server.yarn.app-lookup-timeout': '300s',
  'livy.rsc.server.connect.timeout': '300s',
  'livy.rsc.client.connect.timeout': '60s'
};

/** A Livy server, not yet started, with `changes` made to its livy.conf. */
export function createLivy(
  java: JavaTools,
  nodeRoot: string,
  port: number,
  changes: Properties = {}
): Livy {
  const url = `http://${HOST}:${port}`;
  const conf = join(nodeRoot, LIVY_CONF);
  const logs = join(nodeRoot, 'var/log/livy');
  writeFiles(conf, {
    'livy.conf': propertiesFile({
      ...LIVY_DEFAULTS,
      'livy.server.port': port,
      ...changes
    }),
    'log4j.properties': LOG4J
  });
  const service = new Service({
    name: 'Livy',
    command: javaCommand(
      java,
      [`${java.livyHome}/jars/*`, conf, join(nodeRoot, HADOOP_CONF)],
      'org.apache.livy.server.LivyServer'
    ),
    env: {
      ...ISOLATED_ENV,
      ...sparkEnvironment(java, nodeRoot),
      LIVY_HOME: java.livyHome,
      LIVY_CONF_DIR: conf,
      LIVY_LOG_DIR: logs
    },
    folder: logs,
    ports: [port],
    health: `${url}/version`
  });
  return { url, nodeRoot, service };
}
