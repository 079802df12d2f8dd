import React from 'react';

import { Fold, Note, Row } from '../common/components';
import { FindingList } from '../common/findings';
import { useSignal } from '../common/hooks';
import { CommandIDs } from './command-ids';
import { Choice } from '../common/fields';
import { RunList } from './run-list';
import { type StepProps, StepSwitch } from './switch';

export function StepSection(props: StepProps): JSX.Element {
  const { trans } = props.workbench;
  useSignal(props.model.changed);
  return (
    <>
      <Row>
        <StepSwitch {...props} submit={trans.__('Review and submit…')} />
      </Row>
      <RunList {...props} />
      {props.model.isOn ? (
        <Checks {...props} />
      ) : (
        <Note>
          {trans.__(
            'Turn this on to submit the notebook as a step, which needs no session and runs on without this page.'
          )}
        </Note>
      )}
    </>
  );
}

function Checks({ workbench, model }: StepProps): JSX.Element {
  const { trans, app } = workbench;
  const { notebook } = model;
  const { content, id } = notebook.panel;
  useSignal(content.activeCellChanged);
  if (!model.checks) {
    return <Note>{trans.__('Checking…')}</Note>;
  }
  const { checked, findings } = model.checks;
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  const listed = checked.cells.flatMap(({ type }, index) =>
    type === 'code' &&
    (index === content.activeCellIndex || model.isLeftOut(index))
      ? [index]
      : []
  );
  return (
    <>
      {findings.length ? (
        <Fold
          title={trans.__('Checks (%1)', findings.length)}
          open={errors > 0}
          key={`${errors > 0}`}
        >
          <FindingList
            workbench={workbench}
            notebook={notebook}
            checked={checked}
            findings={findings}
          />
        </Fold>
      ) : (
        <Note>{trans.__('The checks found nothing.')}</Note>
      )}
      {listed.map(cell => (
        <Choice
          key={cell}
          label={trans.__('Leave cell %1 out of the step', cell + 1)}
          checked={model.isLeftOut(cell)}
          onChange={() =>
            void app.commands.execute(CommandIDs.skipCell, {
              notebook: id,
              cell
            })
          }
        />
      ))}
    </>
  );
}
