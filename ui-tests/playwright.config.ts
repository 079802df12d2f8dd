import { defineConfig } from '@playwright/test';

import '../scripts/require-text.cjs';
import { chromiumOptions } from '../sandbox/browser';
import type { JupyterOptions } from '../sandbox/jupyter';

/** A project that runs only the three main flows, on the given host. */
export function flowsOn(name: string, jupyterOptions: JupyterOptions) {
  return { name, testMatch: 'flows.spec.ts', use: { jupyterOptions } };
}

export default defineConfig<object, { jupyterOptions: JupyterOptions }>({
  projects: [{ name: 'lab' }, flowsOn('gateway', { gateway: [] })],
  globalSetup: './support/global-setup.ts',
  outputDir: '../test-results',
  reporter: 'list',
  reportSlowTests: null,
  // The tests share one cluster, and some change it.
  workers: 1,
  // A Spark session can take a minute to start on a busy machine.
  timeout: 240_000,
  expect: { timeout: 30_000 },
  use: {
    actionTimeout: 30_000,
    launchOptions: chromiumOptions(),
    screenshot: 'only-on-failure',
    viewport: { width: 1400, height: 900 }
  }
});
