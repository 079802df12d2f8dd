import type { NotebookPanel } from '@jupyterlab/notebook';
import type { Page } from '@playwright/test';

export type Action = [name: string, act: () => Promise<unknown>];

/** What a user does in a notebook with a live session, each to its visible result. */
export function actionsIn(page: Page): Action[] {
  const sidebar = page.locator('#emr-spark-sidebar');
  const dialog = page.locator('.jp-Dialog');
  const step = sidebar.locator('.jp-EmrSpark-run').first();
  const painted = () =>
    page.evaluate(
      () => new Promise(done => requestAnimationFrame(() => setTimeout(done)))
    );
  const command = async (id: string, args = {}) => {
    await page.evaluate(
      async ({ id, args }) =>
        void (await window.jupyterapp.commands.execute(
          `emr-spark:${id}`,
          args
        )),
      { id, args }
    );
    await painted();
  };
  const run = (id: string, args = {}): Action => [id, () => command(id, args)];
  // CSS locators, since finding by text or role is itself slow among 2,000 cells.
  const unfold = (title: string, content: string): Action => [
    `open "${title}"`,
    async () => {
      const fold = sidebar.locator('details', { hasText: title });
      await fold.locator('summary').first().click();
      await fold.locator(content).first().waitFor();
    }
  ];
  const type = (text: string) =>
    page.evaluate(text => {
      const { model } = window.jupyterapp.shell.currentWidget as NotebookPanel;
      const cell = model!.sharedModel.cells[0];
      const end = cell.getSource().lastIndexOf('}');
      cell.updateSource(end, end, text);
    }, text);

  return [
    [
      'open the sidebar',
      async () => {
        await command('show');
        await sidebar.locator('.jp-EmrSpark-nodes').waitFor();
      }
    ],
    run('keep-alive'),
    ['keep-alive for 1 h', () => command('keep-alive', { hours: 1 })],
    run('refresh-session'),
    run('release-session'),
    unfold('Settings in force', 'dd'),
    unfold('Log', 'pre'),
    unfold('Raise the idle limit', 'pre'),
    unfold('Why these numbers', 'strong'),
    unfold('About this cluster', 'div'),
    unfold('Pin values', 'input'),
    unfold('Describe a cluster by hand', 'input'),
    unfold('Jobs and stages', 'a'),
    [
      'change the share',
      async () => {
        await sidebar.getByLabel('Share', { exact: true }).selectOption('part');
        for (const share of ['20', '40', '60']) {
          await sidebar.locator('input[type=range]').fill(share);
        }
        await painted();
      }
    ],
    run('insert-config'),
    [
      'type a mistake into the config',
      async () => {
        await type(',');
        await sidebar.locator('[data-severity=error]').first().waitFor();
      }
    ],
    run('check-config'),
    run('fix-config'),
    run('show-jobs'),
    [
      'toggle-step',
      async () => {
        await command('toggle-step');
        await sidebar
          .locator('#emr-spark-step')
          .getByText(/checks?\b/i)
          .first()
          .waitFor();
      }
    ],
    run('skip-cell', { cell: 5 }),
    [
      'review-step',
      async () => {
        const reviewing = command('review-step');
        await dialog.locator('dt', { hasText: 'Catalog' }).waitFor();
        await dialog
          .locator('.jp-EmrSpark-reviewFooter .jp-mod-reject')
          .click();
        await reviewing;
      }
    ],
    [
      'review and submit',
      async () => {
        const reviewing = command('review-step');
        await dialog.locator('.jp-mod-accept').click();
        await reviewing;
        await step.locator('code', { hasText: /^s-/ }).waitFor();
      }
    ],
    run('refresh-steps'),
    [
      'cancel-step',
      async () => {
        const cancelling = command('cancel-step');
        await dialog.locator('.jp-mod-warn').click();
        await cancelling;
      }
    ],
    [
      'copy-diagnostics',
      async () => {
        const showing = command('copy-diagnostics');
        await dialog.locator('.jp-EmrSpark-code button').click();
        await page.keyboard.press('Escape');
        await showing;
      }
    ]
  ];
}
