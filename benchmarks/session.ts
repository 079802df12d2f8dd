import type { NotebookPanel } from '@jupyterlab/notebook';
import type { Page } from '@playwright/test';

import { main } from '../sandbox/main';
import { withLab } from '../ui-tests/support/bench';
import { Lab, waitForLab } from '../ui-tests/support/lab';
import { type LivyApi, startLivy } from '../ui-tests/support/livy';
import { openSession } from '../ui-tests/support/session';
import { median, rounded } from './support/figures';

const SAMPLES = 9;
const RUNS = 7;
const SHORT_CELLS = Array.from({ length: 100 }, (_, n) => `x = ${n}`);
// With heartbeats on, each %%info leaves a thread behind for every listed session.
const sparkmagic = { livy_server_heartbeat_timeout_seconds: 0 };

/** Makes session 0 busy from outside, and times how soon each way of asking says so. */
async function race(page: Page, livy: LivyApi, setting: string) {
  const ours: number[] = [];
  const info: number[] = [];
  for (let sample = 0; sample < 2 * SAMPLES; sample++) {
    const usesInfo = sample % 2 === 1;
    const code = 'import time; time.sleep(1)';
    await livy.send('POST', '/sessions/0/statements', { code });
    await livy.until('/sessions/0/state', ({ state }) => state === 'busy');
    const [milliseconds, reply] = await page.evaluate(ask, usesInfo);
    if (!reply.includes('busy')) {
      throw new Error(`The reply missed the change: ${reply}`);
    }
    (usesInfo ? info : ours).push(milliseconds);
    await livy.until('/sessions/0/state', ({ state }) => state === 'idle');
    await page.evaluate(ask, false);
  }
  const [oursMs, infoMs] = [ours, info].map(median);
  const ratio = rounded(oursMs / infoMs, 2);
  return { setting, oursMs: rounded(oursMs), infoMs: rounded(infoMs), ratio };
}

async function ask(usesInfo: boolean): Promise<[number, string]> {
  const { commands, shell } = window.jupyterapp;
  const { session } = (shell.currentWidget as NotebookPanel).sessionContext;
  const start = performance.now();
  const reply = await (usesInfo
    ? new Promise<string>(resolve => {
        session!.kernel!.requestExecute({ code: '%%info' }).onIOPub = ({
          content
        }) => {
          const text = JSON.stringify(content);
          if (text.includes('<table')) {
            resolve(text);
          }
        };
      })
    : commands.execute('emr-spark:refresh-session'));
  return [performance.now() - start, reply];
}

/** The worst wait from a change in Livy to the panel, while a local cell holds the kernel. */
async function busyUpdate(page: Page, livy: LivyApi): Promise<number> {
  const waits: number[] = [];
  for (let sample = 0; sample < SAMPLES; sample++) {
    await page.getByText('Session 0 idle').waitFor();
    const code = `import time; time.sleep(${2 + sample / SAMPLES})`;
    const start = Date.now();
    await livy.send('POST', '/sessions/0/statements', { code });
    await page.waitForFunction(() =>
      document
        .querySelector('.jp-EmrSpark-state')!
        .textContent!.includes('busy')
    );
    waits.push((Date.now() - start) / 1000);
  }
  return Math.max(...waits);
}

function runAll(page: Page): Promise<number> {
  return page.evaluate(async () => {
    const start = performance.now();
    await window.jupyterapp.commands.execute('notebook:run-all-cells');
    return (performance.now() - start) / 1000;
  });
}

main(() =>
  withLab(async ({ cluster, lab, page }) => {
    // Each listed session holds a port, and Livy has only eleven by default.
    const livy = await startLivy(cluster, {
      'livy.rsc.launcher.port.range': '10100~10200'
    });
    const { api } = livy;
    // The extension is not installed in the pinned Python, so this Lab goes without.
    const bare = await Lab.start(cluster, { installed: true });
    try {
      const notebook = await lab.openNotebook(
        page,
        ['1', '%%local\nimport time; time.sleep(3600)'],
        { livy, sparkmagic }
      );
      await openSession(page);
      await notebook.run(0);
      const snapshots = [await race(page, api, '1 session')];

      await notebook.start(1);
      const busyUpdateSeconds = rounded(await busyUpdate(page, api));
      await lab.api.send('POST', `/kernels/${notebook.kernelId}/interrupt`);

      for (let count = 0; count < 100; count++) {
        await api.run(0, 'print("x" * 100000)');
      }
      snapshots.push(await race(page, api, '100 statements of 100 kB'));
      // Sessions that fail at once are listed like any other, and cost no memory.
      for (let count = 1; count < 50; count++) {
        await api.startSession({ driverMemory: 'none' });
      }
      snapshots.push(await race(page, api, '50 sessions'));
      console.table(snapshots);
      await lab.cleanUp();
      await page.evaluate(() =>
        window.jupyterapp.shell.currentWidget!.dispose()
      );

      const barePage = await page
        .context()
        .browser()!
        .newPage({ viewport: page.viewportSize() });
      await barePage.goto(`${bare.jupyter.url}/lab`);
      await waitForLab(barePage);
      await (await bare.openNotebook(barePage, SHORT_CELLS)).run(0);
      await (await lab.openNotebook(page, SHORT_CELLS)).run(0);
      const runs = [];
      for (let run = 0; run < RUNS; run++) {
        runs.push({
          without: await runAll(barePage),
          with: await runAll(page)
        });
      }
      const cellOverhead =
        median(runs.map(run => run.with)) /
        median(runs.map(run => run.without));

      console.table(
        runs.map(run => ({
          withoutSeconds: rounded(run.without),
          withSeconds: rounded(run.with)
        }))
      );
      console.log(
        JSON.stringify({
          snapshotRatio: Math.max(...snapshots.map(({ ratio }) => ratio)),
          busyUpdateSeconds,
          cellOverhead: rounded(cellOverhead, 4)
        })
      );
    } finally {
      await Promise.all([bare.stop(), lab.cleanUp()]);
      await livy.stop();
    }
  })
);
