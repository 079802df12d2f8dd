// The three main flows in one sitting. Each Playwright project runs them on
// another host: plain, behind a gateway, old versions, or an installed wheel.
import { galata } from '@jupyterlab/galata';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import { expectCompleted, openReview, STEP_TIMEOUT } from './support/step';
import { expect, openSidebar, test } from './support';
import { waitForLab } from './support/lab';
import { openSession, toast } from './support/session';

test.use({
  autoGoto: false,
  mockSettings: {
    ...galata.DEFAULT_SETTINGS,
    // Every executor is a JVM on this machine.
    'jupyterlab-emr-spark:cluster': { share: '50%' }
  }
});

function read(folder, pattern) {
  return readdirSync(folder)
    .filter(name => pattern.test(name))
    .map(name => readFileSync(join(folder, name), 'utf8'))
    .join('');
}

test('insert a config, inspect the session, submit a step', async ({
  page,
  openNotebook,
  gate,
  startLivy,
  yarn
}, info) => {
  test.slow();
  const [byHand, byStep] = ['notebook', 'step'].map(name =>
    info.outputPath(name)
  );
  const complaints = [];
  page.on('console', message => complaints.push(message.text()));
  page.on('pageerror', error => complaints.push(error.stack));
  const livy = await startLivy({ 'livy.server.session.timeout': '40s' });
  const notebook = await openNotebook(
    [
      { source: `output = "${byHand}"`, metadata: { tags: ['parameters'] } },
      `def square(n):
    ${gate.wait}
    return (n, n * n)
squares = sc.parallelize(range(24), 24).map(square).collect()`,
      'spark.createDataFrame(squares, "n int, square int").coalesce(1).write.json(output)'
    ],
    { livy }
  );
  const toolbar = page.locator('.jp-NotebookPanel-toolbar');
  const panel = await openSession(page);
  await expect(panel).toContainText('No session yet.');

  const config = await test.step('Insert Spark config', async () => {
    await toolbar.getByText('Insert Spark config').click();
    await expect.poll(() => notebook.sources()).toHaveLength(4);
    const [{ source, execution_count }] = await notebook.cells();
    expect(source).toMatch(/^%%configure -f\n/);
    expect(execution_count).toBeNull();
    expect((await livy.api.get('/sessions')).total).toBe(0);
    return JSON.parse(source.slice(source.indexOf('\n')));
  });

  await test.step('a slip in it is marked, and mended', async () => {
    const before = await notebook.sources();
    await page.locator('.jp-Notebook .cm-content').first().click();
    await page.keyboard.press('Control+End');
    await page.keyboard.press('ArrowLeft');
    await page.keyboard.type(',');
    await page.locator('.cm-lintRange-error').hover();
    await page.locator('.cm-tooltip').getByText('Remove the comma').click();
    await expect.poll(() => notebook.sources()).toEqual(before);
  });

  await test.step('YARN grants every executor', async () => {
    await notebook.run(0);
    await notebook.run(1);
    await notebook.start(2);
    const { appId } = await livy.api.until('/sessions/0', s => s.appId);
    const cap = Number(config.conf['spark.dynamicAllocation.maxExecutors']);
    await yarn.until(
      `/apps/${appId}`,
      ({ app }) => app.runningContainers === cap + 1
    );
    await expect(panel).toContainText(appId);
    await expect(panel.getByRole('link', { name: 'Spark UI' })).toHaveAttribute(
      'href',
      (await yarn.app(appId)).trackingUrl
    );
  });

  await test.step('a reload in mid-cell loses nothing', async () => {
    await page.evaluate(() =>
      window.jupyterapp.commands.execute('docmanager:save')
    );
    await page.mainFrame().goto(page.url());
    await waitForLab(page);
    await notebook.activate();
    await openSidebar(page);
    await expect(panel.getByRole('status')).toHaveText('Session 0 busy');
    await expect(panel.getByRole('timer')).toHaveText('kept alive');
    gate.open();
    await expect(panel.getByRole('status')).toHaveText(
      'Session 0 idle',
      STEP_TIMEOUT
    );
    expect(await notebook.run(3)).toBe('');
  });

  await test.step('Keep alive answers the warning', async () => {
    const touches = () =>
      read(join(livy.nodeRoot, 'var/log/livy'), /request/).split('/connect')
        .length;
    const warning = toast(page, 'Livy deletes the idle session');
    await expect(warning).toBeVisible({ timeout: 40_000 });
    const before = touches();
    await warning.getByRole('button', { name: 'Keep alive' }).click();
    await expect.poll(touches).toBe(before + 1);
    await expect(panel.getByRole('timer')).toHaveText(/^[34]\d s left$/);
    await livy.api.send('DELETE', '/sessions/0');
  });

  await test.step('the step writes what the notebook wrote', async () => {
    await toolbar.getByRole('switch', { name: 'Run as cluster step' }).click();
    const review = await openReview(page);
    await review.getByLabel('output', { exact: true }).fill(byStep);
    await expect(
      review.getByRole('group', { name: 'Script' }).last()
    ).toContainText(byStep);
    await review.getByRole('button', { name: 'Submit step' }).click();
    await expectCompleted(page);
    expect(read(byStep, /^part-/)).toContain('{"n":23,"square":529}');
    expect(read(byStep, /^part-/)).toBe(read(byHand, /^part-/));
  });

  // Such as a warning that the host's packages are older than we require.
  expect(complaints.filter(text => /emr.spark/i.test(text))).toEqual([]);
});
