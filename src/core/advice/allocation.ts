import type { Snapshot } from './metrics';
import {
  type DynamicAllocation,
  executorsNeeded,
  reachableExecutors,
  type Settings
} from './settings';
import { count, describeSeconds } from './wording';

/** Longer than it takes a granted container to show up after Spark asks for it. */
const GRANT_SECONDS = 10;

/** The session's load at one moment. */
export interface Load {
  executors: number;
  /** Tasks running or waiting. */
  backlog: number;
  /** How long the executor count, and whether there is a backlog, have been as they are. */
  steadySeconds: number;
  /** How long there has been no backlog. */
  idleSeconds: number;
  /** How many executors the cluster would grant in all, if known. */
  capacity?: number;
}

/** One sentence on what dynamic allocation is doing now. */
export function describeAllocation(snapshot: Snapshot, load: Load): string {
  const { settings } = snapshot;
  if (!settings.dynamic) {
    return load.executors < settings.max
      ? waiting(settings.max, load)
      : `Dynamic allocation is off: the session keeps ${count(settings.max, 'executor')}, busy or not.`;
  }
  return load.backlog
    ? describeBusy(settings, settings.dynamic, load)
    : describeIdle(snapshot, settings.dynamic, load);
}

function waiting(wanted: number, { executors, capacity }: Load): string {
  const full = capacity !== undefined && capacity <= executors;
  return `Waiting for YARN: it has granted ${executors} of ${count(wanted, 'executor')}${full ? ', and has no room for more' : ''}.`;
}

function describeBusy(
  settings: Settings,
  { backlogSeconds }: DynamicAllocation,
  load: Load
): string {
  const { executors, backlog, capacity = Infinity } = load;
  const needed = executorsNeeded(backlog, settings);
  const target = Math.min(needed, settings.max);
  const tasks = count(backlog, 'task');
  if (executors < target) {
    const stalled = load.steadySeconds > backlogSeconds + GRANT_SECONDS;
    return stalled || capacity <= executors
      ? waiting(target, load)
      : `Ramping up from ${executors} to ${count(target, 'executor')} for ${tasks}: Spark asks for 1, 2, 4, … more after each ${describeSeconds(backlogSeconds)} of backlog.`;
  }
  if (needed > executors) {
    return `At maxExecutors (${settings.max}): ${tasks} could use ${needed}.`;
  }
  const slots =
    reachableExecutors(settings, executors, load.capacity) *
    settings.slotsPerExecutor;
  return backlog < slots
    ? `Limited by partitions: ${tasks} left to run, for up to ${count(slots, 'core')}.`
    : `Enough executors for the backlog: ${tasks} on ${count(executors, 'executor')}.`;
}

function describeIdle(
  snapshot: Snapshot,
  dynamic: DynamicAllocation,
  load: Load
): string {
  const { min } = snapshot.settings;
  if (load.executors < min) {
    return waiting(min, load);
  }
  if (load.executors === min) {
    return min
      ? `Idle at minExecutors (${min}).`
      : 'Idle with no executors: the next job asks for them.';
  }
  const held = heldExecutors(snapshot, load.idleSeconds);
  if (held) {
    return `Holding ${count(held.executors, 'idle executor')} for ${held.data} data.`;
  }
  const left = dynamic.idleSeconds - load.idleSeconds;
  return `Releasing ${count(load.executors - min, 'idle executor')}${left >= 1 ? ` within ${describeSeconds(left)}` : ''}.`;
}

/** The executors that stay past the idle timeout, and for what (ExecutorMonitor.updateTimeout). */
export function heldExecutors(
  {
    settings: { dynamic },
    executors
  }: Pick<Snapshot, 'settings' | 'executors'>,
  idleSeconds: number
): { executors: number; data: 'cached' | 'shuffle' } | undefined {
  if (!dynamic) {
    return undefined;
  }
  const alive = executors.filter(executor => !executor.removed);
  const outlasts = (timeout: number): boolean =>
    timeout > Math.max(idleSeconds, dynamic.idleSeconds);
  const cached = alive.filter(executor => executor.cachedBlocks).length;
  if (cached && outlasts(dynamic.cachedSeconds)) {
    return { executors: cached, data: 'cached' };
  }
  const shuffled = alive.filter(executor => executor.shuffleWriteBytes).length;
  return shuffled && outlasts(dynamic.shuffleSeconds)
    ? { executors: shuffled, data: 'shuffle' }
    : undefined;
}
