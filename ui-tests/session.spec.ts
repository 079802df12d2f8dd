import { claimPort } from '../sandbox/service';
import { expect, expectAccessible, openSidebar, test } from './support';
import { openSession } from './support/session';

test('shows the attached session, and keeps up during a cell', async ({
  page,
  openNotebook,
  gate,
  livy,
  yarn
}) => {
  const notebook = await openNotebook(['print(sc.applicationId)', gate.wait], {
    shared: true
  });
  const panel = await openSession(page);
  const appId = (await notebook.run(0)).match(/application_\w+/)![0];
  const { sessions } = await livy.get('/sessions');
  const listed = sessions.find(session => session.appId === appId);

  await expect(panel.getByRole('status')).toHaveText(
    `Session ${listed.id} idle`
  );
  await expect(panel.getByRole('timer')).toHaveText('59 min left');
  await expect(panel).toContainText('Idle limit 1 h livy.conf');
  await expect(panel).toContainText(appId);
  await expect(panel.getByRole('link', { name: 'Spark UI' })).toHaveAttribute(
    'href',
    (await yarn.app(appId)).trackingUrl
  );
  await expect(page.locator('.jp-EmrSpark-status')).toHaveText(
    'Livy: 59 min left'
  );
  await panel.getByText('Settings in force').click();
  await expect(panel).toContainText(/Deploy mode\s*cluster Spark/);
  await panel.getByText('Log', { exact: true }).click();
  await expect(panel.getByRole('group', { name: 'Session log' })).toContainText(
    appId
  );
  await panel.getByText('Raise the idle limit').click();
  await panel.getByLabel('New limit').fill('1.5 hours');
  await expect(panel).toContainText('"livy.server.session.timeout": "90m"');
  await expectAccessible(page);

  await notebook.start(1);
  await expect(panel.getByRole('status')).toContainText('busy');
  await expect(panel.getByRole('timer')).toHaveText('kept alive');
  await expect(panel).toContainText('Until 8 h without progress');
  gate.open();
  await expect(panel.getByRole('status')).toContainText('idle');

  await panel.getByRole('button', { name: 'Keep alive for 4 h' }).click();
  await expect(panel).toContainText('Kept alive until');
  await panel.getByRole('button', { name: 'Let it lapse' }).click();
  await expect(panel.getByRole('timer')).toHaveText('59 min left');
});

test('a notebook without Spark gets no toolbar item and no probe', async ({
  page,
  openNotebook
}) => {
  const notebook = await openNotebook(
    ['import sys; print([m for m in sys.modules if "emr_spark" in m])'],
    { kernel: 'python3' }
  );
  const sidebar = await openSidebar(page);
  await expect(sidebar).toContainText('Open a notebook that uses sparkmagic');
  expect(await notebook.run(0)).toBe('[]');
  await expect(page.getByText('Insert Spark config')).toHaveCount(0);
  await expectAccessible(page);
});

test('opening the sidebar starts no session', async ({
  page,
  openNotebook
}) => {
  const notebook = await openNotebook([
    '%%local\nprint(get_ipython().magics_manager.registry["KernelMagics"].session_started)'
  ]);
  // The sections load after the notebook, and only then can take the keyboard.
  await expect(page.locator('#emr-spark-sidebar h3')).toHaveCount(4);
  const panel = await openSession(page);
  await expect(panel).toContainText('No session yet.');
  // The command also hands the keyboard over.
  await expect(page.locator('#emr-spark-sidebar h3').first()).toBeFocused();
  expect(await notebook.run(0)).toBe('False');
  await expect(panel).toContainText('No session yet.');
});

test('names a Livy that is down, and follows a restart from another page', async ({
  page,
  openNotebook,
  lab
}) => {
  const notebook = await openNotebook(['1'], {
    livy: { url: `http://127.0.0.1:${await claimPort(0)}` },
    sparkmagic: { configurable_retry_policy_max_retries: 0 }
  });
  const panel = await openSession(page);
  await expect(panel).toContainText('Livy cannot be reached from the kernel.');
  await notebook.run(0);
  await expect(panel.locator('[data-cause=unreachable]')).toBeVisible();
  await lab.api.send('POST', `/kernels/${notebook.kernelId}/restart`);
  await expect(panel).not.toContainText('did not start', { timeout: 90_000 });
  await expect(panel).toContainText('Livy cannot be reached from the kernel.');
});

test('copies a bug report that holds no secret', async ({
  page,
  openNotebook
}) => {
  const notebook = await openNotebook(['1'], {
    livy: { url: `http://127.0.0.1:${await claimPort(0)}` },
    sparkmagic: {
      configurable_retry_policy_max_retries: 0,
      custom_headers: { Authorization: 'Bearer hunter2' },
      session_configs: { conf: { 'spark.hadoop.fs.s3a.secret.key': 'hunter2' } }
    }
  });
  const panel = await openSession(page);
  await notebook.run(0);
  await expect(panel.locator('[data-cause=unreachable]')).toBeVisible();

  await page.context().grantPermissions(['clipboard-read']);
  await page.evaluate(
    () => void window.jupyterapp.commands.execute('emr-spark:copy-diagnostics')
  );
  await page.getByRole('button', { name: 'Copy: Diagnostics' }).click();
  const report = await page.evaluate(() => navigator.clipboard.readText());
  expect(JSON.parse(report).sessions).toMatchObject([
    {
      cause: 'unreachable',
      settings: [
        'kind',
        'heartbeatTimeoutInSecond',
        'spark.hadoop.fs.s3a.secret.key'
      ]
    }
  ]);
  const version = expect.stringMatching(/^\d+\.\d+\.\d+/);
  expect(JSON.parse(report)).toMatchObject({
    extension: version,
    versions: { python: version, sparkmagic: version }
  });
  expect(report).not.toContain('hunter2');
  await expectAccessible(page, '.jp-EmrSpark-dialog');
});
