import type { Work } from './rule';
import { count } from './wording';

/** Why the cell's executors went, and why its stages failed. */
function reasons({ executors, stages }: Work): string[] {
  return [
    ...executors.flatMap(executor => executor.removed?.reason ?? []),
    ...stages.flatMap(stage => stage.failure ?? [])
  ];
}

export function findReason(
  work: Work,
  cause: RegExp
): RegExpExecArray | undefined {
  return reasons(work).flatMap(reason => {
    const match = cause.exec(reason);
    return match ? [match] : [];
  })[0];
}

/** `2 executors`. A task can fail before its executor's loss is on record, so at least one. */
export function lostTo(work: Work, cause: RegExp): string {
  const lost = work.executors.filter(({ removed }) =>
    cause.test(removed?.reason ?? '')
  );
  return count(Math.max(1, lost.length), 'executor');
}
