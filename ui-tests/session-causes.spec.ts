import { expect, test } from './support';
import { FaultyProxy, passOn } from './support/proxy';
import { openSession, toast } from './support/session';

const SMALL = { driverMemory: '1000M', executorMemory: '1000M' };
const NO_EXECUTORS = {
  'spark.dynamicAllocation.initialExecutors': '0',
  'spark.dynamicAllocation.maxExecutors': '1'
};
const configure = (request: object, conf = {}) =>
  `%%configure -f\n${JSON.stringify({ ...SMALL, ...request, conf: { ...NO_EXECUTORS, ...conf } })}`;

async function expectCause(page, cause: string, text: string | RegExp) {
  const diagnosis = (await openSession(page)).locator('[data-cause]');
  await expect(diagnosis).toHaveAttribute('data-cause', cause, {
    timeout: 120_000
  });
  await expect(diagnosis).toContainText(text, { timeout: 120_000 });
}

const startAgain = async page => {
  const panel = await openSession(page);
  await panel.getByRole('button', { name: 'Start a new session' }).click();
  await expect(panel.getByRole('status')).toContainText('idle', {
    timeout: 180_000
  });
};

test.describe.configure({ timeout: 600_000 });

test('explains settings that cannot start, and recovers from the latched error @slow', async ({
  page,
  openNotebook
}) => {
  const failures: [string, string, string][] = [
    [configure({ 'spark.x': 1 }), 'rejected', 'Unrecognized field'],
    [configure({ executorMemory: '20G' }), 'container-too-large', '20480'],
    [configure({ queue: 'nope' }), 'unknown-queue', 'nope']
  ];
  const notebook = await openNotebook([
    'print(6 * 7)',
    configure({}),
    ...failures.map(([cell]) => cell)
  ]);
  const panel = await openSession(page);
  await expect(panel).toContainText('No session yet.');
  for (const [index, [, cause, evidence]] of failures.entries()) {
    await notebook.run(index + 2);
    await (index
      ? panel.getByRole('button', { name: 'Start a new session' }).click()
      : notebook.run(0));
    await expectCause(page, cause, evidence);
  }
  await notebook.run(1);
  expect(await notebook.run(0)).toContain('fatal error');
  await startAgain(page);
  expect(await notebook.run(0)).toBe('42');
});

test('explains a refusal, and sparkmagic giving up @slow', async ({
  page,
  openNotebook,
  cluster
}) => {
  const proxy = await new FaultyProxy(cluster.livyUrl).start();
  const notebook = await openNotebook(['1'], {
    livy: { url: proxy.url },
    sparkmagic: { livy_session_startup_timeout_seconds: 1 }
  });
  const panel = await openSession(page);
  const retry = panel.getByRole('button', { name: 'Start a new session' });
  await expect(panel).toContainText('No session yet.');
  proxy.meddle = () => ({ status: 401, body: '' });
  await notebook.run(0);
  await expectCause(page, 'unauthorized', 'credentials');
  proxy.meddle = () => ({ status: 403, body: '' });
  await retry.click();
  await expectCause(page, 'forbidden', 'access list');
  proxy.meddle = passOn;
  await retry.click();
  await expectCause(page, 'gave-up', 'gave up after 1 s');
  proxy.stop();
});

test('explains a missing jar and a missing package @slow', async ({
  page,
  openNotebook,
  startLivy,
  lab
}) => {
  const livy = await startLivy({ 'livy.file.local-dir-whitelist': '/' });
  // Ivy is given one empty folder to look in, so that nothing leaves the machine.
  const ivy = `${lab.jupyter.rootDir}/ivysettings.xml`;
  const notebook = await openNotebook(
    [
      '1',
      configure({ jars: ['file:///no/such.jar'] }),
      `%%local\nopen(${JSON.stringify(ivy)}, "w").write('<ivysettings><settings defaultResolver="none"/><resolvers><filesystem name="none"><artifact pattern="/no/such/[artifact].[ext]"/></filesystem></resolvers></ivysettings>')`,
      configure(
        {},
        {
          'spark.jars.packages': 'com.example:missing:1.0',
          'spark.jars.ivySettings': ivy,
          'spark.jars.ivy': `${lab.jupyter.rootDir}/ivy`
        }
      )
    ],
    { livy }
  );
  const panel = await openSession(page);
  await expect(panel).toContainText('No session yet.');
  await notebook.run(1);
  await notebook.run(0);
  await expectCause(page, 'file-not-found', 'such.jar');
  await notebook.run(2);
  await notebook.run(3);
  await panel.getByRole('button', { name: 'Start a new session' }).click();
  await expectCause(page, 'package-not-found', 'com.example#missing');
});

test('explains a wait for YARN, also after sparkmagic gives up @slow', async ({
  page,
  openNotebook,
  livy,
  yarn
}) => {
  const neighbour = await livy.startSession({ conf: NO_EXECUTORS });
  const waits: [object, string, string][] = [
    [{ 'maximum-am-resource-percent': 0.05 }, '1000M', 'queue-am-limit'],
    [{ 'root.default.user-limit-factor': 0.1 }, '1000M', 'user-am-limit'],
    [{ 'maximum-am-resource-percent': 1 }, '10G', 'no-room']
  ];
  for (const [scheduler, driverMemory, cause] of waits) {
    await yarn.setScheduler({ ...scheduler });
    if (cause === 'no-room') {
      const held = (await yarn.app(neighbour.appId)).amHostHttpAddress;
      const { node } = (await yarn.get('/nodes')).nodes;
      const hosts = node.map(({ nodeHTTPAddress }) => nodeHTTPAddress).sort();
      for (const [index, host] of hosts.entries()) {
        if (host !== held) {
          await yarn.resizeNode(index, { memory: 8192, vCores: 4 });
        }
      }
    }
    const notebook = await openNotebook([configure({ driverMemory }), '1'], {
      sparkmagic: { livy_session_startup_timeout_seconds: 30 }
    });
    const panel = await openSession(page);
    await expect(panel).toContainText('No session yet.');
    await notebook.run(0);
    await notebook.start(1);
    await expectCause(page, cause, 'Stop a session');
    await expect(panel.getByRole('status')).toContainText('starting');
    await panel.getByText(/Other sessions/).click();
    const row = panel
      .getByRole('listitem')
      .filter({ hasText: `Session ${neighbour.id} ` });
    await expect(row).toContainText('1.4 GiB');
    await expect(row.getByRole('button')).toHaveCount(0);
    await expectCause(page, cause, 'sparkmagic gave up after 30 s');
  }
});

test('explains how a driver died @slow', async ({
  page,
  openNotebook,
  yarn
}) => {
  const notebook = await openNotebook([
    // EMR's spark-defaults.conf ends a driver that runs out of heap in this way.
    configure(
      {},
      { 'spark.driver.extraJavaOptions': "-XX:OnOutOfMemoryError='kill -9 %p'" }
    ),
    'print(sc.applicationId)',
    'held = [sc._jvm.java.nio.ByteBuffer.allocate(2**27) for _ in range(20)]',
    'import time; held = b"x" * 2**31; time.sleep(60)'
  ]);
  await expect(await openSession(page)).toContainText('No session yet.');
  const appId = async () =>
    (await notebook.run(1)).match(/application_\w+$/)![0];
  await notebook.run(0);

  await yarn.send('PUT', `/apps/${await appId()}/state`, { state: 'KILLED' });
  await expectCause(page, 'killed', 'killed by');
  await expect(toast(page, 'The YARN application was killed')).toBeVisible();

  await startAgain(page);
  await notebook.start(2);
  await expectCause(page, 'driver-heap', 'Java heap space');

  await startAgain(page);
  await notebook.start(3);
  await expectCause(page, 'container-memory', 'memory limit');

  await startAgain(page);
  const { amHostHttpAddress } = await yarn.app(await appId());
  const hosts = (await yarn.get('/nodes')).nodes.node
    .map(node => node.nodeHTTPAddress)
    .sort();
  await yarn.stopNode(hosts.indexOf(amHostHttpAddress));
  await expectCause(page, 'node-lost', /lost/);
});

test("after Livy restarts, does not adopt the stranger with the session's id @slow", async ({
  page,
  openNotebook,
  startLivy
}) => {
  const livy = await startLivy();
  const notebook = await openNotebook(['print(6 * 7)'], { livy });
  const panel = await openSession(page);
  await expect(panel).toContainText('No session yet.');
  await notebook.run(0);
  await panel.getByRole('button', { name: 'Keep alive for 1 h' }).click();
  await expect(panel).toContainText('Kept alive until');

  await livy.service.restart();
  await expectCause(page, 'livy-restarted', 'Livy was restarted');
  const stranger = await livy.api.startSession({ conf: NO_EXECUTORS });
  expect(stranger.id).toBe(0);
  await expect(panel).toContainText("Session 0 is now someone else's");
  expect(await notebook.run(0)).toContain('404');

  await startAgain(page);
  await expect(panel.getByRole('status')).toHaveText('Session 1 idle');
  const { statements } = await livy.api.get('/sessions/0/statements');
  expect(statements).toEqual([]);
  await livy.api.cleanUp();
});

test('follows several sessions in plain IPython, and stops only its own @slow', async ({
  page,
  gate,
  openNotebook,
  livy,
  cluster
}) => {
  const add = name =>
    `%spark add -s ${name} -l python -u ${cluster.livyUrl} -t None`;
  const notebook = await openNotebook(
    [
      '%load_ext sparkmagic.magics',
      add('etl'),
      add('adhoc'),
      `%%spark -s etl\n${gate.wait}`
    ],
    { kernel: 'python3', path: 'plain.ipynb' }
  );
  const panel = await openSession(page);
  await expect(panel).toContainText('sparkmagic is not loaded');
  for (const index of [0, 1, 2]) {
    await notebook.run(index);
  }
  const shownId = async () =>
    Number((await panel.getByRole('status').innerText()).match(/\d+/)![0]);
  const listed = async () =>
    (await livy.get('/sessions')).sessions.map(({ id }) => id);
  const etl = await shownId();
  await notebook.start(3);
  await panel.getByLabel('Stop when this run finishes').click();
  await expect(panel.getByLabel('Stop when this run finishes')).toBeChecked();
  gate.open();
  await panel.getByRole('combobox').selectOption('adhoc');
  await expect(panel.getByRole('status')).toHaveText(
    new RegExp(`Session (?!${etl} )\\d+ idle`)
  );
  const adhoc = await shownId();
  await expect.poll(listed).not.toContain(etl);
  expect(await notebook.output(3)).toBe('');

  await page.evaluate(() => window.jupyterapp.shell.currentWidget!.dispose());
  await openNotebook(['1']);
  await panel.getByText(/Other sessions/).click();
  await panel
    .getByRole('listitem')
    .filter({ hasText: 'Yours, from plain.ipynb' })
    .getByRole('button')
    .click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText(
    `Stop session ${adhoc}, started by plain.ipynb?`
  );
  await dialog.getByRole('button', { name: 'Stop session' }).click();
  await expect.poll(listed).not.toContain(adhoc);
});

test('follows a new configuration, Stop session and a kernel restart @slow', async ({
  page,
  openNotebook,
  livy
}) => {
  const notebook = await openNotebook([
    '1',
    configure({ driverMemory: '1100M' })
  ]);
  const panel = await openSession(page);
  await expect(panel).toContainText('No session yet.');
  await notebook.run(0);
  await notebook.run(1);
  await panel.getByText('Settings in force').click();
  await expect(panel).toContainText(/Driver memory\s*1100M Spark/);
  const id = (await panel.getByRole('status').innerText()).match(/\d+/)![0];

  await panel.getByRole('button', { name: 'Stop session' }).click();
  await page
    .getByRole('dialog')
    .getByRole('button', { name: 'Stop session' })
    .click();
  await expect(panel.getByRole('status')).toHaveText(`Session ${id} stopped`);
  await expect(livy.get(`/sessions/${id}`)).rejects.toThrow('404');
  await expect(toast(page, /./)).toHaveCount(0);

  await page.evaluate(() =>
    window.jupyterapp.shell.currentWidget!['sessionContext'].restartKernel()
  );
  await expect(panel).toContainText('No session yet.');
});
