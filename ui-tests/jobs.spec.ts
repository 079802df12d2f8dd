import { expect, expectAccessible, openSidebar, test } from './support';
import { FaultyProxy, passOn } from './support/proxy';
import { setSetting, toast } from './support/session';

// Adaptive execution merges this small shuffle into one task, and each row waits.
const slowCell = gate => `import time
from pyspark.sql import functions as F
@F.udf("int")
def wait(_):
    ${gate.wait}
    time.sleep(0.04)
    return 1
keys = spark.range(0, 250, 1, 2).groupBy(F.sha2(F.hex("id"), 512).alias("key")).count()
tasks = keys.select(wait("key"), F.spark_partition_id()).collect()
print(len({row[1] for row in tasks}))`;

test('goes from a slow cell to its fix', async ({
  page,
  openNotebook,
  gate
}) => {
  const notebook = await openNotebook(
    [
      // Other tests share the Livy session, and must not inherit the fix.
      'shared, spark = spark, spark.newSession()\nspark.range(1).collect()',
      slowCell(gate),
      'spark = shared'
    ],
    { shared: true }
  );
  const jobs = (await openSidebar(page)).locator('#emr-spark-jobs');
  await notebook.run(0);

  await notebook.start(1);
  // Spark may count a task as running only at its executor's next heartbeat.
  await expect(jobs).toContainText(/Cell 2 · Job \d+0\/1 tasks, 1 running/, {
    timeout: 120_000
  });
  await expect(jobs).toContainText('Limited by partitions: 1 task left');
  const stagePage = await jobs
    .getByRole('link', { name: /^Stage/ })
    .getAttribute('href');
  await expectAccessible(page, '#emr-spark-jobs');
  expect(await (await fetch(stagePage!)).text()).toContain('Details for Stage');
  gate.open();

  const finding = jobs.getByRole('listitem');
  await expect(finding).toContainText(
    /ran 1 task in .*, with 2 cores to use, because adaptive execution merged/
  );
  expect(await notebook.output(1)).toBe('1');
  await expectAccessible(page, '#emr-spark-jobs');

  await finding.getByRole('button', { name: 'Mute' }).click();
  await expect(finding).toHaveCount(0);
  await jobs.getByRole('button', { name: 'Unmute 1 kind of advice' }).click();

  await finding.getByRole('button', { name: 'Insert the fix' }).click();
  const [, fix, slow] = await notebook.cells();
  expect(fix.source).toContain('spark.conf.set("spark.sql.adaptive');
  expect(fix.execution_count).toBeNull();
  expect(slow.source).toBe(slowCell(gate));

  await notebook.run(1);
  expect(Number(await notebook.run(2))).toBeGreaterThanOrEqual(4);
  await expect(finding.filter({ hasText: 'merged' })).toHaveCount(0);
  await notebook.run(3);
});

test("falls back to Livy's progress, and polls only when needed", async ({
  page,
  cluster,
  openNotebook,
  gate
}) => {
  const yarn = await new FaultyProxy(cluster.yarnUrl).start();
  yarn.meddle = exchange =>
    exchange.request.url!.startsWith('/proxy/')
      ? { status: 502, body: '' }
      : exchange.forward();
  try {
    await setSetting(page, 'host', 'yarnUrl', yarn.url);
    const notebook = await openNotebook(
      [
        `def hold(is_last):
    if is_last:
        ${gate.wait}
sc.parallelize([False, True], 2).foreach(hold)`,
        '%%local\nimport time\ntime.sleep(7)'
      ],
      { shared: true }
    );
    const jobs = (await openSidebar(page)).locator('#emr-spark-jobs');

    await notebook.start(0);
    await expect(jobs).toContainText('Cell 1 is running: 50% by Livy', {
      timeout: 120_000
    });
    await expect(jobs).toContainText('502');

    yarn.meddle = passOn;
    gate.open();
    await expect(jobs).toContainText(/Cell 1 ran 1 job in \d+ s/, {
      timeout: 60_000
    });
    await expect(jobs).not.toContainText('502');

    // The local cell outlasts the idle interval, with the section closed.
    await page.sidebar.close('left');
    const closedAt = Date.now() + 1500;
    await notebook.run(1);
    expect(
      yarn.requests.filter(
        ({ path, at }) => at > closedAt && path.includes('/jobs')
      )
    ).toEqual([]);
  } finally {
    yarn.stop();
  }
});

test('announces advice that is out of sight, and copies or replans its fix @slow', async ({
  page,
  context,
  openNotebook
}) => {
  await context.grantPermissions(['clipboard-read']);
  const notebook = await openNotebook([
    '%%configure -f\n{"executorCores": 2, "executorMemory": "1G", "conf": {"spark.dynamicAllocation.maxExecutors": "1", "spark.driver.maxResultSize": "4m"}}',
    `import os, time
from pyspark.sql import functions as F
wait = F.udf(lambda _: time.sleep(0.05) or 1, "int")
_ = spark.range(0, 250, 1, 4).select(wait("id")).coalesce(1).collect()`,
    'print(len(sc.parallelize([2**20] * 8, 8).map(os.urandom).collect()))'
  ]);
  const jobs = page.locator('#emr-spark-jobs');
  await notebook.run(0);
  await notebook.run(1);
  await toast(page, 'There is advice').getByText('Show').click();
  await jobs.getByRole('button', { name: 'Copy the code' }).click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    '.repartition(1)'
  );

  expect(await notebook.run(2)).toContain('maxResultSize');
  await expect(jobs.getByRole('listitem').first()).toContainText(
    'restarts the session'
  );
  const fixing = page.evaluate(() =>
    window.jupyterapp.commands.execute('emr-spark:fix-advice')
  );
  await page.getByRole('button', { name: 'Update cell' }).click();
  await fixing;
  await notebook.run(0);
  await notebook.run(1);
  expect(await notebook.run(2)).toBe('8');
});
