import {
  ILayoutRestorer,
  type JupyterFrontEnd,
  type JupyterFrontEndPlugin
} from '@jupyterlab/application';
import { ICommandPalette } from '@jupyterlab/apputils';
import { INotebookTracker } from '@jupyterlab/notebook';
import { ISettingRegistry } from '@jupyterlab/settingregistry';
import { ITranslator, nullTranslator } from '@jupyterlab/translation';
import { PromiseDelegate } from '@lumino/coreutils';

import { watchFlavors } from './detect';
import { Sidebar } from './sidebar';
import { ISparkHost } from './tokens';
import type { Workbench } from './workbench';

const SHOW = 'emr-spark:show';

export const hostPlugin: JupyterFrontEndPlugin<ISparkHost> = {
  id: 'jupyterlab-emr-spark:host',
  description: 'Adds the EMR Spark sidebar and follows Spark notebooks.',
  autoStart: true,
  provides: ISparkHost,
  requires: [INotebookTracker, ISettingRegistry],
  optional: [ITranslator, ICommandPalette, ILayoutRestorer],
  activate: (
    app: JupyterFrontEnd,
    tracker: INotebookTracker,
    registry: ISettingRegistry,
    translator: ITranslator | null,
    palette: ICommandPalette | null,
    restorer: ILayoutRestorer | null
  ): ISparkHost => {
    const trans = (translator ?? nullTranslator).load('jupyterlab-emr-spark');
    const sidebar = new Sidebar(trans);
    app.shell.add(sidebar, 'left', { rank: 600 });
    restorer?.add(sidebar, sidebar.id);
    app.commands.addCommand(SHOW, {
      label: trans.__('Show EMR Spark'),
      execute: () => app.shell.activateById(sidebar.id)
    });
    palette?.addItem({ command: SHOW, category: trans.__('EMR Spark') });

    const loaded = new PromiseDelegate<Workbench>();
    const load = async (): Promise<Workbench> => {
      const [{ Workbench }, settings] = await Promise.all([
        import('./workbench'),
        registry.load(hostPlugin.id)
      ]);
      const options = { app, tracker, registry, trans, palette };
      return new Workbench({ ...options, sidebar, settings });
    };
    let isLoading = false;
    watchFlavors(tracker, (panel, flavor) => {
      if (!isLoading) {
        isLoading = true;
        loaded.resolve(load());
      }
      void loaded.promise.then(workbench => workbench.track(panel, flavor));
    });
    return { whenNeeded: activate => void loaded.promise.then(activate) };
  }
};
