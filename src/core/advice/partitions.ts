/** What the rules about partition counts share. */
import { endOf, type Scan, sum } from './metrics';
import type { SlowStage, Work } from './rule';
import { isAtLeast } from './settings';
import { count, formatBytes, MIB, ran } from './wording';

/** Spark's own `advisoryPartitionSizeInBytes`. */
const PARTITION_BYTES = 64 * MIB;
/** These read a partition or two on purpose, or come before the user's code. */
const PEEK = /^(take|first|runJob|csv|json|load) at /;
const TEXT_FORMATS = ['csv', 'json', 'text', 'xml'];

/** Evidence that a stage left most cores idle for want of tasks. */
export interface Starvation {
  evidence: string;
  saves: number;
  /** A count that would fill the cores. */
  partitions: number;
}

export function starvation(
  stage: SlowStage,
  work: Work
): Starvation | undefined {
  const { slots } = work;
  const alongside = work.stages.filter(
    other => other.startedAt < endOf(stage) && endOf(other) > stage.startedAt
  );
  const busy = sum(alongside, other => Math.min(other.tasks.total, slots));
  const peeks = stage.query ? stage.query.limited : PEEK.test(stage.name);
  if (busy * 2 > slots || peeks) {
    return undefined;
  }
  return {
    evidence: `${ran(stage)}, with ${count(slots, 'core')} to use`,
    saves: stage.longestTaskSeconds * (1 - busy / slots),
    partitions: partitionsFor(stage.shuffleReadBytes, work)
  };
}

/** Two tasks for each core, and none too large. */
export function partitionsFor(bytes: number, { slots }: Work): number {
  return Math.max(2, Math.ceil(bytes / PARTITION_BYTES / slots)) * slots;
}

/** The settings that give a shuffle this many partitions. */
export function shufflePartitions(
  partitions: number,
  { settings }: Work
): Record<string, number> {
  // Where this is set, it takes the place of the usual key (SQLConf.numShufflePartitions).
  const initial = 'spark.sql.adaptive.coalescePartitions.initialPartitionNum';
  return {
    'spark.sql.shuffle.partitions': partitions,
    ...(initial in settings.conf && { [initial]: partitions })
  };
}

/** The settings that have a join's largest partition split among the cores (OptimizeSkewedJoin). */
export function splitHotKeys(
  stage: SlowStage,
  { slots, settings }: Work
): Record<string, string | number | boolean> {
  const piece = formatBytes(stage.largestShuffleReadBytes / (2 * slots));
  return {
    'spark.sql.adaptive.enabled': true,
    'spark.sql.adaptive.skewJoin.enabled': true,
    'spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes': piece,
    'spark.sql.adaptive.skewJoin.skewedPartitionFactor': 2,
    'spark.sql.adaptive.advisoryPartitionSizeInBytes': piece,
    ...(isAtLeast(settings, '3.3') && {
      'spark.sql.adaptive.forceOptimizeSkewedJoin': true
    })
  };
}

/** What decided the task count of a stage that reads a shuffle. */
export function countSource({
  query,
  tasks,
  shuffleReadBytes
}: SlowStage): 'settings' | 'merging' | 'code' | undefined {
  if (!query || !shuffleReadBytes) {
    return undefined;
  }
  const shuffle = query.shuffles.find(each => each.partitions === tasks.total);
  if (shuffle) {
    return shuffle.fromSettings ? 'settings' : 'code';
  }
  return query.mergedTo.includes(tasks.total) ? 'merging' : undefined;
}

/** The files that a stage read: those of the query's scan nearest in size. */
export function scanOf({ query, inputBytes }: SlowStage): Scan | undefined {
  const distance = (scan: Scan): number => Math.abs(scan.bytes - inputBytes);
  return inputBytes
    ? [...(query?.scans ?? [])].sort((a, b) => distance(a) - distance(b))[0]
    : undefined;
}

export function isText(scan: Scan): boolean {
  return TEXT_FORMATS.includes(scan.format);
}

/** Whether the code already spreads the stage's rows wider, so that only the stage itself is slow. */
export function isRepartitioned({ query, tasks }: SlowStage): boolean {
  return !!query?.shuffles.some(
    shuffle => !shuffle.fromSettings && shuffle.partitions > tasks.total
  );
}

/** Whether the stage's time went on the number of its tasks, not on their data. */
export function hasTinyTasks(stage: SlowStage, { slots }: Work): boolean {
  const tasks = stage.tasks.total;
  return (
    tasks >= Math.max(100, 20 * slots) &&
    stage.taskSeconds / tasks < 0.5 &&
    (stage.inputBytes + stage.shuffleReadBytes) / tasks < MIB
  );
}
