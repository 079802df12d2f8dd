import React from 'react';

import { useSignal } from '../common/hooks';
import { CommandButton } from '../common/components';
import type { Workbench } from '../host/workbench';
import { CommandIDs } from './command-ids';
import type { StepModel } from './model';

export interface StepProps {
  workbench: Workbench;
  model: StepModel;
}

/** JupyterLab's own switch, and while it is on, the button that opens the review. */
export function StepSwitch({
  workbench,
  model,
  submit
}: StepProps & { submit: string }): JSX.Element {
  const { commands } = workbench.app;
  const args = { notebook: model.notebook.panel.id };
  useSignal(model.changed);
  const errors = model.checks?.findings.filter(
    ({ severity }) => severity === 'error'
  ).length;
  return (
    <>
      <button
        className="jp-switch"
        role="switch"
        aria-checked={model.isOn}
        title={commands.caption(CommandIDs.toggle)}
        onClick={() => void commands.execute(CommandIDs.toggle, args)}
      >
        <span className="jp-switch-label">
          {commands.label(CommandIDs.toggle)}
        </span>
        <span className="jp-switch-track" />
      </button>
      {model.isOn && (
        <CommandButton
          commands={commands}
          id={CommandIDs.review}
          args={args}
          look={errors ? 'danger' : 'primary'}
        >
          {submit}
          {!!errors &&
            ` (${workbench.trans._n('%1 error', '%1 errors', errors)})`}
        </CommandButton>
      )}
    </>
  );
}
