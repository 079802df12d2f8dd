import { expect, expectAccessible, test } from './support';
import { waitForLab } from './support/lab';
import { OpenNotebook } from './support/notebook';
import { openSession, toast } from './support/session';

const LIMIT_SECONDS = 30;
const LONG_CELL = `import time; time.sleep(${3 * LIMIT_SECONDS}); print("finished")`;

// Livy sweeps once a minute, so one run covers all that needs a timeout.
test('guards a long cell with the page closed; warns of, explains and recovers an idle session', async ({
  page,
  lab,
  openNotebook,
  startLivy
}) => {
  test.setTimeout(480_000);
  const livy = await startLivy({
    'livy.server.session.timeout': `${LIMIT_SECONDS}s`,
    'livy.server.csrf-protection.enabled': true
  });
  const options = {
    livy,
    sparkmagic: { custom_headers: { 'X-Requested-By': 'sparkmagic' } }
  };
  const { api } = livy;
  // Starting can take longer than the limit.
  const touchAll = async () => {
    const { sessions } = await api.get('/sessions');
    for (const { id } of sessions) {
      await api.send('POST', `/sessions/${id}/connect`);
    }
    return sessions.map(({ state }) => state);
  };
  const isListed = async id =>
    (await api.get('/sessions')).sessions.some(session => session.id === id);

  const control = await api.createSession();
  const guarded = await openNotebook(['1', LONG_CELL], options);
  const panel = await openSession(page);
  await expect(panel).toContainText('No session yet.');
  await guarded.start(0);
  await expect(panel.getByRole('status')).toContainText('Session 1');
  const idle = await openNotebook(['print(6 * 7)'], {
    ...options,
    path: 'idle.ipynb'
  });
  await expect(panel).toContainText('No session yet.');
  await idle.start(0);
  await expect
    .poll(async () => [await touchAll(), await idle.output(0)], {
      timeout: 240_000
    })
    .toEqual([['idle', 'idle', 'idle'], expect.stringContaining('42')]);

  await touchAll();
  await api.send('POST', `/sessions/${control}/statements`, {
    code: LONG_CELL
  });
  await guarded.start(1);
  await idle.activate();

  await test.step('the idle session is warned about', async () => {
    const warning = toast(page, 'idle.ipynb: Livy deletes the idle session');
    await expect(warning).toBeVisible();
    await warning.getByRole('button', { name: 'Keep alive' }).click();
    await expect(panel.getByRole('timer')).toHaveText(/^2\d s left$/);
    await expect(warning).toBeHidden();
  });

  await test.step('only the guarded session outlives the limit', async () => {
    await page.close();
    const { statements } = await api.until(
      '/sessions/1/statements',
      reply => reply.statements.at(-1).output?.data['text/plain'] === 'finished'
    );
    const { started, completed } = statements.at(-1);
    expect(completed - started).toBeGreaterThanOrEqual(3000 * LIMIT_SECONDS);
    await expect.poll(() => isListed(control)).toBe(false);
    await expect.poll(() => isListed(2), { timeout: 60_000 }).toBe(false);
  });

  await test.step('the idle one is explained and recovered', async () => {
    const later = await page.context().newPage();
    await later.goto(`${lab.jupyter.url}/lab`);
    await waitForLab(later);
    const notebook = new OpenNotebook(later, idle.path, idle.kernelId);
    await notebook.activate();
    const panel = await openSession(later);
    const cause = 'Livy deleted the session after its idle limit of 30 s.';
    await expect(toast(later, `idle.ipynb: ${cause}`)).toBeVisible();
    await expect(panel).toContainText(cause);
    await expectAccessible(later);

    await panel.getByRole('button', { name: 'Start a new session' }).click();
    await expect(toast(later, 'Run its earlier cells again')).toBeVisible({
      timeout: 180_000
    });
    await expect(panel.getByRole('status')).toHaveText('Session 3 idle');
    expect(await notebook.run(0)).toBe('42');
  });
});
