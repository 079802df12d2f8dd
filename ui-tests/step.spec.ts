import type { NotebookPanel } from '@jupyterlab/notebook';
import type { Page } from '@playwright/test';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import {
  expectCompleted,
  latestRun,
  listSteps,
  openReview,
  STEP_TIMEOUT,
  SWITCHED_ON
} from './support/step';
import { setSetting, toast } from './support/session';
import { expect, expectAccessible, test } from './support';

function written(folder: string): string {
  const parts = readdirSync(folder).filter(name => name.startsWith('part-'));
  return parts.map(name => readFileSync(join(folder, name), 'utf8')).join('');
}

/** An example's cells, writing to `output`. */
function example(name: string, output: string): { cell_type: string }[] {
  const text = readFileSync(
    join(__dirname, `../examples/${name}.ipynb`),
    'utf8'
  );
  return JSON.parse(text.replaceAll(`/tmp/emr-spark/${name}`, output)).cells;
}

function selection(page: Page) {
  return page.evaluate(() => {
    const { content } = window.jupyterapp.shell.currentWidget as NotebookPanel;
    return {
      cell: content.activeCellIndex,
      text: String(document.getSelection())
    };
  });
}

for (const name of ['quickstart', 'sql-report', 'greetings']) {
  test(`${name} writes the same as a step as with Run All @slow`, async ({
    page,
    openNotebook,
    cluster,
    yarn
  }, info) => {
    const [byHand, byStep] = [
      info.outputPath('notebook'),
      info.outputPath('step')
    ];
    await openNotebook(example(name, byHand), {
      path: `${name}.ipynb`
    });
    await page.evaluate(() =>
      window.jupyterapp.commands.execute('notebook:run-all-cells')
    );

    await page
      .locator('.jp-NotebookPanel')
      .getByRole('switch', { name: 'Run as cluster step' })
      .click();
    const review = await openReview(page);
    await expect(review).toContainText(cluster.emr.clusterId);
    await review.getByLabel('output', { exact: true }).fill(byStep);
    await expect(
      review.getByRole('group', { name: 'Script' }).last()
    ).toContainText(byStep);
    await expectAccessible(page, '.jp-EmrSpark-dialog');
    await review.getByRole('button', { name: 'Submit step' }).dblclick();

    await expectCompleted(page);
    await expect(
      page.getByText(`The step of ${name}.ipynb has completed.`)
    ).toBeVisible();
    expect(written(byStep)).toBe(written(byHand));
    expect(written(byStep)).not.toBe('');
    await expectAccessible(page);

    await expect
      .poll(async () => (await listSteps(cluster.emr))[0].Status.State)
      .toBe('COMPLETED');
    const [step, ...others] = await listSteps(cluster.emr);
    expect(others.map(({ Name }) => Name)).not.toContain(step.Name);
    expect(step.ActionOnFailure).toBe('CONTINUE');
    expect(step.Config.Args.join(' ')).toContain('--deploy-mode cluster');
    const { apps } = await yarn.get(
      `/apps?applicationTags=${/emr-spark-\w+/.exec(step.Name)}`
    );
    expect(apps.app).toMatchObject([{ finalStatus: 'SUCCEEDED' }]);
  });
}

test('a failing step lands on its cell, after a reload and after cells have moved', async ({
  page,
  openNotebook,
  yarn
}) => {
  const notebook = await openNotebook(
    [
      'print("héllo")',
      'def price(name):\n    prices = {"tea": 3}\n    return prices[name]',
      'price("coffee")'
    ],
    { metadata: SWITCHED_ON }
  );
  const review = await openReview(page);
  await review.getByRole('button', { name: 'Submit step' }).click();
  await expect(await latestRun(page)).toContainText(/Pending|Running/);

  await page.reload();
  await notebook.activate();
  await page.evaluate(() => {
    const { model } = window.jupyterapp.shell.currentWidget as NotebookPanel;
    model!.sharedModel.insertCell(0, {
      cell_type: 'markdown',
      source: '# New'
    });
  });
  const run = await latestRun(page);
  await expect(run).toContainText("KeyError: 'coffee'", STEP_TIMEOUT);
  await run.getByRole('button', { name: 'Cell 3, line 3' }).click();
  await expect
    .poll(() => selection(page))
    .toEqual({ cell: 2, text: 'return prices[name]' });

  await run.getByRole('button', { name: 'Output' }).click();
  await expect(page.getByRole('dialog')).toContainText('héllo');
  await expectAccessible(page, '.jp-EmrSpark-dialog');
  const [id] = /application_\d+_\d+/.exec(
    await page.getByRole('dialog').innerText()
  )!;
  const { appAttempts } = await yarn.get(`/apps/${id}/appattempts`);
  expect(appAttempts.appAttempt).toHaveLength(1);
  expect(await notebook.cells()).not.toContainEqual(
    expect.objectContaining({ execution_count: 1 })
  );

  await page.keyboard.press('Escape');
  await run.getByRole('button', { name: 'Remove' }).click();
  await expect(run).toBeHidden();
  // Its Show button would keep the closed notebook in memory, and lead nowhere.
  await expect(toast(page, 'has failed')).toBeVisible();
  await page.evaluate(() => window.jupyterapp.shell.currentWidget!.dispose());
  await expect(toast(page, 'has failed')).toBeHidden();
});

test('a double click makes one step, and Cancel stops its YARN application too', async ({
  page,
  openNotebook,
  cluster,
  yarn
}) => {
  await openNotebook(['import time\ntime.sleep(600)'], {
    metadata: SWITCHED_ON
  });
  const review = await openReview(page);
  const before = (await listSteps(cluster.emr)).length;
  await review.getByRole('button', { name: 'Submit step' }).dblclick();
  const run = await latestRun(page);
  await run.getByRole('button', { name: 'Output' }).waitFor(STEP_TIMEOUT);

  await run.getByRole('button', { name: 'Cancel' }).click();
  await page.getByRole('button', { name: 'Cancel step' }).click();
  await expect(run).toContainText(
    'YARN confirms that its application has stopped.'
  );
  const [step, ...earlier] = await listSteps(cluster.emr);
  expect(earlier).toHaveLength(before);
  expect(step.Status.State).toBe('CANCELLED');
  const { apps } = await yarn.get(
    `/apps?applicationTags=${/emr-spark-\w+/.exec(step.Name)}`
  );
  expect(apps.app).toMatchObject([{ state: 'KILLED' }]);
});

test('without YARN, and across a kernel restart, a failure is read from S3 @slow', async ({
  page,
  openNotebook,
  cluster
}) => {
  // Livy answers 404 to all of YARN's paths.
  await setSetting(page, 'host', 'yarnUrl', cluster.livyUrl);
  await openNotebook(['spark.sql("SELECT nothing").show()'], {
    metadata: SWITCHED_ON
  });
  await (
    await openReview(page)
  )
    .getByRole('button', { name: 'Submit step' })
    .click();
  const run = await latestRun(page);
  await expect(run).toContainText('Pending');
  await page.evaluate(() =>
    (
      window.jupyterapp.shell.currentWidget as NotebookPanel
    ).sessionContext.restartKernel()
  );

  await expect(run).toContainText('UNRESOLVED_COLUMN', STEP_TIMEOUT);
  await expect(run).toContainText('Cell 1, line 1');
  await run.getByRole('button', { name: 'Output' }).click();
  await expect(page.getByRole('dialog')).toContainText(/Read from\s*S3/);
});

test("a step that spark-submit refuses shows spark-submit's reason @slow", async ({
  page,
  openNotebook
}) => {
  await openNotebook(
    ['%%configure -f\n{"jars": ["nosuch://a/b.jar"]}', 'print(1)'],
    { metadata: SWITCHED_ON }
  );
  await (
    await openReview(page)
  )
    .getByRole('button', { name: 'Submit step' })
    .click();
  await expect(await latestRun(page)).toContainText(
    'No FileSystem for scheme "nosuch"',
    STEP_TIMEOUT
  );
});

test('a session that leaves the step no room can be stopped from the review @slow', async ({
  page,
  openNotebook
}) => {
  const sizes = {
    driverMemory: '8g',
    executorMemory: '8g',
    numExecutors: 2,
    conf: { 'spark.dynamicAllocation.enabled': 'false' }
  };
  const notebook = await openNotebook(
    [`%%configure -f\n${JSON.stringify(sizes)}`, 'spark.range(1).count()'],
    { metadata: SWITCHED_ON }
  );
  await notebook.run(0);
  await notebook.run(1);
  const review = await openReview(page);
  await expect(review).toContainText("Beside this notebook's live session");
  await review.getByRole('button', { name: 'Stop the session…' }).click();
  await page
    .getByRole('button', { name: 'Stop session', exact: true })
    .last()
    .click();

  await expect(review).toContainText(/Catalog\s*in-memory/);
  await expect(review).not.toContainText('live session');
});
