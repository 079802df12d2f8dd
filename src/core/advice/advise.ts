import { type Finding, worstFirst } from '../finding';
import type { Cluster } from '../sizing/cluster';
import {
  secondsOf,
  type Executor,
  type Job,
  type Snapshot,
  stagesOf,
  sum
} from './metrics';
import { roomFor } from './replan';
import type { Advice, Remedy, Work } from './rule';
import { RULES } from './rules';
import { reachableExecutors } from './settings';

const MAX_FINDINGS = 3;
/** Advice must promise this many seconds, and this share of the cell's time. */
const WORTHWHILE = { seconds: 4, share: 0.2 };

export interface Advised extends Pick<
  Finding,
  'rule' | 'severity' | 'message'
> {
  remedy?: Remedy;
  /** The seconds that the fix should save; a crash outweighs any. */
  saves: number;
}

/** All that is worth fixing about the jobs of one cell. */
export function adviseOnCell(
  snapshot: Snapshot,
  jobs: readonly Job[],
  cluster?: Cluster
): Advised[] {
  if (!jobs.length) {
    return [];
  }
  const from = jobs[0].startedAt;
  const seconds = secondsOf(jobs);
  const least = Math.max(WORTHWHILE.seconds, WORTHWHILE.share * seconds);
  const { settings } = snapshot;
  const executors = during(snapshot.executors, from, from + 1000 * seconds);
  const held = executors.filter(executor => !executor.removed).length;
  const room = cluster && roomFor(settings, cluster);
  const reachable = reachableExecutors(settings, held, room);
  return explain({
    settings,
    cluster,
    room,
    stages: stagesOf(jobs, snapshot),
    executors,
    executorsAtStart: executors.filter(each => each.addedAt <= from).length,
    slots: Math.max(1, reachable) * settings.slotsPerExecutor,
    idleSeconds: 0
  }).filter(advice => advice.saves >= least);
}

/** The executors of a span of time, as they were at its end. A later loss is another cell's. */
function during(
  executors: readonly Executor[],
  from: number,
  to: number
): Executor[] {
  return executors
    .filter(
      ({ addedAt, removed }) => addedAt <= to && (removed?.at ?? to) >= from
    )
    .map(({ removed, ...executor }) =>
      removed && removed.at <= to ? { ...executor, removed } : executor
    );
}

/** What is worth fixing about a session that has run no job for so long. */
export function adviseOnIdling(
  { settings, executors }: Snapshot,
  idleSeconds: number
): Advised[] {
  const alive = executors.filter(executor => !executor.removed);
  return explain({
    settings,
    stages: [],
    executors: alive,
    executorsAtStart: alive.length,
    slots: alive.length * settings.slotsPerExecutor,
    idleSeconds
  });
}

/** The few to show, worst first, less the muted kinds. */
export function choose<T extends Advised>(
  advice: readonly T[],
  muted: readonly string[] = []
): T[] {
  const wanted = advice
    .filter(({ rule }) => !muted.includes(rule))
    .sort((a, b) => b.saves - a.saves);
  return worstFirst(wanted).slice(0, MAX_FINDINGS);
}

/** Each rule's worst advice. A stage is explained once, by the first rule that can. */
function explain(work: Work): Advised[] {
  const explained = new Set<number | undefined>();
  const saving = ({ gain }: Advice): number =>
    gain?.seconds ?? Number.MAX_SAFE_INTEGER;
  return RULES.flatMap(({ id, severity, check }) => {
    const found = check(work)
      .filter(({ gain }) => !gain || !explained.has(gain.stage.id))
      .sort((a, b) => saving(b) - saving(a));
    found.forEach(({ gain }) => explained.add(gain?.stage.id));
    return found.slice(0, 1).map(({ message, remedy }) => ({
      rule: id,
      severity,
      message,
      remedy,
      saves: sum(found, saving)
    }));
  });
}
