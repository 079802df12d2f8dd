import { CommandToolbarButton } from '@jupyterlab/ui-components';
import React from 'react';

import { InputError } from '../../core/input-error';
import { requestFrom } from '../../core/sizing/request';
import { checkerOf } from '../checker/model';
import { ConfigureFindings } from '../checker/view';
import { Watched } from '../common/watched';
import type { Workbench } from '../host/workbench';
import { insertConfig } from './insert';
import { PlanModel } from './model';
import { ClusterView, INSERT_CONFIG } from './view';

const BACKGROUND_POLL_MS = 60_000;

export async function activate(workbench: Workbench): Promise<void> {
  const { trans } = workbench;
  const { commands } = workbench.app;
  const settings = await workbench.registry.load(
    'jupyterlab-emr-spark:cluster'
  );

  const modelOf = workbench.perNotebook((notebook): PlanModel => {
    const model = new PlanModel(notebook, () =>
      requestFrom(settings.composite)
    );
    model.source.pollWhile(() => section.shows(notebook));
    section.changed.connect(() => model.source.wake(), model);
    settings.changed.connect(() => model.choose({}), model);
    return model;
  });

  // The checker judges sizes against the cluster, also while the sidebar is closed.
  workbench.perNotebook(notebook => {
    const model = modelOf(notebook);
    const checker = checkerOf(workbench, notebook);
    const background = new Watched({
      load: () => model.source.load(),
      interval: BACKGROUND_POLL_MS,
      isWanted: () => notebook.probe.isConnected && checker.hasCell
    });
    checker.changed.connect(background.wake, background);
    notebook.changed.connect(background.wake, background);
    model.changed.connect(({ cluster }) =>
      checker.useCluster(cluster instanceof Error ? undefined : cluster?.value)
    );
    background.wake();
    return background;
  });

  const section = workbench.addSection({
    id: 'cluster',
    title: trans.__('Cluster'),
    rank: 2,
    render: notebook => (
      <>
        <ConfigureFindings workbench={workbench} notebook={notebook} />
        <ClusterView
          model={modelOf(notebook)}
          commands={commands}
          trans={trans}
        />
      </>
    )
  });

  workbench.addCommand(INSERT_CONFIG, {
    label: trans.__('Insert Spark config'),
    caption: trans.__(
      'Insert Spark config: a %%configure cell that fits the cluster. It is not run.'
    ),
    execute: async (notebook, args) => {
      // The toolbar's button is there before the kernel is.
      await notebook.waitForKernel();
      if (notebook.isDisposed) {
        return false;
      }
      const model = modelOf(notebook);
      const sizing = await model
        .sizeNow(requestFrom(args, model.choices))
        .catch((error: Error) => {
          void workbench.reveal(section, notebook);
          throw error instanceof InputError
            ? error
            : new Error(
                trans.__(
                  '%1 To go on without it, describe the cluster by hand in the Cluster section.',
                  error.message
                )
              );
        });
      return insertConfig(model, sizing, trans);
    }
  });

  workbench.addToolbarItem(
    'emr-spark-insert-config',
    ({ panel }) =>
      new CommandToolbarButton({
        commands,
        id: INSERT_CONFIG,
        args: { notebook: panel.id }
      })
  );
}
