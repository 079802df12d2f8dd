import type { LivyRequest } from '../../src/core/configure/request';

const SMALL = {
  driverMemory: '1g',
  executorMemory: '600m',
  executorCores: 4
};
const CONF = {
  'spark.executor.memoryOverhead': '768m',
  // A planted crash would only happen again.
  'spark.task.maxFailures': '1',
  'spark.yarn.max.executor.failures': '20'
};

export const SESSIONS = {
  fixed: {
    ...SMALL,
    numExecutors: 1,
    conf: {
      ...CONF,
      'spark.dynamicAllocation.enabled': 'false',
      'spark.driver.maxResultSize': '16m'
    }
  },
  dynamic: {
    ...SMALL,
    conf: {
      ...CONF,
      'spark.default.parallelism': '2',
      'spark.dynamicAllocation.enabled': 'true',
      'spark.dynamicAllocation.initialExecutors': '1',
      'spark.dynamicAllocation.maxExecutors': '1',
      'spark.dynamicAllocation.executorIdleTimeout': '4s'
    }
  }
} satisfies Record<string, LivyRequest>;

/** Runs first in every session. */
export const PRELUDE = `
import gzip, os, time
from pyspark.sql import functions as F

def run(df):
    df.write.format("noop").mode("overwrite").save()

def slow(df):
    """Stands for a call to a web service on each row."""
    call = F.udf(lambda _: time.sleep(0.02) or 1, "int")
    return df.select(call(df.columns[0]))

def write(path, rows, opener=open):
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with opener(path, "wt") as file:
        file.writelines(f"{row},{os.urandom(100).hex()}\\n" for row in range(rows))

def read(path):
    return spark.read.csv(path, schema="id long, text string")
`;
