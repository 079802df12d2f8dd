import type { Locator, Page } from '@playwright/test';

import { openSidebar } from './lab';

/** Opens the sidebar, and returns its Session section. */
export async function openSession(page: Page): Promise<Locator> {
  return (await openSidebar(page)).locator('#emr-spark-session');
}

export function toast(page: Page, text: string | RegExp): Locator {
  return page.locator('.Toastify__toast').filter({ hasText: text });
}
