import type { JupyterFrontEndPlugin } from '@jupyterlab/application';

import { ISparkHost } from '../host/tokens';

export const jobsPlugin: JupyterFrontEndPlugin<void> = {
  id: 'jupyterlab-emr-spark:jobs',
  description: 'Shows live Spark jobs and executors, and advice on slow cells.',
  autoStart: true,
  requires: [ISparkHost],
  activate: (_app, host: ISparkHost) =>
    host.whenNeeded(async workbench =>
      (await import('./activate')).activate(workbench)
    )
};
