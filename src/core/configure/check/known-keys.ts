import { closest, distance } from 'fastest-levenshtein';

import { LIST_KEYS, SPARK_KEYS } from '../request';

/** CreateInteractiveRequest. */
export const LIVY_KEYS = [
  ...SPARK_KEYS.keys(),
  ...LIST_KEYS.keys(),
  'conf',
  'kind',
  'proxyUser',
  'heartbeatTimeoutInSecond',
  'ttl',
  'idleTimeout'
];
/** The minor version of Livy 0.x that first took a key. */
export const SINCE = new Map([
  ['ttl', 8],
  ['idleTimeout', 9]
]);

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
  const meant = known[spellings.indexOf(best)];
  // Another part, as in spark.shuffle.service.db.enabled, is no slip.
  const isLonger = key.split('.').length > meant.split('.').length;
  const slips = isLonger ? 0 : best.length < 10 ? 1 : 2;
  return distance(typed, best) <= slips ? meant : undefined;
}
