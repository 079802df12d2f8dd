import type { NotebookPanel } from '@jupyterlab/notebook';
import type { Page } from '@playwright/test';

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
      const { commands, shell } = window.jupyterapp;
      // Notebook 7 would open it again, in another browser tab.
      if (
        (shell.currentWidget as NotebookPanel | null)?.context?.path !== path
      ) {
        await commands.execute('docmanager:open', { path });
      }
    }, this.path);
    await this.page.waitForFunction(path => {
      const panel = window.jupyterapp.shell
        .currentWidget as NotebookPanel | null;
      return (
        panel?.context?.path === path &&
        panel.context.isReady &&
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
      const panel = window.jupyterapp.shell.currentWidget as NotebookPanel;
      return (panel.context.model.toJSON() as never)['cells'];
    });
  }

  private async execute(index: number, wait: boolean): Promise<void> {
    await this.activate();
    await this.page.evaluate(
      async ({ index, wait }) => {
        const { commands, shell } = window.jupyterapp;
        const { content, sessionContext } =
          shell.currentWidget as NotebookPanel;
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
