import type { TranslationBundle } from '@jupyterlab/translation';

import { formatDuration, HOUR } from '../../core/duration';
import type { Deadline, Expiry } from '../../core/session/expiry';
import { phaseOf, type Session } from '../../core/session/types';

export function clockTime(time: number, now: number): string {
  return new Date(time).toLocaleTimeString(undefined, {
    hour: 'numeric',
    minute: '2-digit',
    weekday: Math.abs(time - now) > 12 * HOUR ? 'short' : undefined
  });
}

export function stateOf(session: Session, trans: TranslationBundle): string {
  return {
    starting: trans.__('starting'),
    live: session.state!,
    failed: trans.__('did not start'),
    died: trans.__('ended'),
    stopped: trans.__('stopped')
  }[phaseOf(session)];
}

/** The deadline to count down to: when Livy may delete the session. */
export function countdownOf({ deadlines }: Expiry): Deadline | undefined {
  return deadlines.find(({ kind }) => kind !== 'stall');
}

/** A few words on how long a live session has. */
export function timeLeft(
  expiry: Expiry,
  now: number,
  trans: TranslationBundle
): string {
  const deadline = countdownOf(expiry);
  if (deadline) {
    return deadline.at > now
      ? trans.__('%1 left', formatDuration(deadline.at - now))
      : trans.__('due to end');
  }
  if (!expiry.hold) {
    return trans.__('time left unknown');
  }
  return expiry.hold.by === 'Livy'
    ? trans.__('no timeout')
    : trans.__('kept alive');
}

export function warningOf(
  { kind, at }: Deadline,
  subject: string,
  now: number,
  trans: TranslationBundle
): string {
  const time = clockTime(at, now);
  const left = formatDuration(at - now);
  // A notification stays up, so the clock time is what remains true.
  return {
    idle: trans.__(
      '%1: Livy deletes the idle session in %2, at %3.',
      subject,
      left,
      time
    ),
    lifetime: trans.__(
      "%1: the session's lifetime ends in %2, at %3. It cannot be extended.",
      subject,
      left,
      time
    ),
    stall: trans.__(
      '%1: the running cell shows no progress. Keep-alive stops in %2, at %3.',
      subject,
      left,
      time
    )
  }[kind];
}
