import { showErrorMessage } from '@jupyterlab/apputils';
import type { CommandRegistry } from '@lumino/commands';
import React from 'react';

import type { Finding, Fix } from '../../core/finding';
import type { Notebook } from '../../core/notebook';
import type { SparkNotebook } from '../host/spark-notebook';
import type { Workbench } from '../host/workbench';
import { editCell, insertCell, revealCell } from './cells';
import { Button, Prose, Row } from './components';

const MAX_SHOWN = 50;

/** Where the finding's cell is now. `checked` is the notebook that it was found in. */
function positionOf(
  notebook: SparkNotebook,
  checked: Notebook,
  { cell }: Finding
): number {
  const id = cell === undefined ? undefined : checked.cells[cell]?.id;
  return notebook.panel.content.widgets.findIndex(
    widget => widget.model.id === id
  );
}

export async function applyFix(
  commands: CommandRegistry,
  notebook: SparkNotebook,
  checked: Notebook,
  finding: Finding,
  fix: Fix
): Promise<void> {
  const { panel } = notebook;
  const index = positionOf(notebook, checked, finding);
  try {
    if ('command' in fix) {
      await commands.execute(fix.command, { ...fix.args, notebook: panel.id });
    } else if ('edits' in fix) {
      editCell(panel, index, checked.cells[finding.cell!].source, fix.edits);
    } else {
      const above = index < 0 ? panel.content.activeCellIndex : index;
      insertCell(panel, above, fix.newCell);
    }
  } catch (error) {
    void showErrorMessage(fix.label, (error as Error).message);
  }
}

export interface FindingListProps<T extends Finding> {
  workbench: Workbench;
  notebook: SparkNotebook;
  /** The notebook as it was when the findings were made. */
  checked: Notebook;
  findings: readonly T[];
  /** More for one finding's row of actions, such as Mute. */
  actions?: (finding: T) => React.ReactNode;
  /** Called before going to a cell, so that a dialog can get out of the way. */
  onLeave?: () => void;
}

export function FindingList<T extends Finding>(
  props: FindingListProps<T>
): JSX.Element | null {
  const { findings, workbench } = props;
  if (!findings.length) {
    return null;
  }
  return (
    <ul className="jp-EmrSpark-findings">
      {findings.slice(0, MAX_SHOWN).map((finding, index) => (
        <FindingItem key={index} {...props} finding={finding} />
      ))}
      {findings.length > MAX_SHOWN && (
        <li>
          {workbench.trans.__('and %1 more', findings.length - MAX_SHOWN)}
        </li>
      )}
    </ul>
  );
}

function FindingItem<T extends Finding>(
  props: FindingListProps<T> & { finding: T }
): JSX.Element {
  const { workbench, notebook, checked, finding } = props;
  const { trans, app } = workbench;
  const { severity, fix } = finding;
  const index = positionOf(notebook, checked, finding);
  const names = {
    error: trans.__('Error:'),
    warning: trans.__('Warning:'),
    info: trans.__('Note:')
  };
  const goToCell = (): void => {
    props.onLeave?.();
    const now = positionOf(notebook, checked, finding);
    void revealCell(notebook.panel, now, finding.range);
  };
  return (
    <li className="jp-EmrSpark-note" data-severity={severity}>
      <span className="jp-EmrSpark-forReaders">{names[severity]} </span>
      <Prose text={finding.message} />
      <Row>
        {index >= 0 && (
          <Button look="link" onClick={goToCell}>
            {trans.__('Cell %1', index + 1)}
          </Button>
        )}
        {fix && (
          <Button
            onClick={() =>
              void applyFix(app.commands, notebook, checked, finding, fix)
            }
          >
            {fix.label}
          </Button>
        )}
        {props.actions?.(finding)}
      </Row>
    </li>
  );
}
