import React from 'react';

import { CommandButton } from '../common/components';
import type { Workbench } from '../host/workbench';
import type { SessionModel } from './model';

export interface ViewProps {
  workbench: Workbench;
  model: SessionModel;
}

type ButtonProps = Omit<React.ComponentProps<typeof CommandButton>, 'commands'>;

/** A button for one of the session's commands. */
export function Action(props: ViewProps & ButtonProps): JSX.Element {
  return <CommandButton {...props} commands={props.workbench.app.commands} />;
}
