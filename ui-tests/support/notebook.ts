import type { NotebookPanel } from '@jupyterlab/notebook';
import type { Page } from '@playwright/test';

type Panel = NotebookPanel;

/** A notebook that is open in a page, driven as the menus would drive it. */
export class OpenNotebook {
  constructor(
    private readonly page: Page,
    readonly path: string,
    readonly kernelId: string
  ) {}

  /** Opens it, or brings it to the front, and waits for its kernel connection. */
  async activate(): Promise<void> {
    await this.page.evaluate(async path => {
      const { commands, restored } = window.jupyterapp;
      await restored;
      const panel: Panel = await commands.execute('docmanager:open', { path });
      await panel.context.ready;
    }, this.path);
    await this.page.waitForFunction(path => {
      const panel = window.jupyterapp.shell.currentWidget as Panel | null;
      return (
        panel?.context?.path === path &&
        panel.sessionContext.session?.kernel?.connectionStatus === 'connected'
      );
    }, this.path);
  }

  /** Runs a cell to its end, and returns the text of its output. */
  async run(index: number): Promise<string> {
    await this.execute(index, true);
    return this.output(index);
  }

  /** Starts a cell, and does not wait for it. */
  start(index: number): Promise<void> {
    return this.execute(index, false);
  }

  /** The text that a cell has printed so far, errors included. */
  async output(index: number): Promise<string> {
    const { outputs = [] } = (await this.cells())[index];
    return outputs
      .map(output => output.text ?? output.evalue ?? '')
      .join('')
      .trim();
  }

  async sources(): Promise<string[]> {
    return (await this.cells()).map(cell => cell.source);
  }

  /** The cells as they would be saved. */
  cells(): Promise<SavedCell[]> {
    return this.page.evaluate(() => {
      const panel = window.jupyterapp.shell.currentWidget as Panel;
      return (panel.context.model.toJSON() as never)['cells'];
    });
  }

  private async execute(index: number, wait: boolean): Promise<void> {
    await this.activate();
    await this.page.evaluate(
      async ({ index, wait }) => {
        const { commands, shell } = window.jupyterapp;
        const { content, sessionContext } = shell.currentWidget as Panel;
        await sessionContext.ready;
        content.activeCellIndex = index;
        content.deselectAll();
        const done = commands.execute('notebook:run-cell');
        if (wait) {
          await done;
        }
      },
      { index, wait }
    );
  }
}

interface SavedCell {
  source: string;
  execution_count?: number | null;
  outputs?: { text?: string; evalue?: string; data?: Record<string, string> }[];
}
