import type {
  JupyterFrontEnd,
  JupyterFrontEndPlugin
} from '@jupyterlab/application';

import { ISparkHost } from '../host/tokens';

export const stepPlugin: JupyterFrontEndPlugin<void> = {
  id: 'jupyterlab-emr-spark:step',
  description: 'Submits a notebook as a cluster-mode EMR step, and follows it.',
  autoStart: true,
  requires: [ISparkHost],
  activate: (_app: JupyterFrontEnd, host: ISparkHost): void =>
    host.whenNeeded(async workbench =>
      (await import('./activate')).activate(workbench)
    )
};
