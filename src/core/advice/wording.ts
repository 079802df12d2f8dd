import { formatDuration } from '../duration';
import { describeMemory } from '../sizing/memory';
import type { Stage } from './metrics';

const KIB = 2 ** 10;
export const MIB = 2 ** 20;

/** `1 task`, `1,200 tasks`. */
export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;
}

export function describeBytes(bytes: number): string {
  return bytes < MIB
    ? `${Math.ceil(bytes / KIB)} KiB`
    : describeMemory(bytes / MIB);
}

/** A size in Spark's syntax. */
export function formatBytes(bytes: number): string {
  return bytes < 4 * MIB
    ? `${Math.ceil(bytes / KIB)}k`
    : `${Math.ceil(bytes / MIB)}m`;
}

/** `Stage 4 ran 2 tasks in 31 s`. */
export function ran({ id, tasks, seconds }: Stage): string {
  return `Stage ${id} ran ${count(tasks.total, 'task')} in ${describeSeconds(seconds)}`;
}

export function describeSeconds(seconds: number): string {
  return formatDuration(seconds * 1000);
}
