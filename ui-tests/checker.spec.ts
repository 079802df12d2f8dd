import { checkConfigure } from '../src/core/configure/check';
import { notebookOf } from '../src/core/fixtures/notebook';
import { expect, expectAccessible, openSidebar, test } from './support';

const ERROR = '.cm-lintRange-error';
const configure = (body: string) => `%%configure -f\n${body}`;

test('marks a %%configure cell as it is typed, and fixes it in one click', async ({
  page,
  openNotebook,
  livy
}) => {
  const sessions = async () =>
    (await livy.get('/sessions')).sessions.filter(
      ({ name }) => name === 'checked'
    );
  const notebook = await openNotebook([
    configure('{"name": "checked", "executorCores": 2}')
  ]);
  const marker = page.locator(ERROR);
  const source = async () => (await notebook.sources())[0];

  await page.locator('.jp-Notebook .cm-content').click();
  await page.keyboard.press('Control+End');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.type(',');
  await expect(marker).toHaveText(',');
  await marker.hover();
  await page.getByRole('button', { name: 'Remove the comma' }).click();
  await expect(marker).toHaveCount(0);
  expect(await source()).toBe(
    configure('{"name": "checked", "executorCores": 2}')
  );

  // The fix is one undo step.
  await page.locator('.jp-Notebook .cm-content').click();
  await page.keyboard.press('Control+z');
  await expect(marker).toHaveText(',');

  // Sizes are checked against the live YARN, and keys against the live Livy, with the sidebar closed.
  await page.keyboard.press('Control+a');
  await page.keyboard.insertText(
    configure('{"name": "checked", "executorMemory": "11G", "ttl": "2h"}')
  );
  await expect(marker).toHaveText(['"11G"', '"ttl"']);
  const section = (await openSidebar(page)).locator('#emr-spark-cluster');
  await expect(section).toContainText('This is Livy 0.7.1');
  await expect(section).toContainText("YARN's largest container is 12288 MiB");
  await expectAccessible(page);
  await section.getByRole('button', { name: 'Use 10348M' }).click();
  await expect(marker).toHaveText('"ttl"');
  await page.evaluate(() =>
    window.jupyterapp.commands.execute('emr-spark:fix-config')
  );
  await expect(marker).toHaveCount(0);
  expect(await source()).toBe(
    configure('{"name": "checked", "executorMemory": "10348M"}')
  );
  expect(await sessions()).toEqual([]);
});

test('marks a cell that was far off screen @slow', async ({
  page,
  openNotebook
}) => {
  const filler = Array.from({ length: 300 }, (_, index) => `x = ${index}`);
  await openNotebook([...filler, configure('{"executorCores": "4"}')]);
  const check = 'emr-spark:check-config';
  await page.waitForFunction(
    id => window.jupyterapp.commands.isEnabled(id),
    check
  );
  await page.evaluate(id => window.jupyterapp.commands.execute(id), check);
  await expect(page.locator(ERROR)).toHaveText('"4"');
  await expect(page.locator(ERROR)).toBeInViewport();
});

test('the real Livy refuses what the checker says it will @slow', async ({
  livy
}) => {
  const { version } = await livy.get('/version');
  for (const request of [
    { 'spark.jars': 'a.jar' },
    { 'livy.server.session.timeout': '5h' },
    { executormemory: '1G' },
    { executorCores: '2' },
    { executorCores: 1.5 },
    { jars: 's3://bucket/a.jar' },
    { conf: 'spark.a=b' },
    { conf: { 'spark.jars': ['a', 'b'] } },
    { name: '42' },
    { idleTimeout: '2h' }
  ]) {
    const notebook = notebookOf(configure(JSON.stringify(request)));
    const [{ severity }] = checkConfigure(notebook, { livyVersion: version });
    const outcome = await livy.createSession(request).then(
      () => 'accepted',
      () => 'error'
    );
    expect.soft(outcome, JSON.stringify(request)).toBe(severity);
  }
});
