import type {
  JupyterFrontEnd,
  JupyterFrontEndPlugin
} from '@jupyterlab/application';
import { IStatusBar } from '@jupyterlab/statusbar';

import { ISparkHost } from '../host/tokens';

export const sessionPlugin: JupyterFrontEndPlugin<void> = {
  id: 'jupyterlab-emr-spark:session',
  description: 'Shows the Livy session and guards it against the timeout.',
  autoStart: true,
  requires: [ISparkHost],
  optional: [IStatusBar],
  activate: (
    _: JupyterFrontEnd,
    host: ISparkHost,
    statusBar: IStatusBar | null
  ): void =>
    host.whenNeeded(async workbench => {
      const [{ activate }, settings] = await Promise.all([
        import('./activate'),
        workbench.registry.load(sessionPlugin.id)
      ]);
      activate(workbench, settings, statusBar);
    })
};
