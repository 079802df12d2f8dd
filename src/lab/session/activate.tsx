import type { ISettingRegistry } from '@jupyterlab/settingregistry';
import type { IStatusBar } from '@jupyterlab/statusbar';
import { ReactWidget } from '@jupyterlab/ui-components';
import React from 'react';

import type { SparkNotebook } from '../host/spark-notebook';
import type { Workbench } from '../host/workbench';
import { Alerts } from './alerts';
import { addCommands } from './commands';
import { SessionModel } from './model';
import { Preferences } from './preferences';
import { StatusItem } from './status-item';
import { SessionView } from './view';

export function activate(
  workbench: Workbench,
  settings: ISettingRegistry.ISettings,
  statusBar: IStatusBar | null
): void {
  const { trans } = workbench;
  const preferences = new Preferences(settings, trans);
  const section = workbench.addSection({
    id: 'session',
    title: trans.__('Session'),
    rank: 1,
    render: notebook => (
      <SessionView workbench={workbench} model={modelOf(notebook)} />
    )
  });
  const modelOf: (notebook: SparkNotebook) => SessionModel =
    workbench.perNotebook(
      notebook => new SessionModel(notebook, preferences, section)
    );
  addCommands(workbench, modelOf, section);
  workbench.perNotebook(notebook => new Alerts(workbench, modelOf(notebook)));
  statusBar?.registerStatusItem(settings.id, {
    item: ReactWidget.create(
      <StatusItem workbench={workbench} modelOf={modelOf} />
    ),
    align: 'left',
    rank: 2
  });
}
