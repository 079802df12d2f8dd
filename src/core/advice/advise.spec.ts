// The planted faults themselves are in remote/spark-advice.spec.ts, on Spark's own replies.
import { plan } from '../sizing/plan';
import { requestFrom } from '../sizing/request';
import { adviseOnCell, adviseOnIdling, choose } from './advise';
import { CLUSTER, executor, query, snapshotOf, stage } from './fixtures/work';
import { MIB } from './wording';

function advise(...args: Parameters<typeof snapshotOf>) {
  const snapshot = snapshotOf(...args);
  return adviseOnCell(snapshot, snapshot.jobs, CLUSTER);
}
const rules = advice => advice.map(({ rule }) => rule);
const reading = (format, files, bytes, more = {}) => ({
  inputBytes: bytes,
  query: query({ scans: [{ format, extension: '', files, bytes }], ...more })
});
const PARQUET = reading('parquet', 1, 100 * MIB);
const lost = reason => [executor({ removed: { at: 2000, reason } })];

describe('nothing is said of', () => {
  test('quick work', () => {
    expect(advise([stage(1, 3, PARQUET)])).toEqual([]);
  });

  test('a small part of a long cell', () => {
    const rest = stage(40, 600, { id: 1, startedAt: 31_000 });
    expect(advise([stage(1, 30, PARQUET), rest])).toEqual([]);
  });

  test('a narrow stage beside others that fill the cores', () => {
    const beside = stage(40, 60, { id: 1 });
    expect(advise([stage(1, 60, PARQUET), beside])).toEqual([]);
  });

  test('show(), or the inference of a schema', () => {
    const shown = reading('csv', 1, MIB, { limited: true });
    expect(advise([stage(1, 60, shown)])).toEqual([]);
    const inferring = { name: 'csv at <stdin>:1', inputBytes: MIB };
    expect(advise([stage(1, 60, inferring)])).toEqual([]);
  });

  test('a read that the code already repartitions', () => {
    const shuffles = [{ partitions: 80, fromSettings: false }];
    const small = reading('parquet', 1, MIB, { shuffles });
    expect(advise([stage(1, 60, small)])).toEqual([]);
    const gzip = reading('csv', 1, 50 * MIB, { shuffles });
    expect(advise([stage(1, 60, gzip)])[0].remedy).toEqual({
      code: '.repartition(80).write.parquet(path)'
    });
  });

  test('executors that dynamic allocation or YARN took back', () => {
    expect(advise([stage(40, 9)], {}, lost('killed by driver'))).toEqual([]);
    expect(advise([stage(40, 9)], {}, lost('was preempted'))).toEqual([]);
  });

  test.each([500, 11_000])('an executor lost outside the cell, at %i', at => {
    const executors = [
      executor({ removed: { at, reason: 'Exit status: 52' } })
    ];
    expect(advise([stage(40, 9)], {}, executors)).toEqual([]);
  });
});

describe('too few partitions', () => {
  test('counts the cores that dynamic allocation could get', () => {
    expect(advise([stage(3, 60, PARQUET)])[0].message).toContain(
      '3 tasks in 1 min, with 40 cores'
    );
  });

  test('does not offer smaller splits of one Parquet file', () => {
    expect(advise([stage(1, 60, PARQUET)])[0].remedy).toEqual({
      code: '.repartition(80)'
    });
  });

  test('knows gzip in a folder by its size, and a slow read by its rate', () => {
    const folder = reading('csv', 2, 900 * MIB);
    expect(advise([stage(2, 60, folder)])).toMatchObject([
      {
        rule: 'unsplittable-input',
        remedy: { code: '.repartition(80).write.parquet(path)' }
      }
    ]);
  });

  test('adds up the passes of a loop', () => {
    const passes = [0, 1, 2].map(id =>
      stage(1, 2, { ...PARQUET, id, startedAt: 1000 + 2000 * id })
    );
    expect(rules(advise(passes))).toEqual(['few-partitions']);
  });

  test('blames an unset parallelism that was taken with no executors', () => {
    const late = [executor({ addedAt: 5000 })];
    expect(advise([stage(2, 60)], {}, late)[0].remedy).toMatchObject({
      restart: { 'spark.default.parallelism': 80 }
    });
  });

  test('sets initialPartitionNum too, where it would win', () => {
    const key = 'spark.sql.adaptive.coalescePartitions.initialPartitionNum';
    const shuffled = stage(4, 60, {
      shuffleReadBytes: 400 * MIB,
      query: query({ shuffles: [{ partitions: 4, fromSettings: true }] })
    });
    expect(advise([shuffled], { [key]: '4' })[0].remedy).toMatchObject({
      set: { [key]: 80 }
    });
  });
});

test('a cap is raised only as far as a plan can go beside others', () => {
  const others = { memory: 3072, cores: 1 };
  const shared = {
    ...CLUSTER,
    nodes: CLUSTER.nodes.map(node => ({ ...node, others }))
  };
  const capped = { 'spark.dynamicAllocation.maxExecutors': '2' };
  const snapshot = snapshotOf([{ ...stage(400, 2), seconds: 100 }], capped);
  const [{ remedy }] = adviseOnCell(snapshot, snapshot.jobs, shared);
  expect(plan(shared, requestFrom(remedy!['restart']))).toMatchObject({
    executors: 7
  });
});

test('a hot key is found even when the other rows were merged into its task', () => {
  const join = (bytes: number) =>
    advise([
      stage(1, 60, {
        shuffleReadBytes: bytes,
        query: query({ mergedTo: [1], splittableJoin: true })
      })
    ]);
  const remedy = { set: { 'spark.sql.adaptive.skewJoin.enabled': true } };
  expect(join(9 * MIB)).toMatchObject([{ rule: 'skew', remedy }]);
  expect(join(MIB)).toMatchObject([{ rule: 'few-shuffle-partitions', remedy }]);
});

describe('memory', () => {
  const pins = (reason, conf) => {
    const [{ remedy }] = advise([stage(40, 9)], conf, lost(reason));
    return requestFrom(remedy!['restart']).pins;
  };
  const WHOLE_NODE = { 'spark.executor.memory': '11000m' };

  test('halves the cores where the heap cannot double', () => {
    expect(pins('Exit status: 52', WHOLE_NODE)).toMatchObject({
      executorCores: 2,
      executorMemory: 11000
    });
  });

  test('takes overhead from the heap where the container cannot grow', () => {
    const reason = 'killed by YARN for exceeding physical memory limits';
    expect(pins(reason, WHOLE_NODE)).toMatchObject({
      memoryOverhead: 2200,
      executorMemory: 12288 - 2200
    });
  });

  test('advises writing out a result that no driver should hold', () => {
    const failure =
      'Total size of serialized results of 4 tasks (1.1 GiB) is bigger than spark.driver.maxResultSize (1024.0 MiB)';
    const failed = stage(400, 9, { failure, detail: undefined });
    expect(advise([failed])[0].remedy).toEqual({
      code: '.write.parquet(path)'
    });
  });
});

describe('idle executors', () => {
  const idling = (seconds, conf, held = {}) =>
    adviseOnIdling(snapshotOf([], conf, [executor(held), executor()]), seconds);

  test('are mentioned after five timeouts', () => {
    expect(idling(299, {}, { cachedBlocks: 1 })).toEqual([]);
    expect(rules(idling(300, {}, { cachedBlocks: 1 }))).toEqual([
      'idle-executors'
    ]);
  });

  test('hold shuffle files only where there is no shuffle service', () => {
    const wrote = { shuffleWriteBytes: 1 };
    expect(idling(300, {}, wrote)).toEqual([]);
    const tracked = { 'spark.shuffle.service.enabled': 'false' };
    expect(idling(300, tracked, wrote)[0].message).toContain('shuffle files');
  });

  test('of a fixed number are offered dynamic allocation', () => {
    const [{ remedy }] = idling(300, {
      'spark.dynamicAllocation.enabled': 'false'
    });
    expect(requestFrom(remedy!['restart']).fixed).toBe(false);
  });
});

test('three are chosen, worst first, less the muted', () => {
  const all = (
    [
      ['idle', 'info', 1e9],
      ['small', 'warning', 5],
      ['large', 'warning', 50],
      ['crash', 'error', 1]
    ] as const
  ).map(([rule, severity, saves]) => ({ rule, severity, saves, message: '' }));
  expect(rules(choose(all))).toEqual(['crash', 'large', 'small']);
  expect(rules(choose(all, ['large']))).toEqual(['crash', 'small', 'idle']);
});
