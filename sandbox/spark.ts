import { join } from 'node:path';

import { QUICK_JVM, type JavaTools } from './java';
import {
  HADOOP_CONF,
  propertiesFile,
  SPARK_CONF,
  type Properties
} from './node-files';
import { PYTHON, PYTHON_BIN, writeFiles } from './paths';
import { HOST } from './service';

export function writeSparkConf(
  java: JavaTools,
  nodeRoot: string,
  more: Properties
): void {
  const jars = `${java.sparkHome}/jars/*`;
  const options = [
    ...QUICK_JVM,
    `-XX:SharedArchiveFile=${java.sparkArchive}`,
    '-Xlog:disable'
  ].join(' ');
  writeFiles(join(nodeRoot, SPARK_CONF), {
    'spark-defaults.conf': propertiesFile({
      // What EMR sets on m5.xlarge nodes.
      'spark.master': 'yarn',
      'spark.driver.memory': '2048M',
      'spark.executor.memory': '4269M',
      'spark.executor.cores': 4,
      'spark.executor.memoryOverheadFactor': 0.1875,
      'spark.dynamicAllocation.enabled': true,
      // There is no HDFS and no shuffle service.
      'spark.dynamicAllocation.shuffleTracking.enabled': true,
      'spark.yarn.stagingDir': `file://${nodeRoot}/tmp`,
      'spark.sql.warehouse.dir': `file://${nodeRoot}/user/spark/warehouse`,
      'spark.yarn.jars': `local:${jars}`,
      // The archive applies only if the class path begins with Spark's jars.
      'spark.driver.extraClassPath': jars,
      'spark.executor.extraClassPath': jars,
      'spark.driver.defaultJavaOptions': options,
      'spark.executor.defaultJavaOptions': options,
      'spark.yarn.am.extraJavaOptions': QUICK_JVM.join(' '),
      ...more
    })
  });
}

/** The environment in which spark-submit reaches the sandbox's YARN. */
export function sparkEnvironment(
  java: JavaTools,
  nodeRoot: string
): Record<string, string> {
  return {
    PATH: `${java.sparkHome}/bin:${PYTHON_BIN}:${process.env.PATH}`,
    JAVA_HOME: java.javaHome,
    HADOOP_CONF_DIR: join(nodeRoot, HADOOP_CONF),
    SPARK_HOME: java.sparkHome,
    SPARK_CONF_DIR: join(nodeRoot, SPARK_CONF),
    SPARK_LOCAL_IP: HOST,
    SPARK_LAUNCHER_OPTS: QUICK_JVM.join(' '),
    SPARK_SUBMIT_OPTS: QUICK_JVM.join(' '),
    PYSPARK_PYTHON: PYTHON
  };
}
