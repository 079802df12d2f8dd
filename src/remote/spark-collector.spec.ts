import { FakeSpark } from './fixtures/fake-spark';
import { SparkApplication } from './spark-application';
import { SparkCollector } from './spark-collector';

async function follow(history: number) {
  const spark = new FakeSpark();
  spark.run(history);
  const collector = new SparkCollector(spark.get, async () => ({
    'spark.executor.cores': '4'
  }));
  const update = (containers = 2, cellEnded = false) => {
    spark.requests = [];
    return collector.update({ containers, cellEnded });
  };
  await update();
  return { spark, collector, update };
}

test('meets a long history with one list, and reads only its last cell', async () => {
  const { spark } = await follow(1200);
  expect(
    spark.requests.filter(path => /^(jobs|stages\/\d+\?)/.test(path))
  ).toEqual(['jobs', 'stages/1199?details=false']);
  expect(spark.requests).toContain('sql/1199');
  expect(spark.requests.length).toBeLessThan(15);
});

test('an update with nothing new costs two small requests', async () => {
  const { spark, update } = await follow(1000);
  await update();
  expect(spark.requests).toEqual(['jobs?status=running', 'jobs/1000']);
});

test('follows a job, and reads its finished stage once', async () => {
  const { spark, update } = await follow(40);
  const id = spark.start(7);
  expect((await update()).stages.get(id)).toMatchObject({ status: 'running' });

  spark.finish(id);
  const { jobs, stages } = await update();
  expect(jobs.at(-1)).toMatchObject({ id, group: '7', status: 'succeeded' });
  expect(stages.get(id)?.detail?.query?.scans).toMatchObject([
    { format: 'csv', extension: 'gz', files: 1 }
  ]);
  const requests = [...spark.requests];
  await update(2, true);
  expect(
    [...requests, ...spark.requests].filter(path => /^stages\/\d+\?/.test(path))
  ).toEqual([`stages/${id}?details=false`]);
});

test('reads executors only when the containers change or a cell ends', async () => {
  const { spark, update } = await follow(1);
  const reads = async (containers, cellEnded) => {
    await update(containers, cellEnded);
    return spark.requests.includes('allexecutors');
  };
  expect([
    await reads(2, false),
    await reads(3, false),
    await reads(3, false),
    await reads(3, true)
  ]).toEqual([false, true, false, true]);
});

test('finds jobs past an id that Spark never listed', async () => {
  const { spark, update } = await follow(1);
  spark.nextId += 2;
  spark.run(1);
  expect((await update(2, true)).jobs.map(job => job.id)).toEqual([0, 3]);
});

test.each([0, 5])(
  'catches up from %d jobs after more than Spark retains have passed unseen',
  async history => {
    const { spark, update } = await follow(history);
    spark.run(1100);
    expect((await update(2, true)).jobs.at(-1)?.id).toBe(spark.nextId - 1);
  }
);

test('forgets all but the last 200 jobs, and their stages', async () => {
  const { spark, update } = await follow(0);
  for (let burst = 0; burst < 2; burst++) {
    spark.run(210);
    const { jobs, stages } = await update();
    expect(jobs).toHaveLength(200);
    expect(jobs.at(-1)?.id).toBe(spark.nextId - 1);
    expect(stages.size).toBe(200);
  }
});

test.each([/^jobs\/2/, /^stages\/1\?/, /taskSummary/, /^sql\//, /executors/])(
  'loses nothing when %s fails once',
  async path => {
    const { spark, update } = await follow(1);
    spark.run(2);
    spark.failOn = path;
    await expect(update(3)).rejects.toThrow('Spark');
    const { stages } = await update(3);
    expect(
      [1, 2].map(id => stages.get(id)?.detail?.query?.scans.length)
    ).toEqual([1, 1]);
    expect(spark.requests).toContain('allexecutors');
  }
);

test('names a reply of another shape', async () => {
  const collector = new SparkCollector(
    async () => '<html>Sign in</html>',
    async () => ({})
  );
  await expect(
    collector.update({ containers: 1, cellEnded: false })
  ).rejects.toMatchObject({ problem: { kind: 'garbled' } });
});

describe('advice on a cell', () => {
  async function application() {
    const { spark, collector } = await follow(0);
    const app = new SparkApplication({
      collector,
      containers: async () => 2,
      cluster: async () => undefined
    });
    const advisedCells = async (runs, now) =>
      (await app.update(runs, now)).advice.map(({ cellId }) => cellId);
    return { spark, app, advisedCells };
  }
  const ran = (cellId, id) => ({
    cellId,
    statementIds: [id],
    progress: 1,
    endedAt: 1000
  });

  test("waits for Spark to report the job's end", async () => {
    const { spark, app, advisedCells } = await application();
    const runs = [ran('a', 0)];
    const job = spark.start(0);
    expect(await advisedCells(runs, 1100)).toEqual([]);
    expect(app.owesAdvice(runs)).toBe(true);
    spark.finish(job);
    expect(await advisedCells(runs, 2100)).toEqual(['a']);
    expect(app.owesAdvice(runs)).toBe(false);
  });

  test('does not wait for a job that runs on in the background', async () => {
    const { spark, app, advisedCells } = await application();
    spark.start(0);
    await advisedCells([ran('a', 0)], 9000);
    expect(app.owesAdvice([ran('a', 0)])).toBe(false);
  });

  test('outlasts other cells, and goes when the cell runs well', async () => {
    const { spark, advisedCells } = await application();
    spark.run(1);
    const runs = [ran('slow', 0), ran('other', 1)];
    expect(await advisedCells(runs, 2000)).toEqual(['slow']);
    expect(await advisedCells([...runs, ran('slow', 2)], 3000)).toEqual([]);
  });
});
