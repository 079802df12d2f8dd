import type { Locator, Page } from '@playwright/test';

import type { Emr } from '../../sandbox/emr';
import { Moto } from '../../sandbox/emr/moto';
import type { Step } from '../../sandbox/emr/step-queue';
import { expect } from '.';

export const STEP_TIMEOUT = { timeout: 180_000 };
export const SWITCHED_ON = { emr_spark: { version: 1, runAsStep: true } };

export async function listSteps(
  emr: Pick<Emr, 'url' | 'clusterId'>
): Promise<Step[]> {
  const steps: Step[] = [];
  let Marker: string | undefined;
  do {
    const page: { Steps: Step[]; Marker?: string } = await new Moto(
      emr.url
    ).emr('ListSteps', { ClusterId: emr.clusterId, Marker });
    steps.push(...page.Steps);
    Marker = page.Marker;
  } while (Marker);
  return steps;
}

/** Opens the current notebook's review from its toolbar, and waits for its checks. */
export async function openReview(page: Page): Promise<Locator> {
  await page
    .locator('.jp-NotebookPanel:visible')
    .getByRole('button', { name: /^Submit…/ })
    .click();
  const review = page.getByRole('dialog');
  await expect(review.getByText('Catalog', { exact: true })).toBeVisible();
  await expect(review.getByRole('status')).not.toHaveText('Checking…');
  return review;
}

export async function latestRun(page: Page): Promise<Locator> {
  await page.evaluate(() =>
    window.jupyterapp.commands.execute('emr-spark:show')
  );
  return page.locator('.jp-EmrSpark-run').first();
}

/** Waits for the latest step to end, and fails with its reason unless it has completed. */
export async function expectCompleted(page: Page): Promise<void> {
  const run = await latestRun(page);
  await expect(run).toHaveAttribute(
    'data-state',
    /completed|failed/,
    STEP_TIMEOUT
  );
  await expect(run).toContainText('Completed');
}
