// Spark's own replies for the benchmark's workloads, trimmed to the fields that are read.
import { adviseOnCell, adviseOnIdling } from '../core/advice/advise';
import { CLUSTER } from '../core/advice/fixtures/work';
import { RULES } from '../core/advice/rules';
import { plan } from '../core/sizing/plan';
import { requestFrom } from '../core/sizing/request';
import { notFound } from './fixtures/fake-spark';
import { SparkCollector } from './spark-collector';

const SQL = 'spark.sql';
const CASES: [workload: string, rule: string, remedy: object][] = [
  ['tiny-tasks', 'tiny-tasks', { set: { [`${SQL}.shuffle.partitions`]: 8 } }],
  ['small-files-rdd', 'small-files', { code: '.coalesce(8)' }],
  [
    'small-files',
    'small-files',
    { code: '.repartition(8).write.parquet(path)' }
  ],
  [
    'spill',
    'spill',
    { set: { [`${SQL}.shuffle.partitions`]: expect.any(Number) } }
  ],
  [
    'skew',
    'skew',
    { set: { [`${SQL}.adaptive.forceOptimizeSkewedJoin`]: true } }
  ],
  ['gzip', 'unsplittable-input', { code: '.repartition(8)' }],
  [
    'few-splits',
    'few-splits',
    { set: { [`${SQL}.files.minPartitionNum`]: 8 } }
  ],
  [
    'shuffle-partitions',
    'few-shuffle-partitions',
    { set: { [`${SQL}.shuffle.partitions`]: 8 } }
  ],
  [
    'merged-partitions',
    'few-shuffle-partitions',
    { set: { [`${SQL}.adaptive.coalescePartitions.minPartitionNum`]: 8 } }
  ],
  ['coalesce', 'few-partitions', { code: '.repartition(1)' }],
  [
    'result',
    'result-too-large',
    { restart: { 'spark.driver.maxResultSize': '84M' } }
  ],
  [
    'overhead',
    'overhead-exceeded',
    { restart: { executorMemory: '600M', memoryOverhead: '1792M' } }
  ],
  [
    'heap',
    'heap-exhausted',
    { restart: { executorMemory: '1200M', memoryOverhead: '768M' } }
  ],
  [
    'default-parallelism',
    'default-parallelism',
    { restart: { 'spark.default.parallelism': 8 } }
  ],
  ['max-executors', 'max-executors', { restart: { maxExecutors: 6 } }],
  ['idle-executors', 'idle-executors', { code: 'spark.catalog.clearCache()' }]
];

async function adviceOn(
  workload: string,
  run: 'fault' | 'twin',
  lacks = /^$./
) {
  const capture = await import(`./fixtures/spark/${workload}.json`);
  const get = async (path: string) => {
    const reply = capture[run][path.replace(/^sql\?.*/, 'sql')];
    if (!reply || lacks.test(path)) {
      throw notFound();
    }
    return reply;
  };
  const collector = new SparkCollector(get, async () => capture.properties);
  const snapshot = await collector.update({ containers: 2, cellEnded: true });
  expect(snapshot.jobs).not.toEqual([]);
  return workload === 'idle-executors'
    ? adviseOnIdling(snapshot, 21)
    : adviseOnCell(snapshot, snapshot.jobs, CLUSTER);
}

test.each(CASES)(
  '%s is found as %s, and its twin is left alone',
  async (workload, rule, remedy) => {
    const advice = await adviceOn(workload, 'fault');
    expect(advice).toMatchObject([{ rule, remedy }]);
    expect(await adviceOn(workload, 'twin')).toEqual([]);

    const pins = advice[0].remedy?.['restart'] ?? {};
    expect(plan(CLUSTER, requestFrom(pins))).not.toHaveProperty('refused');
  }
);

test('every rule has a captured case', () => {
  expect(new Set(CASES.map(([, rule]) => rule))).toEqual(
    new Set(RULES.map(rule => rule.id))
  );
});

test('without the SQL route, as before Spark 3.1, no setting is blamed', async () => {
  expect(await adviceOn('few-splits', 'fault', /^sql/)).toMatchObject([
    { remedy: { code: '.repartition(8)' } }
  ]);
  expect(await adviceOn('shuffle-partitions', 'fault', /^sql/)).toEqual([]);
});
