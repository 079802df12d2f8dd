import { galata } from '@jupyterlab/galata';
import type { NotebookPanel } from '@jupyterlab/notebook';
import type { Page } from '@playwright/test';

import { expect, expectAccessible, openSidebar, test } from './support';

const LABEL = 'Insert Spark config';
const bodyOf = (cell: string) => JSON.parse(cell.slice(cell.indexOf('\n')));
const capOf = (cell: string) =>
  Number(bodyOf(cell).conf['spark.dynamicAllocation.maxExecutors']);
const sectionOf = (page: Page) => page.locator('#emr-spark-cluster');
const dialogOf = (page: Page) => page.locator('.jp-Dialog');
const clickToolbar = (page: Page) =>
  page.locator('.jp-NotebookPanel-toolbar').getByText(LABEL).click();

// The modal palette closes when any command runs, JupyterLab's own included.
test.use({
  mockSettings: {
    ...galata.DEFAULT_SETTINGS,
    '@jupyterlab/apputils-extension:palette': { modal: false }
  }
});

test('inserts a config whose every executor YARN grants', async ({
  page,
  openNotebook,
  yarn,
  livy
}) => {
  const notebook = await openNotebook([
    { cell_type: 'markdown', source: '# Report' },
    'print(sc.applicationId)',
    'sc.parallelize(range(99), 99).foreach(lambda _: __import__("time").sleep(600))'
  ]);
  const { total } = await livy.get('/sessions');
  await clickToolbar(page);
  await expect.poll(() => notebook.sources()).toHaveLength(4);
  const cell = (await notebook.cells())[1];
  expect(cell.source).toMatch(/^%%configure -f\n/);
  expect(cell.execution_count).toBeNull();
  expect(bodyOf(cell.source)).toMatchObject({
    driverMemory: '2G',
    executorMemory: expect.stringMatching(/^\d+[MG]$/),
    executorCores: expect.any(Number)
  });
  expect((await livy.get('/sessions')).total).toBeLessThanOrEqual(total);

  await notebook.run(1);
  const appId = /application_\w+/.exec(
    (await notebook.run(2)).split('\n').at(-1)!
  )![0];
  await notebook.start(3);
  await yarn.until(
    `/apps/${appId}`,
    ({ app }) => app.runningContainers === capOf(cell.source) + 1
  );
  const { nodes } = await yarn.get('/nodes?states=RUNNING');
  const free = nodes.node.map(
    (node: { availMemoryMB: number }) => node.availMemoryMB
  );
  expect(Math.max(...free)).toBeGreaterThanOrEqual(2048 + 384);

  // The session now fills the cluster, but the new cell would replace it.
  await openSidebar(page);
  await expect(
    sectionOf(page).getByRole('img', { name: /^Mine/ }).first()
  ).toBeVisible();
  await sectionOf(page).getByLabel('Share').selectOption('all');
  await expect(sectionOf(page).getByRole('status')).toContainText(
    /executors of/
  );
  await sectionOf(page).getByLabel('Preset').selectOption('python-heavy');
  await sectionOf(page).getByRole('button', { name: LABEL }).click();
  await expect(dialogOf(page)).toContainText(
    'Running it ends the live session'
  );
  await dialogOf(page).getByRole('button', { name: 'Cancel' }).click();
  expect((await notebook.sources())[1]).toBe(cell.source);
});

test('waits for a kernel that is still starting', async ({
  page,
  openNotebook
}) => {
  const notebook = await openNotebook(['spark']);
  await expect(await openSidebar(page)).toContainText('3 nodes, 12 cores');
  const inserted = await page.evaluate(async () => {
    const { shell, commands } = window.jupyterapp;
    const { sessionContext } = shell.currentWidget as NotebookPanel;
    await sessionContext.changeKernel({ name: 'pysparkkernel' });
    return commands.execute('emr-spark:insert-config');
  });
  expect(inserted).toBe(true);
  expect((await notebook.sources())[0]).toMatch(/^%%configure -f\n/);
});

test('updates a cell in place, as one undo step', async ({
  page,
  openNotebook
}) => {
  const before =
    '%%configure -f\n{\n    "jars": ["s3://bucket/a.jar"],\n    "numExecutors": 50,\n    "conf": {"spark.executor.memory": "20g"}\n}';
  const notebook = await openNotebook([before, 'spark']);
  await openSidebar(page);
  const section = sectionOf(page);
  await expect(section).toContainText('3 nodes, 12 cores');
  await section.getByText('Pin values').click();
  const driver = section.getByLabel('Driver memory');
  await driver.fill('60 GB');
  await driver.press('Enter');
  await expect(section).toContainText('A 60G driver needs 66G');
  await driver.fill('3000');
  await driver.press('Enter');
  await expect(section.getByRole('alert')).toContainText('with its unit');
  await driver.fill('3000M');
  await driver.press('Enter');
  await section.getByText('Why these numbers').click();
  await section.getByText('About this cluster').click();
  await expect(section).toContainText('DominantResourceCalculator');
  await expectAccessible(page, '#emr-spark-cluster');

  await section.getByRole('button', { name: LABEL }).click();
  await expect(
    dialogOf(page).getByRole('row', { name: /instances/ })
  ).toContainText('50removed');
  await dialogOf(page).getByRole('button', { name: 'Update cell' }).click();
  await expect.poll(async () => (await notebook.sources())[0]).not.toBe(before);
  const [after, ...rest] = await notebook.sources();
  expect(rest).toEqual(['spark']);
  expect(after).toContain('\n    "jars": ["s3://bucket/a.jar"],\n');
  expect(bodyOf(after).driverMemory).toBe('3000M');
  expect(bodyOf(after).numExecutors).toBeUndefined();

  await page.locator('.jp-Cell .cm-content').first().click();
  await page.keyboard.press('ControlOrMeta+z');
  expect((await notebook.sources())[0]).toBe(before);
});

test('carries the kernel’s settings over, but stops at a secret', async ({
  page,
  openNotebook
}) => {
  const conf = {
    'spark.jars': 's3://bucket/a.jar',
    'spark.db.password': 'hunter2'
  };
  const notebook = await openNotebook(['spark'], {
    sparkmagic: { session_configs: { proxyUser: 'analyst', conf } }
  });
  await expect(await openSidebar(page)).toContainText('No session yet.');
  await page.keyboard.press('ControlOrMeta+Shift+c');
  await page.locator('.lm-CommandPalette-input').fill(LABEL);
  await page.locator('.lm-CommandPalette-item', { hasText: LABEL }).click();
  await expect(dialogOf(page)).toContainText(
    /proxyUser, spark.db.password.*session_configs_defaults/
  );
  expect(await notebook.sources()).toEqual(['spark']);
  await dialogOf(page)
    .getByRole('button', { name: 'Go on without them' })
    .click();
  await expect.poll(() => notebook.sources()).toHaveLength(2);
  const [cell] = await notebook.sources();
  expect(cell).toContain('s3://bucket/a.jar');
  expect(cell).not.toMatch(/password|hunter2|analyst/);
});

test('plans for a cluster described by hand, in plain IPython', async ({
  page,
  openNotebook
}) => {
  const notebook = await openNotebook(['%load_ext sparkmagic.magics'], {
    kernel: 'python3'
  });
  await openSidebar(page);
  const section = sectionOf(page);
  await expect(section).toContainText(/cores|YARN/);
  if (!(await section.getByLabel('Instance type').isVisible())) {
    await section.getByText('Describe a cluster by hand').click();
  }
  await section.getByLabel('Instance type').fill('C9z.2xlarge');
  await section.getByLabel('Worker nodes').fill('1000');
  await section.getByLabel('vCPUs').fill('8');
  await section.getByLabel('YARN memory').fill('24 GiB');
  await section.getByRole('button', { name: 'Plan for this' }).click();
  await expect(section).toContainText('1000 nodes, 8000 cores');
  await section.getByLabel('Share').selectOption('part');
  await section.getByRole('slider').fill('10');
  await section.getByRole('button', { name: LABEL }).click();
  await expect.poll(() => notebook.sources()).toHaveLength(2);
  const cell = (await notebook.sources())[1];
  expect(cell).toMatch(/^%%spark config\n/);
  expect(capOf(cell) * bodyOf(cell).executorCores).toBe(800);
});
