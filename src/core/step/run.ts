import { HOUR, MINUTE } from '../duration';
import type { Failure, SourceMap } from './traceback';

export type RunState =
  /** The request is on its way. */
  | 'sending'
  /** No reply came, and no step of its name has been seen. It may yet appear. */
  | 'unknown'
  | 'pending'
  | 'running'
  | 'cancelling'
  | 'completed'
  | 'failed'
  | 'cancelled';

/** One submission of a notebook. Plain JSON, so that it outlives the page. */
export interface Run {
  /** Its YARN tag, which also identifies it. */
  tag: string;
  name: string;
  via: 'step' | 'batch';
  /** The EMR cluster's id, or Livy's address. */
  target: string;
  scriptUri: string;
  state: RunState;
  /** Times are in milliseconds since 1970. */
  sentAt: number;
  startedAt?: number;
  endedAt?: number;
  /** The step's or the batch's id. */
  id?: string;
  applicationId?: string;
  /** The last state that EMR or Livy gave. */
  reported?: Report['state'];
  /** Why it waits, or why it ended, in YARN's or EMR's words. */
  reason?: string;
  logUri?: string;
  map?: SourceMap;
  failure?: Failure;
  /** Whether the user cancelled it here. Only then is its application killed. */
  cancelAsked?: boolean;
  /** Set when a cancelled run's application could not be seen to stop. */
  unconfirmed?: boolean;
}

/** What one service says about a run. */
export interface Report {
  state: 'pending' | 'running' | 'completed' | 'failed' | 'cancelled';
  id?: string;
  applicationId?: string;
  startedAt?: number;
  endedAt?: number;
  reason?: string;
}

export function hasEnded(
  state: RunState | undefined
): state is 'completed' | 'failed' | 'cancelled' {
  return state === 'completed' || state === 'failed' || state === 'cancelled';
}

/** Whether asking may still bring news of a run's state. */
export function isOpen(run: Run, now: number): boolean {
  if (run.state === 'unknown') {
    return now < run.sentAt + HOUR;
  }
  const settled = hasEnded(run.reported) && !run.unconfirmed;
  return !hasEnded(run.state) || (!settled && endedLately(run, now));
}

/** Whether its last logs may still be on their way to S3, which takes about five minutes. */
export function endedLately(run: Run, now: number): boolean {
  return now < (run.endedAt ?? run.sentAt) + 15 * MINUTE;
}

/**
 * A run after news from its owner (EMR or Livy), from YARN, or both.
 *
 * YARN is asked far more often, so it usually brings the news; the owner has the
 * last word. But a cluster-mode application outlives a step that is cancelled or
 * loses its spark-submit, and a run has not ended while its application lives.
 *
 * A report is `null` when the service does not list the run, and undefined when
 * the service was not asked or could not say.
 */
export function advance(
  run: Run,
  owner: Report | null | undefined,
  application: Report | null | undefined
): Run {
  // Livy forgets a batch soon after it ends, which leaves YARN the last word.
  const forgotten = owner === null && run.id !== undefined;
  const reported = forgotten
    ? (application?.state ?? (hasEnded(run.state) ? run.state : undefined))
    : (owner?.state ?? run.reported);
  const resumed = run.unconfirmed && run.cancelAsked ? 'cancelling' : run.state;
  const was = forgotten && !reported ? 'unknown' : resumed;
  const state = nextState(was, reported, application);
  const ended = hasEnded(state);
  const reason = application ? application.reason : run.reason;
  return {
    ...run,
    state,
    reported,
    id: owner?.id ?? run.id,
    applicationId:
      application?.applicationId ?? owner?.applicationId ?? run.applicationId,
    startedAt: owner?.startedAt ?? run.startedAt ?? application?.startedAt,
    endedAt: ended
      ? (owner?.endedAt ?? run.endedAt ?? application?.endedAt)
      : undefined,
    reason: reason ?? owner?.reason,
    unconfirmed:
      state === 'cancelled' &&
      application === undefined &&
      (run.state === 'cancelled'
        ? run.unconfirmed
        : (owner?.startedAt ?? run.startedAt) !== undefined)
  };
}

function nextState(
  state: RunState,
  reported: Report['state'] | undefined,
  application: Report | null | undefined
): RunState {
  const cancelling = state === 'cancelling';
  if (application && !hasEnded(application.state)) {
    return cancelling ? state : 'running';
  }
  if (reported && hasEnded(reported)) {
    // EMR calls a step failed when its application was killed, and cancelled even if that had just succeeded.
    const known = application?.state ?? state;
    if (reported === 'failed') {
      return known === 'cancelled' ? known : reported;
    }
    return known === 'completed' ? known : reported;
  }
  if (application) {
    return application.state;
  }
  const stale = reported === 'pending' && state === 'running';
  return cancelling || stale || hasEnded(state) ? state : (reported ?? state);
}
