import type { TranslationBundle } from '@jupyterlab/translation';
import React from 'react';

import { formatDuration } from '../../core/duration';
import type { Severity } from '../../core/finding';
import { hasEnded, type Run, type RunState } from '../../core/step/run';
import { findPlace } from '../../core/step/traceback';
import { CommandButton, Fold, Note, Row, Stale } from '../common/components';
import { useNow, useSignal } from '../common/hooks';
import { CommandIDs } from './command-ids';
import type { StepProps } from './switch';

const SEVERITIES: Partial<Record<RunState, Severity>> = {
  failed: 'error',
  unknown: 'warning'
};

export function RunList(props: StepProps): JSX.Element | null {
  const { model } = props;
  const { trans } = props.workbench;
  useSignal(model.notebook.changed);
  const runs = model.journal.all();
  const open = runs.some(run => !hasEnded(run.state));
  const now = useNow(open);
  const list = (shown: Run[]): JSX.Element => (
    <ul className="jp-EmrSpark-findings">
      {shown.map(run => (
        <RunItem key={run.tag} {...props} run={run} now={now} />
      ))}
    </ul>
  );
  const recent = runs.filter(
    (run, index) => index === 0 || !hasEnded(run.state)
  );
  const earlier = runs.filter(run => !recent.includes(run));
  const error = model.notebook.probe.isConnected
    ? model.runs.problem
    : new Error(
        trans.__(
          'Steps are followed through the kernel, which is not connected.'
        )
      );
  return runs.length ? (
    <>
      <Stale trans={trans} error={open ? error : undefined}>
        {list(recent)}
      </Stale>
      {earlier.length > 0 && (
        <Fold title={trans.__('Earlier steps (%1)', earlier.length)}>
          {list(earlier)}
        </Fold>
      )}
    </>
  ) : null;
}

function RunItem({
  workbench,
  model,
  run,
  now
}: StepProps & { run: Run; now: number }): JSX.Element {
  const { trans, app } = workbench;
  const { state, startedAt, failure } = run;
  const args = { notebook: model.notebook.panel.id, tag: run.tag };
  const action = (id: string, label: string): React.ReactNode =>
    app.commands.isEnabled(id, args) && (
      <CommandButton commands={app.commands} id={id} args={args} look="link">
        {label}
      </CommandButton>
    );
  const until = hasEnded(state) ? run.endedAt : now;
  const place =
    failure?.place &&
    (findPlace(failure.place, model.notebook.read().cells) ?? failure.place);
  const sent = new Date(run.sentAt).toLocaleString(undefined, {
    dateStyle: 'short',
    timeStyle: 'short'
  });
  const id =
    run.id &&
    (run.via === 'batch' ? trans.__('Livy batch %1', run.id) : run.id);
  return (
    <li
      className="jp-EmrSpark-note jp-EmrSpark-run"
      data-severity={SEVERITIES[state] ?? 'info'}
      data-state={state}
    >
      <div>
        <strong aria-live="polite">{stateLabel(state, trans)}</strong>
        {startedAt && until && ` · ${formatDuration(until - startedAt)}`} ·{' '}
        {sent}
      </div>
      <code title={run.name}>{id ?? run.name}</code>
      <Explanation run={run} trans={trans} />
      <Row>
        {place &&
          action(
            CommandIDs.goToFailure,
            trans.__('Cell %1, line %2', place.cell + 1, place.line)
          )}
        {action(CommandIDs.showOutput, trans.__('Output'))}
        {action(CommandIDs.cancel, trans.__('Cancel'))}
        {state === 'unknown' &&
          action(CommandIDs.refresh, trans.__('Look again'))}
        {action(CommandIDs.forget, trans.__('Remove'))}
      </Row>
    </li>
  );
}

function Explanation({
  run,
  trans
}: {
  run: Run;
  trans: TranslationBundle;
}): JSX.Element | null {
  const { state, reason, failure, applicationId } = run;
  let text: string | undefined;
  if (state === 'failed') {
    const message = failure?.message || reason;
    return message ? <pre tabIndex={0}>{message}</pre> : null;
  } else if (state === 'unknown') {
    text = run.id
      ? trans.__('It is no longer listed, so how it ended is not known.')
      : trans.__(
          'No reply came, and nothing of this name is listed yet. It may still run, so it has not been sent again.'
        );
  } else if (state === 'cancelled' && run.unconfirmed) {
    text = trans.__(
      'YARN could not be asked, so its application may still run. Look for the tag `%1` there.',
      run.tag
    );
  } else if (state === 'cancelled' && applicationId) {
    text = trans.__('YARN confirms that its application has stopped.');
  } else if (state === 'running' && hasEnded(run.reported)) {
    text = trans.__('The step has ended, but its YARN application still runs.');
  } else if (
    state === 'running' &&
    /limit exceeded|waiting for resources/i.test(reason ?? '')
  ) {
    text = trans.__('YARN has no room for its driver yet.');
  }
  return text ? <Note>{text}</Note> : null;
}

function stateLabel(state: RunState, trans: TranslationBundle): string {
  return {
    sending: trans.__('Sending'),
    unknown: trans.__('Outcome unknown'),
    pending: trans.__('Pending'),
    running: trans.__('Running'),
    cancelling: trans.__('Cancelling'),
    completed: trans.__('Completed'),
    failed: trans.__('Failed'),
    cancelled: trans.__('Cancelled')
  }[state];
}
