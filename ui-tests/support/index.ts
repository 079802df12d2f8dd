import AxeBuilder from '@axe-core/playwright';
import { expect, JupyterLabPage, test as galata } from '@jupyterlab/galata';
import type { Page } from '@playwright/test';
import { writeFileSync } from 'node:fs';

import { useCluster, type Cluster } from '../../sandbox/cluster';
import type { JupyterOptions } from '../../sandbox/jupyter';
import type { Properties } from '../../sandbox/node-files';
import {
  Lab,
  SIDEBAR_ID,
  waitForLab,
  type CellInput,
  type NotebookOptions
} from './lab';
import { LivyApi, startLivy, type ExtraLivy } from './livy';
import type { OpenNotebook } from './notebook';
import { YarnApi } from './yarn';

export { expect };
export { openSidebar } from './lab';

// Galata gives JupyterLab 15 s to load, which is too little on a busy machine.
const { waitForCondition } = JupyterLabPage.prototype;
JupyterLabPage.prototype.waitForCondition = (condition, timeout = 120_000) =>
  waitForCondition(condition, timeout);

/** Each undoes what the test did with it. */
interface TestFixtures {
  openNotebook(
    cells: CellInput[],
    options?: NotebookOptions
  ): Promise<OpenNotebook>;
  /** `wait` is a line of Python that holds a cell or a task until `open`. */
  gate: { wait: string; open(): void };
  livy: LivyApi;
  yarn: YarnApi;
  startLivy(conf?: Properties): Promise<ExtraLivy>;
}

interface WorkerFixtures {
  cluster: Cluster;
  jupyterOptions: JupyterOptions;
  lab: Lab;
}

export const test = galata.extend<TestFixtures, WorkerFixtures>({
  jupyterOptions: [{}, { scope: 'worker', option: true }],
  cluster: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern.
    async ({}, use) => {
      const { cluster, release } = await useCluster();
      await use(cluster);
      await release();
    },
    { scope: 'worker' }
  ],
  lab: [
    async ({ cluster, jupyterOptions }, use) => {
      const lab = await Lab.start(cluster, jupyterOptions);
      await use(lab);
      await lab.stop();
    },
    { scope: 'worker' }
  ],
  baseURL: ({ lab }, use) => use(lab.jupyter.url),

  // Galata would hide the kernels that are started before the page asks.
  kernels: null,
  sessions: null,
  // Galata's own waits for the launcher, which a reload may not show.
  // eslint-disable-next-line no-empty-pattern
  waitForApplication: ({}, use) => use(waitForLab),

  openNotebook: async ({ lab, page }, use) => {
    await use((cells, options) => lab.openNotebook(page, cells, options));
    await lab.cleanUp();
  },
  // eslint-disable-next-line no-empty-pattern
  gate: async ({}, use, info) => {
    const path = info.outputPath('gate');
    const open = () => writeFileSync(path, '');
    const isOpen = `__import__("os").path.exists(${JSON.stringify(path)})`;
    await use({
      wait: `while not ${isOpen}: __import__("time").sleep(0.2)`,
      open
    });
    open();
  },
  livy: async ({ cluster }, use) => {
    const livy = new LivyApi(cluster.livyUrl);
    await use(livy);
    await livy.cleanUp();
  },
  yarn: async ({ cluster }, use) => {
    const yarn = new YarnApi(cluster);
    await use(yarn);
    await yarn.restore();
  },
  startLivy: async ({ cluster }, use) => {
    const started: ExtraLivy[] = [];
    await use(async conf => {
      const livy = await startLivy(cluster, conf);
      started.push(livy);
      return livy;
    });
    await Promise.all(started.map(livy => livy.stop()));
  }
});

/** Fails if axe finds fault with the sidebar, or with what `selector` names. */
export async function expectAccessible(
  page: Page,
  selector = `#${SIDEBAR_ID}`
): Promise<void> {
  const axe = new AxeBuilder({ page }).setLegacyMode().include(selector);
  const { violations } = await axe.analyze();
  expect(
    violations.flatMap(({ help, nodes }) =>
      nodes.map(({ html }) => `${help}: ${html}`)
    )
  ).toEqual([]);
}
