import { chromium, type Page } from '@playwright/test';

import { chromiumOptions } from '../../sandbox/browser';
import { useCluster, type Cluster } from '../../sandbox/cluster';
import type { JupyterOptions } from '../../sandbox/jupyter';
import { Lab, waitForLab } from './lab';
import { LivyApi } from './livy';
import { YarnApi } from './yarn';

export interface Sandbox {
  cluster: Cluster;
  livy: LivyApi;
  yarn: YarnApi;
}

/** Gives a benchmark what the tests' fixtures give, and cleans up after it. */
export async function withSandbox<T>(
  measure: (sandbox: Sandbox) => Promise<T>
): Promise<T> {
  const { cluster, release } = await useCluster();
  const livy = new LivyApi(cluster.livyUrl);
  const yarn = new YarnApi(cluster);
  try {
    return await measure({ cluster, livy, yarn });
  } finally {
    await livy.cleanUp();
    await yarn.restore();
    await release();
  }
}

/** The same, with JupyterLab open in a browser. */
export function withLab<T>(
  measure: (sandbox: Sandbox & { lab: Lab; page: Page }) => Promise<T>,
  options?: JupyterOptions
): Promise<T> {
  return withSandbox(async sandbox => {
    const lab = await Lab.start(sandbox.cluster, options);
    const browser = await chromium.launch(chromiumOptions());
    try {
      const page = await browser.newPage({
        viewport: { width: 1400, height: 900 }
      });
      // tsx wraps named functions in this helper, also those sent to the page.
      await page.addInitScript('window.__name = target => target');
      await page.goto(`${lab.jupyter.url}/lab`);
      await waitForLab(page);
      return await measure({ ...sandbox, lab, page });
    } finally {
      await browser.close();
      await lab.stop();
    }
  });
}
