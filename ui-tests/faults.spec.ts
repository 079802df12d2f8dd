import { setTimeout } from 'node:timers/promises';

import { awsEnvironment } from '../sandbox/aws';
import { expect, openSidebar, test } from './support';
import { FaultyProxy, type Meddler, passOn, rewriting } from './support/proxy';
import { setSetting } from './support/session';
import {
  latestRun,
  openReview,
  STEP_TIMEOUT,
  SWITCHED_ON
} from './support/step';

const PAGE = '<html><script>window.hacked = 1</script>Sign in</html>';
const answer =
  (status: number, body = ''): Meddler =>
  () => ({ status, body, headers: { 'Content-Type': 'text/html' } });

/** Each fault, and how it is named after the service's name. */
const FAULTS: [string, Meddler | 'refuse', string][] = [
  ['refused', 'refuse', ' cannot be reached'],
  ['a login page', answer(200, PAGE), ' answered with a web page'],
  ['401', answer(401, PAGE), ' refused to answer without a sign-in'],
  ['403', answer(403, PAGE), ' refused access'],
  ['429', answer(429), ' is limiting requests'],
  ['500', answer(500, '<b>oops'), ' answered 500'],
  [
    'cut short',
    ({ response }) => {
      response.writeHead(200, { 'Content-Length': 99 });
      response.write('{"id":', () => response.destroy());
    },
    "'s reply was cut short"
  ],
  ['hung', () => undefined, ' did not answer in time']
];
const slowly: Meddler = ({ forward }) => setTimeout(1500).then(forward);

let proxies: Record<'Livy' | 'YARN' | 'EMR', FaultyProxy>;

test.beforeEach(async ({ cluster, page }) => {
  proxies = {
    Livy: await new FaultyProxy(cluster.livyUrl).start(),
    YARN: await new FaultyProxy(cluster.yarnUrl).start(),
    EMR: await new FaultyProxy(cluster.emr.url).start()
  };
  await setSetting(page, 'host', 'yarnUrl', proxies.YARN.url);
});

test.afterEach(() => Object.values(proxies).forEach(proxy => proxy.stop()));

const behindProxies = () => ({
  livy: { url: proxies.Livy.url },
  env: awsEnvironment(proxies.EMR.url),
  // So that only the probe's requests are counted.
  sparkmagic: { livy_server_heartbeat_timeout_seconds: 0 }
});

/** `ask` stands in for the next poll, where that is a minute away. */
async function expectRecovery(section, service, faults, ask = async () => {}) {
  const proxy = proxies[service === 'Spark' ? 'YARN' : service];
  const stale = section.locator('> [data-stale=true]');
  for (const [name, fault, cause] of faults) {
    await test.step(`${service}: ${name}`, async () => {
      if (fault === 'refuse') {
        proxy.stop();
      } else {
        proxy.meddle = exchange =>
          service !== 'Spark' || exchange.request.url!.startsWith('/proxy/')
            ? fault(exchange)
            : passOn(exchange);
      }
      await ask();
      await expect(section.getByText(service + cause)).toHaveCount(1, {
        timeout: 60_000
      });
      await expect(stale).toBeVisible();
      proxy.meddle = passOn;
      await (fault === 'refuse' && proxy.start());
      await ask();
      await expect(stale).toBeHidden({ timeout: 60_000 });
    });
  }
}

test('marks the cluster stale while YARN fails, and recovers', async ({
  page,
  openNotebook
}) => {
  await openNotebook(['1'], behindProxies());
  const cluster = (await openSidebar(page)).locator('#emr-spark-cluster');
  await expect(cluster).toContainText('36 GiB YARN');
  await expectRecovery(cluster, 'YARN', [FAULTS[1]]);
  expect(await page.evaluate(() => window['hacked'])).toBeUndefined();
});

test('names each fault of Livy and YARN once, and recovers @slow', async ({
  page,
  openNotebook,
  cluster: { yarnUrl }
}) => {
  test.setTimeout(900_000);
  const cells = ['print(6 * 7)', 'import time; time.sleep(40)'];
  const notebook = await openNotebook(cells, behindProxies());
  const sidebar = await openSidebar(page);
  const session = sidebar.locator('#emr-spark-session');
  const cluster = sidebar.locator('#emr-spark-cluster');
  await expect(cluster).toContainText('36 GiB YARN');
  await notebook.run(0);
  const before = await notebook.cells();

  await Promise.all([
    expectRecovery(session, 'Livy', FAULTS),
    expectRecovery(cluster, 'YARN', FAULTS)
  ]);

  await test.step('polling backs off', async () => {
    const { requests } = proxies.Livy;
    proxies.Livy.meddle = answer(500);
    requests.length = 0;
    const looks = () =>
      requests.filter(({ path }) => /sessions\/\d+$/.test(path));
    await expect.poll(() => looks().length, { timeout: 90_000 }).toBe(5);
    const [, , , fourth, fifth] = looks();
    expect(fifth.at - fourth.at).toBeGreaterThan(9000);
  });

  await test.step('unknown fields and states, slowly, from a standby', async () => {
    proxies.YARN.meddle = ({ request }) => ({
      status: 307,
      body: 'This is standby RM.',
      headers: { Location: yarnUrl + request.url }
    });
    const novel = rewriting(/sessions\/\d+$/, reply => ({
      ...reply,
      state: '<i>pondering</i>',
      appInfo: { sparkUiUrl: 'javascript:alert(1)' },
      novel: { deep: [1] }
    }));
    proxies.Livy.meddle = exchange =>
      novel({ ...exchange, forward: async () => (await slowly(exchange))! });
    await expect(session.getByRole('status')).toContainText('<i>pondering</i>');
    await expect(session.getByRole('link', { name: 'Spark UI' })).toBeHidden();
    await expect(sidebar.locator('[data-stale=true]')).toHaveCount(0);
    proxies.Livy.meddle = passOn;
  });
  expect(await notebook.cells()).toEqual(before);

  await test.step('keep-alive goes on while YARN and EMR hang', async () => {
    proxies.YARN.meddle = proxies.EMR.meddle = () => undefined;
    proxies.Livy.requests.length = 0;
    expect(await notebook.run(1)).toBe('');
    const connects = proxies.Livy.requests.filter(({ path }) =>
      path.endsWith('/connect')
    );
    expect(connects.length).toBeGreaterThanOrEqual(2);
    proxies.YARN.meddle = proxies.EMR.meddle = passOn;
  });
});

test('names each fault of Spark and EMR once, and recovers @slow', async ({
  page,
  openNotebook
}) => {
  test.setTimeout(900_000);
  const cells = ['print(6 * 7)', 'import time; time.sleep(900)'];
  const notebook = await openNotebook(cells, {
    ...behindProxies(),
    metadata: SWITCHED_ON
  });
  await notebook.run(0);
  const review = await openReview(page);
  await review.getByRole('button', { name: 'Submit step' }).click();
  const run = await latestRun(page);
  await expect(run).toContainText('Running', STEP_TIMEOUT);
  const [jobs, step] = ['jobs', 'step'].map(id =>
    page.locator(`#emr-spark-${id}`)
  );
  await jobs.getByRole('figure').waitFor();
  const refresh = () =>
    page.evaluate(() =>
      window.jupyterapp.commands.execute('emr-spark:refresh-steps')
    );

  await Promise.all([
    // Spark is behind YARN's port, so a refusal is YARN's.
    expectRecovery(jobs, 'Spark', FAULTS.slice(1)),
    expectRecovery(step, 'EMR', FAULTS, refresh)
  ]);

  await test.step('EMR recovers with no help', async () => {
    proxies.EMR.meddle = answer(500);
    await refresh();
    await expect(step).toContainText('EMR answered 500');
    proxies.EMR.meddle = passOn;
    await expect(step).not.toContainText('EMR answered', { timeout: 120_000 });
  });
  expect(await notebook.sources()).toEqual(cells);

  await run.getByRole('button', { name: 'Cancel' }).click();
  await page.getByRole('button', { name: 'Cancel step' }).click();
  await expect(run).toContainText('YARN confirms');
});

test('shows what is left when EMR fails and YARN is gone @slow', async ({
  page,
  openNotebook
}) => {
  test.setTimeout(600_000);
  proxies.YARN.stop();
  proxies.EMR.meddle = answer(500);
  await openNotebook(['1'], behindProxies());
  const cluster = (await openSidebar(page)).locator('#emr-spark-cluster');
  await expect(cluster.getByText('YARN cannot be reached')).toHaveCount(1);
  proxies.EMR.meddle = passOn;
  await expect(cluster).toContainText(/3 nodes.*EMR API/, { timeout: 120_000 });
  await proxies.YARN.start();
  await expect(cluster).toContainText(/3 nodes[^.]*GiB YARN/, {
    timeout: 120_000
  });
});

test('recovers when the kernel is killed and when a node stops @slow', async ({
  page,
  openNotebook,
  yarn
}) => {
  const cells = ['%%local\nimport os; os.kill(os.getpid(), 9)'];
  const notebook = await openNotebook(cells, behindProxies());
  const sidebar = await openSidebar(page);
  await expect(sidebar).toContainText('3 nodes');
  await notebook.start(0);
  await page.getByRole('dialog').getByRole('button').last().click();
  await yarn.stopNode(2);
  await expect(sidebar).toContainText('2 nodes', { timeout: 90_000 });
  await expect(sidebar).toContainText('No session yet.');
  await expect(sidebar.locator('[data-stale=true]')).toHaveCount(0);
  expect(await notebook.sources()).toEqual(cells);
});
