import type { Locator, Page } from '@playwright/test';
import { dirname, join } from 'node:path';

import { serviceFolder, type Cluster } from '../../sandbox/cluster';
import {
  sandboxKernel,
  sandboxSettings,
  startJupyter,
  type Jupyter,
  type JupyterOptions
} from '../../sandbox/jupyter';
import { PYTHON, writeFiles } from '../../sandbox/paths';
import { run } from '../../sandbox/tools';
import { OpenNotebook } from './notebook';
import { RestApi } from './rest';

export const SIDEBAR_ID = 'emr-spark-sidebar';

/** A code cell's source, or a cell as the notebook format has it. */
export type CellInput = string | object;

export interface NotebookOptions {
  path?: string;
  /** `pysparkkernel` by default; also `python3` and `sparkkernel`. */
  kernel?: string;
  /** Use the one kernel, and so the one Spark session, that tests share. */
  shared?: boolean;
  /** Another Livy than the cluster's own. */
  livy?: { url: string; nodeRoot?: string };
  /** Entries of sparkmagic's config.json. */
  sparkmagic?: object;
  /** Variables for the kernel's environment. */
  env?: Record<string, string>;
  metadata?: object;
}

/** A Jupyter server for tests and benchmarks. It has no token. */
export class Lab {
  readonly api: RestApi;
  private count = 0;
  private sharedKernel?: string;

  static async start(
    cluster: Cluster,
    options: JupyterOptions = {}
  ): Promise<Lab> {
    const galata = run([
      options.python ?? PYTHON,
      '-c',
      'import importlib.util as u; print(u.find_spec("jupyterlab").origin)'
    ]);
    const jupyter = await startJupyter(serviceFolder('jupyter'), {
      settings: sandboxSettings(cluster),
      ...options,
      args: [
        '--IdentityProvider.token=',
        '--ServerApp.disable_check_xsrf=True',
        '--LabApp.expose_app_in_browser=True',
        '--JupyterNotebookApp.expose_app_in_browser=True',
        `--LabApp.extra_labextensions_path=${join(dirname(galata), 'galata')}`,
        ...(options.args ?? [])
      ]
    });
    return new Lab(cluster, jupyter, options.app);
  }

  private constructor(
    private readonly cluster: Cluster,
    readonly jupyter: Jupyter,
    private readonly app: JupyterOptions['app']
  ) {
    this.api = new RestApi(`${jupyter.url}/api`);
  }

  /** Writes a notebook and starts its kernel, then opens it in `page`. */
  async openNotebook(
    page: Page,
    cells: CellInput[],
    options: NotebookOptions = {}
  ): Promise<OpenNotebook> {
    const notebook = await this.createNotebook(page, cells, options);
    if (page.url() === 'about:blank') {
      // Not the `goto` of Galata, which works only in JupyterLab.
      const view = this.app === 'notebook' ? 'notebooks' : 'lab/tree';
      await page
        .mainFrame()
        .goto(`${this.jupyter.url}/${view}/${notebook.path}`);
      await waitForLab(page);
    }
    await notebook.activate();
    return notebook;
  }

  async createNotebook(
    page: Page,
    cells: CellInput[],
    options: NotebookOptions = {}
  ): Promise<OpenNotebook> {
    const { kernel: name = 'pysparkkernel', livy, shared } = options;
    const path = options.path ?? `notebook-${++this.count}.ipynb`;
    const kernelspec = { name, display_name: name };
    writeFiles(this.jupyter.rootDir, {
      [path]: {
        nbformat: 4,
        nbformat_minor: 5,
        metadata: { kernelspec, ...options.metadata },
        cells: cells.map(toCell)
      }
    });

    const usual = sandboxKernel(this.cluster);
    this.jupyter.configureKernels({
      livyUrl: livy?.url ?? usual.livyUrl,
      sparkmagic: { ...usual.sparkmagic, ...options.sparkmagic },
      env: {
        ...usual.env,
        EMR_SPARK_NODE_ROOT: livy?.nodeRoot ?? this.cluster.nodeRoot,
        ...options.env
      }
    });
    const { kernel } = await this.api.send('POST', '/sessions', {
      path,
      name: path,
      type: 'notebook',
      kernel: shared && this.sharedKernel ? { id: this.sharedKernel } : { name }
    });
    if (shared) {
      this.sharedKernel = kernel.id;
    }
    await page.evaluate(() =>
      window.jupyterapp?.serviceManager.sessions.refreshRunning()
    );
    return new OpenNotebook(page, path, kernel.id);
  }

  /** Shuts down all kernels but the shared one. Each deletes its Livy session. */
  async cleanUp(): Promise<void> {
    const kernels: { id: string }[] = await this.api.get('/kernels');
    if (!kernels.some(({ id }) => id === this.sharedKernel)) {
      this.sharedKernel = undefined;
    }
    await Promise.allSettled(
      kernels
        .filter(({ id }) => id !== this.sharedKernel)
        .map(({ id }) => this.api.send('DELETE', `/kernels/${id}`))
    );
  }

  async stop(): Promise<void> {
    this.sharedKernel = undefined;
    await this.cleanUp().finally(() => this.jupyter.stop());
  }
}

function toCell(cell: CellInput, index: number): object {
  const given = typeof cell === 'string' ? { source: cell } : cell;
  const code = { cell_type: 'code', execution_count: null, outputs: [] };
  const isCode = !('cell_type' in given) || given.cell_type === 'code';
  return { id: `cell-${index}`, metadata: {}, ...(isCode && code), ...given };
}

export async function waitForLab(page: Page): Promise<void> {
  await page.waitForFunction(() => window.jupyterapp);
  await page.evaluate(() => window.jupyterapp.restored.then(() => {}));
  await page.locator('#jupyterlab-splash').waitFor({ state: 'detached' });
}

export async function openSidebar(page: Page): Promise<Locator> {
  const sidebar = page.locator(`#${SIDEBAR_ID}`);
  if (!(await sidebar.isVisible())) {
    await page.evaluate(() =>
      window.jupyterapp.commands.execute('emr-spark:show')
    );
  }
  await sidebar.waitFor();
  return sidebar;
}
