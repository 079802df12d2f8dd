import type { JupyterFrontEndPlugin } from '@jupyterlab/application';

import { ISparkHost } from '../host/tokens';

export const checkerPlugin: JupyterFrontEndPlugin<void> = {
  id: 'jupyterlab-emr-spark:checker',
  description: 'Checks %%configure cells as they are typed.',
  autoStart: true,
  requires: [ISparkHost],
  activate: (_app, host: ISparkHost) =>
    host.whenNeeded(async workbench =>
      (await import('./activate')).activate(workbench)
    )
};
