import { Dialog, Notification, showDialog } from '@jupyterlab/apputils';

import { InputError } from '../../core/input-error';
import { rangeOfLine } from '../../core/step/review-checks';
import { hasEnded, type Run } from '../../core/step/run';
import { findPlace } from '../../core/step/traceback';
import { revealCell } from '../common/cells';
import type { SparkNotebook } from '../host/spark-notebook';
import type { Workbench } from '../host/workbench';
import { CommandIDs } from './command-ids';
import type { StepModel } from './model';
import { showOutput } from './output-dialog';

/** Each acts on the run whose tag is its `tag` argument, or else on the latest that it suits. */
export function addRunCommands(
  workbench: Workbench,
  modelOf: (notebook: SparkNotebook) => StepModel
): void {
  const { trans, app } = workbench;
  const add = (
    id: string,
    label: string,
    suits: (run: Run, model: StepModel) => boolean,
    execute: (run: Run, model: StepModel) => unknown
  ): void => {
    const find = (notebook: SparkNotebook, tag: unknown): Run | undefined => {
      const model = modelOf(notebook);
      return model.journal
        .all()
        .find(run => (!tag || run.tag === tag) && suits(run, model));
    };
    workbench.addCommand(id, {
      label,
      isEnabled: (notebook, { tag }) => !!find(notebook, tag),
      execute: (notebook, { tag }) => {
        const run = find(notebook, tag);
        return run && execute(run, modelOf(notebook));
      }
    });
  };

  add(
    CommandIDs.cancel,
    trans.__('Cancel step…'),
    ({ state }) => state === 'pending' || state === 'running',
    async ({ name, tag }, { runs }) => {
      const { button } = await showDialog({
        title: trans.__('Cancel this step?'),
        body: trans.__(
          '%1 and its YARN application will be stopped. What it has written so far stays.',
          name
        ),
        buttons: [
          Dialog.cancelButton({ label: trans.__('Let it run') }),
          Dialog.warnButton({ label: trans.__('Cancel step') })
        ],
        defaultButton: 0
      });
      if (button.accept) {
        await runs.cancel(tag);
      }
    }
  );
  add(
    CommandIDs.goToFailure,
    trans.__('Go to where the step failed'),
    run => !!run.failure?.place,
    async ({ failure }, { notebook }) => {
      const place = failure!.place!;
      const { cells } = notebook.read();
      const now = findPlace(place, cells);
      if (!now) {
        throw new InputError(
          trans.__(
            'The step failed in what was cell %1, which has been deleted since. The line was: %2',
            place.cell + 1,
            place.code
          )
        );
      }
      if (now.edited) {
        Notification.info(
          trans.__('This cell has been edited since it was submitted.'),
          { autoClose: 5000 }
        );
      }
      app.shell.activateById(notebook.panel.id);
      await revealCell(
        notebook.panel,
        now.cell,
        rangeOfLine(cells[now.cell].source, now.line)
      );
    }
  );
  add(
    CommandIDs.showOutput,
    trans.__("Show the step's output"),
    run => !!run.applicationId || (hasEnded(run.state) && !!run.startedAt),
    ({ tag }, model) => showOutput(model, tag, trans)
  );
  add(
    CommandIDs.refresh,
    trans.__('Refresh steps'),
    run => !hasEnded(run.state),
    async (_, model) => {
      await model.runs.follow(true);
      model.recheck();
    }
  );
  add(
    CommandIDs.forget,
    trans.__('Remove step from the list'),
    ({ state }, { runs }) =>
      hasEnded(state) || state === 'unknown' || !!runs.problem,
    ({ tag }, { journal }) => journal.delete(tag)
  );
}
