import { MINUTE } from '../duration';
import type { Limits } from './limits';
import type { KernelState, Session } from './types';

// Livy sweeps once a minute.
const OUTLIVED = 2 * MINUTE;

export interface Deadline {
  /** `stall` is when keep-alive gives up on a cell; the others are when Livy may delete. */
  kind: 'idle' | 'lifetime' | 'stall';
  at: number;
  /** How long the whole wait is. */
  span: number;
}

export interface Expiry {
  /** What keeps the idle clock from running out. */
  hold?: { by: 'cell' | 'lease'; until: number } | { by: 'Livy' };
  /** Soonest first. None, without a hold, means that the time left is unknown. */
  deadlines: Deadline[];
}

/**
 * When a live session may end, erring early. `kernel` is undefined while the
 * kernel is out of touch: nothing is then trusted to be keeping the session.
 */
export function expiryOf(
  session: Session,
  kernel: Pick<KernelState, 'running' | 'guardedUntil'> | undefined,
  limits: Limits,
  now: number
): Expiry {
  const hold = holdOf(session, kernel, limits, now);
  const deadlines: Deadline[] = [];
  if (!hold && session.activeAt) {
    const span = limits.idle.value;
    deadlines.push({ kind: 'idle', at: session.activeAt + span, span });
  }
  if (hold?.by === 'cell') {
    const span = hold.until - kernel!.running!.since;
    deadlines.push({ kind: 'stall', at: hold.until, span });
  }
  if (limits.lifetime && session.createdAt) {
    const span = limits.lifetime.value;
    deadlines.push({ kind: 'lifetime', at: session.createdAt + span, span });
  }
  // A session seen well past a deadline has proved it wrong.
  const open = deadlines.filter(({ at }) => !(session.seenAt! > at + OUTLIVED));
  return { hold, deadlines: open.sort((a, b) => a.at - b.at) };
}

function holdOf(
  session: Session,
  kernel: Pick<KernelState, 'running' | 'guardedUntil'> | undefined,
  limits: Limits,
  now: number
): Expiry['hold'] {
  if (limits.idle.value === Infinity) {
    return { by: 'Livy' };
  }
  if (!kernel || session.problem) {
    return undefined;
  }
  if (limits.skipBusy && session.state === 'busy') {
    return { by: 'Livy' };
  }
  const cell = kernel.running ? kernel.guardedUntil : 0;
  const lease = session.leaseUntil ?? 0;
  return now < Math.max(cell, lease) && !session.touchProblem
    ? { by: cell > lease ? 'cell' : 'lease', until: Math.max(cell, lease) }
    : undefined;
}

/** How many of the warnings, given in ms ahead, are due. Short waits scale them down. */
export function warningsDue(
  { at, span }: Deadline,
  leads: readonly number[],
  now: number
): number {
  const scale = Math.min(1, span / (2 * Math.max(...leads)));
  return leads.filter(lead => at - now <= lead * scale).length;
}
