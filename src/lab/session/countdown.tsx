import React from 'react';

import { formatDuration } from '../../core/duration';
import { type Expiry, warningsDue } from '../../core/session/expiry';
import { describeProblem } from '../../core/session/problem';
import type { Session } from '../../core/session/types';
import { Meter, Note, Row, SourceTag } from '../common/components';
import { Choice } from '../common/fields';
import { useNow } from '../common/hooks';
import { Action, type ViewProps } from './action';
import { CommandIDs, LEASE_HOURS } from './ids';
import { clockTime, countdownOf, timeLeft } from './wording';

type Props = ViewProps & { session: Session };

/** A live session's time left, and the ways to get more or less. */
export function Countdown(
  props: Props & { heading: JSX.Element }
): JSX.Element {
  const { model, workbench, session } = props;
  const { trans, app } = workbench;
  const now = useNow(true);
  const expiry = model.expiry(session, now);
  const deadline = countdownOf(expiry);
  const isNear =
    deadline && warningsDue(deadline, model.preferences.leads, now);
  const left = timeLeft(expiry, now, trans);
  return (
    <>
      <div className="jp-EmrSpark-spread">
        {props.heading}
        <span role="timer">{left}</span>
      </div>
      {(deadline || expiry.hold) && (
        <Meter
          label={trans.__('Time left')}
          value={deadline ? (deadline.at - now) / deadline.span : 1}
          severity={isNear ? 'warning' : undefined}
        />
      )}
      <Reason {...props} expiry={expiry} now={now} />
      {session.touchProblem && (
        <Note severity="error">
          {trans.__(
            'Keep-alive is failing. %1',
            describeProblem('Livy', session.touchProblem)
          )}
        </Note>
      )}
      <Row>
        <Action {...props} id={CommandIDs.keepAlive}>
          {trans.__('Keep alive')}
        </Action>
        {LEASE_HOURS.map(hours => (
          <Action
            {...props}
            key={hours}
            id={CommandIDs.keepAlive}
            args={{ hours }}
          >
            <span className="jp-EmrSpark-forReaders">
              {trans.__('Keep alive for')}{' '}
            </span>
            {trans.__('%1 h', hours)}
          </Action>
        ))}
      </Row>
      <Row>
        <Action {...props} id={CommandIDs.stop} look="link" />
        {app.commands.isEnabled(CommandIDs.release) && (
          <Action {...props} id={CommandIDs.release} look="link">
            {trans.__('Let it lapse')}
          </Action>
        )}
      </Row>
      <Choice
        label={app.commands.label(CommandIDs.stopAfterRun)}
        checked={!!session.stopAfterRun}
        disabled={!app.commands.isEnabled(CommandIDs.stopAfterRun)}
        onChange={() => void app.commands.execute(CommandIDs.stopAfterRun)}
      />
    </>
  );
}

function Reason(props: Props & { expiry: Expiry; now: number }): JSX.Element {
  const { model, workbench, session, expiry, now } = props;
  const { trans } = workbench;
  const { hold } = expiry;
  const { idle, lifetime } = model.limits(session);
  const stall = formatDuration(model.preferences.stallLimit);
  return (
    <Note>
      {hold?.by === 'lease' &&
        trans.__('Kept alive until %1.', clockTime(hold.until, now))}
      {!hold &&
        !expiry.deadlines.length &&
        (session.activeAt
          ? trans.__(
              'It has outlived this limit, so the true one is longer or another client uses it.'
            )
          : trans.__(
              'The countdown starts with the next cell or Keep alive.'
            ))}{' '}
      {hold?.by === 'cell' ? (
        // One line, as the limit is, so that nothing below moves as cells start and end.
        <span
          title={trans.__(
            'Kept alive while the cell runs: until %1, unless its progress moves.',
            clockTime(hold.until, now)
          )}
        >
          {trans.__('Until %1 without progress', stall)}
        </span>
      ) : (
        <>
          {idle.value === Infinity
            ? trans.__("Livy's timeout is off")
            : trans.__('Idle limit %1', formatDuration(idle.value))}{' '}
          <SourceTag source={idle.source} />
        </>
      )}
      {lifetime && (
        <div>
          {trans.__(
            'Lifetime %1, which cannot be extended',
            formatDuration(lifetime.value)
          )}{' '}
          <SourceTag source={lifetime.source} />
        </div>
      )}
    </Note>
  );
}
