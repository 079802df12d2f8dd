import { ReactWidget } from '@jupyterlab/ui-components';
import React from 'react';

import type { Run } from '../../core/step/run';
import { showMarkers } from '../checker/markers';
import { showBodyDialog } from '../common/dialog';
import type { SparkNotebook } from '../host/spark-notebook';
import type { Workbench } from '../host/workbench';
import { CommandIDs } from './command-ids';
import { StepModel } from './model';
import { ReviewModel } from './review-model';
import { ReviewView } from './review-view';
import { addRunCommands } from './run-commands';
import { StepSection } from './section';
import { StepSwitch } from './switch';

export async function activate(workbench: Workbench): Promise<void> {
  const { trans, app } = workbench;
  const settings = await workbench.registry.load('jupyterlab-emr-spark:step');
  const modelOf = workbench.perNotebook(notebook => {
    const model = new StepModel(notebook, run => announce(notebook, run));
    let marked: unknown;
    const mark = (): void => {
      if (model.checks !== marked) {
        showMarkers(workbench, notebook, 'step', (marked = model.checks));
      }
    };
    model.changed.connect(mark);
    return model;
  });

  function announce(notebook: SparkNotebook, { state, tag }: Run): void {
    const show = async (): Promise<void> => {
      await workbench.reveal(section, notebook);
      await app.commands.execute(CommandIDs.goToFailure, {
        notebook: notebook.panel.id,
        tag
      });
    };
    const { name } = notebook;
    const [message, type] =
      state === 'completed'
        ? [trans.__('The step of %1 has completed.', name), 'success' as const]
        : state === 'failed'
          ? [trans.__('The step of %1 has failed.', name), 'error' as const]
          : [trans.__('The step of %1 was cancelled.', name), 'info' as const];
    notebook.notify(message, type, {
      autoClose: false,
      actions: [{ label: trans.__('Show'), callback: show }]
    });
  }

  workbench.addCommand(CommandIDs.toggle, {
    label: trans.__('Run as cluster step'),
    caption: trans.__(
      'Check this notebook as a cluster-mode EMR step, and offer to submit it. Cells still run interactively.'
    ),
    isToggled: notebook => modelOf(notebook).isOn,
    execute: notebook => modelOf(notebook).toggle()
  });

  async function showReview(notebook: SparkNotebook): Promise<void> {
    const model = modelOf(notebook);
    const review = new ReviewModel(model, await model.read(), settings);
    await showBodyDialog(
      trans.__('Submit %1 as a step', notebook.name),
      close => (
        <ReviewView workbench={workbench} review={review} close={close} />
      )
    );
    review.close();
    if (review.isSending) {
      void workbench.reveal(section, notebook);
    }
  }

  let isReviewing = false;
  workbench.addCommand(CommandIDs.review, {
    label: trans.__('Review and submit step…'),
    caption: trans.__(
      'See the script and its arguments before anything is sent'
    ),
    execute: async notebook => {
      // JupyterLab would queue a second review behind the first.
      if (isReviewing) {
        return;
      }
      isReviewing = true;
      await showReview(notebook).finally(() => (isReviewing = false));
    }
  });

  workbench.addCommand(CommandIDs.skipCell, {
    label: trans.__('Leave this cell out of the step'),
    isToggled: notebook =>
      modelOf(notebook).isLeftOut(notebook.panel.content.activeCellIndex),
    execute: (notebook, { cell = notebook.panel.content.activeCellIndex }) =>
      modelOf(notebook).toggleCell(cell as number)
  });
  addRunCommands(workbench, modelOf);

  const section = workbench.addSection({
    id: 'step',
    title: trans.__('Step'),
    rank: 4,
    render: notebook => (
      <StepSection workbench={workbench} model={modelOf(notebook)} />
    )
  });
  workbench.addToolbarItem('emr-spark-step', notebook =>
    ReactWidget.create(
      <div className="jp-EmrSpark-stepToolbar">
        <StepSwitch
          workbench={workbench}
          model={modelOf(notebook)}
          submit={trans.__('Submit…')}
        />
      </div>
    )
  );
}
