import { closest, distance } from 'fastest-levenshtein';

/** Common settings, to catch their misspellings. A key that is not here may be valid. */
export const COMMON_SPARK_KEYS = Object.entries({
  '': 'jars files archives serializer speculation jars.packages jars.repositories jars.excludes task.cpus default.parallelism network.timeout submit.pyFiles app.name kryoserializer.buffer.max shuffle.service.enabled',
  'executor.':
    'memory cores instances memoryOverhead memoryOverheadFactor pyspark.memory extraJavaOptions extraClassPath heartbeatInterval',
  'driver.':
    'memory cores memoryOverhead memoryOverheadFactor maxResultSize extraJavaOptions extraClassPath',
  'dynamicAllocation.':
    'enabled minExecutors maxExecutors initialExecutors executorIdleTimeout cachedExecutorIdleTimeout shuffleTracking.enabled',
  'memory.': 'fraction storageFraction offHeap.enabled offHeap.size',
  'pyspark.':
    'python driver.python virtualenv.enabled virtualenv.type virtualenv.bin.path',
  'sql.':
    'extensions catalogImplementation shuffle.partitions adaptive.enabled autoBroadcastJoinThreshold broadcastTimeout files.maxPartitionBytes session.timeZone sources.partitionOverwriteMode execution.arrow.pyspark.enabled',
  'yarn.': 'queue maxAppAttempts dist.archives heterogeneousExecutors.enabled'
}).flatMap(([group, names]) =>
  names.split(' ').map(name => `spark.${group}${name}`)
);

const plain = (key: string): string =>
  key.toLowerCase().replace(/^spark\.|[^a-z\d]/g, '');

/** The known key that this one differs from by case, punctuation or a slip or two. */
export function nearMiss(
  key: string,
  known: readonly string[]
): string | undefined {
  const typed = plain(key);
  if (typed.length > 60 || known.includes(key)) {
    return undefined;
  }
  const spellings = known.map(plain);
  const best = closest(typed, spellings);
  return distance(typed, best) <= (best.length < 10 ? 1 : 2)
    ? known[spellings.indexOf(best)]
    : undefined;
}
