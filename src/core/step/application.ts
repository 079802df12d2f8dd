import type { Application } from '../session/types';
import type { Report } from './run';

const MAX_REASON = 600;

/** What YARN says about a run. An application that waits for room counts as running, as its step does. */
export function reportOfApplication(application: Application): Report {
  const { id, state, finalStatus, diagnostics, startedTime, finishedTime } =
    application;
  const outcomes: Record<string, Report['state']> = {
    SUCCEEDED: 'completed',
    KILLED: 'cancelled'
  };
  const ended = ['FINISHED', 'FAILED', 'KILLED'].includes(state);
  return {
    applicationId: id,
    state: ended ? (outcomes[finalStatus] ?? 'failed') : 'running',
    startedAt: startedTime || undefined,
    endedAt: finishedTime || undefined,
    reason: diagnostics.trim().slice(0, MAX_REASON) || undefined
  };
}
