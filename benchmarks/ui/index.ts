import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';

import type { Page } from '@playwright/test';

import { main } from '../../sandbox/main';
import { type Sandbox, withLab } from '../../ui-tests/support/bench';
import { type Lab, openSidebar } from '../../ui-tests/support/lab';
import { FaultyProxy } from '../../ui-tests/support/proxy';
import { setSetting } from '../../ui-tests/support/session';
import { median, rounded } from '../support/figures';
import { notebookText } from '../support/notebook';
import { actionsIn } from './actions';
import { manyNodes, manySessions } from './large-cluster';
import {
  liveNotebooks,
  OUR_SCRIPTS,
  profiler,
  timed,
  type Timing
} from './profile';

type Bench = Sandbox & { lab: Lab; page: Page };

const STATIC = 'dist/labextension/static';
const CASES = {
  small: { cells: 12, nodes: 3, notebooks: 1, logMb: 0 },
  large: { cells: 2000, nodes: 1000, notebooks: 20, logMb: 50 }
};
const kb = (files: Buffer[]) => rounded(Buffer.concat(files).length / 1000);
const script = (name: string) => readFileSync(join(STATIC, name));
const closeAll = (page: Page) =>
  page.evaluate(() =>
    [...window.jupyterapp.shell.widgets('main')].forEach(widget =>
      widget.dispose()
    )
  );

/** With only a plain Python notebook open, and the sidebar showing. */
async function withoutSpark({ lab, page }: Bench) {
  let idleRequests = 0;
  const count = (text: unknown) =>
    (idleRequests += Number(/emr.spark/.test(`${text}`)));
  page.on('websocket', socket =>
    socket.on('framesent', ({ payload }) => count(payload))
  );
  const onRequest = (request: { url(): string }) => count(request.url());
  page.on('request', onRequest);
  const notebook = await lab.openNotebook(
    page,
    ['import time; time.sleep(10)'],
    { kernel: 'python3' }
  );
  await openSidebar(page);
  await notebook.run(0);
  const loaded = await page.evaluate(() =>
    performance.getEntriesByType('resource').map(({ name }) => name)
  );
  const ours = loaded.filter(url => url.includes(OUR_SCRIPTS));
  const startupKb = kb(
    ours.map(url => script(new URL(url).pathname.split('/').at(-1)!))
  );
  await closeAll(page);
  return { startupKb, idleRequests };
}

async function inBrowser(
  { lab, page, cluster, yarn }: Bench,
  size: keyof typeof CASES
) {
  const { cells, notebooks, logMb } = CASES[size];
  const proxies = [cluster.livyUrl, cluster.yarnUrl].map(
    url => new FaultyProxy(url)
  );
  const [livy, manager] = await Promise.all(
    proxies.map(proxy => proxy.start())
  );
  if (size === 'large') {
    livy.meddle = manySessions;
    manager.meddle = manyNodes;
  }
  await setSetting(page, 'host', 'yarnUrl', manager.url);
  const options = { livy: { url: livy.url }, shared: true };
  const writeLog = `for _ in range(${logMb}): sc._jvm.System.err.print(("x" * 99 + "\\n") * 10000)`;
  const first = await lab.openNotebook(
    page,
    [`${writeLog}\nspark.range(9).count()\nprint(sc.applicationId)`],
    options
  );
  const [appId] = (await first.run(0)).match(/application_\w+$/)!;
  await closeAll(page);
  for (let opened = 1; opened < notebooks; opened++) {
    await lab.openNotebook(page, ['1'], options);
  }
  await page.evaluate(() =>
    window.jupyterapp.shell.activateById('filebrowser')
  );

  const devtools = await profiler(page);
  const timings: Record<string, Timing> = {};
  timings['open the notebook'] = await timed(devtools, () =>
    lab.openNotebook(page, JSON.parse(notebookText(cells)).cells, options)
  );
  for (const [name, act] of actionsIn(page)) {
    timings[name] = await timed(devtools, act);
  }
  timings['explain a killed session'] = await timed(devtools, async () => {
    await yarn.send('PUT', `/apps/${appId}/state`, { state: 'KILLED' });
    await page.locator('[data-cause]').waitFor();
  });
  await closeAll(page);
  await lab.api.send('DELETE', `/kernels/${first.kernelId}`);
  await lab.cleanUp();
  proxies.forEach(proxy => proxy.stop());
  return timings;
}

function commandLine(
  { lab }: Bench,
  size: keyof typeof CASES
): Record<string, Timing> {
  const { cells, nodes } = CASES[size];
  const path = join(lab.jupyter.rootDir, `${size}.ipynb`);
  writeFileSync(path, notebookText(cells));
  const cluster = ['--instance-type', 'r5.4xlarge', '--nodes', `${nodes}`];
  const commands = [
    ['size', ...cluster],
    ['check', path, '--step', ...cluster],
    ['script', path],
    ['steps', path, '--script-uri', 's3://bucket/job.py']
  ];
  const once = (args: string[]) => {
    const start = performance.now();
    execFileSync(process.execPath, ['dist/emr-spark.js', ...args], {
      stdio: 'pipe'
    });
    return Math.round(performance.now() - start);
  };
  return Object.fromEntries(
    commands.map(args => [
      `emr-spark ${args[0]}`,
      { ms: median([args, args, args].map(once)), ourTaskMs: 0 }
    ])
  );
}

async function leftBehind({ lab, page }: Bench): Promise<number> {
  await setSetting(page, 'host', 'yarnUrl', '');
  const devtools = await profiler(page);
  for (let count = 0; count < 100; count++) {
    await lab.openNotebook(page, ['%%configure -f\n{}', '1'], {
      shared: true,
      metadata: { emr_spark: { version: 1, runAsStep: true } }
    });
    await page.getByText('No session yet.').waitFor();
    if (!count && !(await liveNotebooks(devtools))) {
      throw new Error('The count of live notebooks misses an open one.');
    }
    await closeAll(page);
  }
  // React keeps its previous tree until the one after it.
  await lab.openNotebook(page, ['1'], { kernel: 'python3' });
  return liveNotebooks(devtools);
}

main(() =>
  withLab(async bench => {
    const start = await withoutSpark(bench);
    const small = {
      ...(await inBrowser(bench, 'small')),
      ...commandLine(bench, 'small')
    };
    const large = {
      ...(await inBrowser(bench, 'large')),
      ...commandLine(bench, 'large')
    };
    console.table(
      Object.keys(small).map(action => ({
        action,
        smallMs: small[action].ms,
        largeMs: large[action].ms,
        smallOurTaskMs: small[action].ourTaskMs,
        largeOurTaskMs: large[action].ourTaskMs
      }))
    );
    const scripts = readdirSync(STATIC)
      .filter(name => name.endsWith('.js'))
      .map(script);
    const timings = [small, large].flatMap(Object.values);
    console.log(
      JSON.stringify({
        ...start,
        totalKb: kb(scripts),
        gzippedKb: kb(scripts.map(text => gzipSync(text))),
        longestTaskMs: Math.max(...timings.map(({ ourTaskMs }) => ourTaskMs)),
        leftBehind: await leftBehind(bench)
      })
    );
  })
);
