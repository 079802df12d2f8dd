import type { Fact } from '../fact';
import type { SparkConf } from '../sizing/cluster';

const SHOWN = {
  'Deploy mode': 'spark.submit.deployMode',
  Queue: 'spark.yarn.queue',
  'Driver memory': 'spark.driver.memory',
  'Driver cores': 'spark.driver.cores',
  'Executor memory': 'spark.executor.memory',
  'Executor overhead': 'spark.executor.memoryOverhead',
  'Executor cores': 'spark.executor.cores',
  Executors: 'spark.executor.instances',
  'Dynamic allocation': 'spark.dynamicAllocation.enabled',
  'Min executors': 'spark.dynamicAllocation.minExecutors',
  'Max executors': 'spark.dynamicAllocation.maxExecutors',
  Parallelism: 'spark.default.parallelism',
  'Shuffle partitions': 'spark.sql.shuffle.partitions'
};

/** The settings that size a session, each from the first source that has it. */
export function settingsInForce(
  sources: Fact<SparkConf | undefined>[]
): [name: string, Fact<string>][] {
  return Object.entries(SHOWN).flatMap(([name, key]) => {
    const found = sources.find(({ value }) => value?.[key] !== undefined);
    return found
      ? [[name, { value: found.value![key], source: found.source }]]
      : [];
  });
}
