import type { JupyterFrontEndPlugin } from '@jupyterlab/application';

import { ISparkHost } from '../host/tokens';

export const clusterPlugin: JupyterFrontEndPlugin<void> = {
  id: 'jupyterlab-emr-spark:cluster',
  description: 'Shows the cluster, and writes a Spark config that fits it.',
  autoStart: true,
  requires: [ISparkHost],
  activate: (_app, host: ISparkHost) =>
    host.whenNeeded(async workbench =>
      (await import('./activate')).activate(workbench)
    )
};
