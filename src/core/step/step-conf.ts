import { LIST_KEYS } from '../configure/request';
import type { Finding } from '../finding';
import type { SparkConf } from '../sizing/cluster';

export interface StepConfOptions {
  /** The name of the application, where the notebook gives none. */
  name: string;
  /** The YARN tag by which the application is found. */
  tag?: string;
  /** `hive` or `in-memory`: what Livy gives the notebook's sessions. */
  catalog?: string;
  /** The URI of a packed Python environment. */
  environment?: string;
}

/** A failed driver must not run again, and the step must end with its application. */
const FIXED: SparkConf = {
  'spark.yarn.maxAppAttempts': '1',
  'spark.yarn.submit.waitAppCompletion': 'true'
};

/** Set by the step itself, or meant for Livy and EMR's notebook-scoped libraries. */
const LEFT_OUT =
  /^spark\.(master$|submit\.deployMode$|pyspark\.virtualenv\.|__livy__\.)/;

/** The settings whose paths Livy resolves on the default file system (LivyConf.sparkFileLists). */
export const FILE_KEYS = [
  ...LIST_KEYS.values(),
  'spark.yarn.archive',
  'spark.yarn.dist.files',
  'spark.yarn.jars'
];

const PYTHON = './environment/bin/python';

/** The settings of a step that behaves as a Livy session with `session` would. */
export function stepConf(
  session: SparkConf,
  { name, tag, catalog, environment }: StepConfOptions
): SparkConf {
  const conf = Object.fromEntries(
    Object.entries(session).filter(
      ([key]) => key.startsWith('spark.') && !LEFT_OUT.test(key)
    )
  );
  const append = (key: string, item: string): void => {
    conf[key] = [conf[key], item].filter(Boolean).join(',');
  };
  for (const key of FILE_KEYS.filter(key => conf[key])) {
    // spark-submit would look for a bare path on the primary node's disk.
    conf[key] = conf[key].replace(/(^|,)\//g, '$1hdfs:///');
  }
  conf['spark.app.name'] ||= name;
  if (catalog) {
    conf['spark.sql.catalogImplementation'] = catalog;
  }
  if (environment) {
    append('spark.yarn.dist.archives', `${environment}#environment`);
    conf['spark.pyspark.python'] = PYTHON;
    conf['spark.pyspark.driver.python'] = PYTHON;
  }
  if (tag) {
    append('spark.yarn.tags', tag);
  }
  return { ...conf, ...FIXED };
}

/** Says which of the notebook's settings the step does not follow. */
export function overriddenSettings(session: SparkConf): Finding[] {
  return Object.entries(FIXED)
    .filter(([key, value]) => (session[key] ?? value) !== value)
    .map(([key, value]) => ({
      rule: 'step-setting',
      severity: 'info',
      message: `The step runs with \`${key}=${value}\`, so that it runs once and ends with its application.`
    }));
}
