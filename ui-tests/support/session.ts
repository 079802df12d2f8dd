import type { Locator, Page } from '@playwright/test';

import { openSidebar } from './lab';

/** Opens the sidebar, and returns its Session section. */
export async function openSession(page: Page): Promise<Locator> {
  return (await openSidebar(page)).locator('#emr-spark-session');
}

export function toast(page: Page, text: string | RegExp): Locator {
  return page.locator('.Toastify__toast').filter({ hasText: text });
}

/** Changes one of the extension's settings, as the settings editor would. */
export function setSetting(
  page: Page,
  plugin: string,
  key: string,
  value: unknown
): Promise<void> {
  return page.evaluate(
    async ([plugin, key, value]) => {
      // Only Galata's own test fixture does this, and benchmarks go without it.
      Object.assign(window.galata, { _app: window.jupyterapp });
      const registry = await window.galata.getPlugin(
        '@jupyterlab/apputils-extension:settings'
      );
      await registry!.set(
        `jupyterlab-emr-spark:${plugin}`,
        `${key}`,
        value as never
      );
    },
    [plugin, key, value]
  );
}
