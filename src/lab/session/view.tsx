import React from 'react';

import { describeProblem } from '../../core/session/problem';
import { isAlive, phaseOf, type Session } from '../../core/session/types';
import { Note, Prose, Row, Stale } from '../common/components';
import { useSignal } from '../common/hooks';
import { Action, type ViewProps } from './action';
import { Countdown } from './countdown';
import { Cures } from './cures';
import { Details } from './details';
import { CommandIDs } from './ids';
import { Neighbours } from './neighbours';
import { stateOf } from './wording';

export function SessionView(props: ViewProps): JSX.Element {
  const { model, workbench } = props;
  const { session, probe } = model.notebook;
  useSignal(model.changed);
  const trouble = troubleOf(props);
  return (
    <>
      {model.preferences.mistakes.map(mistake => (
        <Note key={mistake} severity="warning">
          {mistake}
        </Note>
      ))}
      {probe.state?.host === 'ipython' && <Picker {...props} />}
      <Stale
        error={trouble ? new Error(trouble) : undefined}
        trans={workbench.trans}
      >
        {session && <Summary {...props} session={session} />}
      </Stale>
      {!session && !trouble && <Note>{absenceOf(props)}</Note>}
      {session && <Details {...props} session={session} />}
      {model.neighbours.value && <Neighbours {...props} />}
      {session?.reply && <Cures {...props} session={session} />}
    </>
  );
}

/** Why what is shown may be out of date: one cause, the nearest. */
function troubleOf({
  model,
  workbench: { trans }
}: ViewProps): string | undefined {
  const { probe, session } = model.notebook;
  if (probe.error) {
    return probe.error.message;
  }
  if (probe.state && !probe.isConnected) {
    return trans.__('The connection to the kernel is lost.');
  }
  if (isAlive(session) && session.id !== null) {
    return session.problem && describeProblem('Livy', session.problem);
  }
  return session && !isAlive(session)
    ? undefined
    : model.neighbours.error?.message;
}

function absenceOf({ model, workbench: { trans } }: ViewProps): string {
  const { probe, panel } = model.notebook;
  if (!panel.sessionContext.session?.kernel) {
    return trans.__('This notebook has no kernel.');
  }
  switch (probe.state?.host) {
    case 'kernel':
      return trans.__('No session yet. The first Spark cell starts one.');
    case 'ipython':
      return trans.__('No session yet. Add one with `%1`.', '%spark add');
    case null:
      return trans.__(
        'sparkmagic is not loaded in this kernel. Run `%1`, or choose a PySpark kernel.',
        '%load_ext sparkmagic.magics'
      );
    default:
      return trans.__('Waiting for the kernel…');
  }
}

function Picker({
  model: { notebook },
  workbench
}: ViewProps): JSX.Element | null {
  const sessions = notebook.probe.state?.sessions ?? [];
  return sessions.length < 2 ? null : (
    <select
      className="jp-EmrSpark-input"
      aria-label={workbench.trans.__('Session')}
      value={notebook.session?.name}
      onChange={event => notebook.select(event.target.value)}
    >
      {sessions.map(({ name }) => (
        <option key={name} value={name}>
          {name}
        </option>
      ))}
    </select>
  );
}

function Summary(props: ViewProps & { session: Session }): JSX.Element {
  const { model, workbench, session } = props;
  const { trans } = workbench;
  const phase = phaseOf(session);
  const diagnosis = model.diagnosis(session);
  const heading = (
    <span className="jp-EmrSpark-state" data-phase={phase} role="status">
      {session.id === null
        ? trans.__('Session')
        : trans.__('Session %1', session.id)}{' '}
      <strong>{stateOf(session, trans)}</strong>
    </span>
  );
  if (phase === 'live') {
    return <Countdown {...props} heading={heading} />;
  }
  return (
    <>
      {heading}
      {diagnosis && (phase === 'starting' || model.hasRecords) && (
        <Note severity={phase === 'starting' ? 'warning' : 'error'}>
          <div className="jp-EmrSpark-stack" data-cause={diagnosis.cause}>
            <strong>{diagnosis.summary}</strong>
            {diagnosis.evidence && (
              <q className="jp-EmrSpark-evidence">{diagnosis.evidence}</q>
            )}
            <span>
              <Prose text={diagnosis.fix} />
            </span>
          </div>
        </Note>
      )}
      {phase === 'starting' ? (
        <Row>
          <Action {...props} id={CommandIDs.stop} />
        </Row>
      ) : (
        <>
          <Row>
            <Action {...props} id={CommandIDs.startAgain} look="primary" />
          </Row>
          <Note>
            {trans.__(
              "It starts empty, with the kernel's current settings: earlier cells must be run again."
            )}
          </Note>
        </>
      )}
    </>
  );
}
