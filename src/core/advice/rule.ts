import type { Severity } from '../finding';
import type { Cluster } from '../sizing/cluster';
import type { Executor, Stage, StageDetail } from './metrics';
import type { Settings } from './settings';

/** One kind of advice. A new one is a file in rules/ and a line in its index. */
export interface Rule {
  id: string;
  severity: Severity;
  check: (work: Work) => Advice[];
}

/** What one cell did, and what it had to do it with. */
export interface Work {
  settings: Settings;
  cluster?: Cluster;
  /** How many executors like the session's the cluster has room for, its own included. */
  room?: number;
  stages: Stage[];
  /** Those that were alive at some time during the cell. */
  executors: Executor[];
  /** How many executors were alive as the cell began. */
  executorsAtStart: number;
  /** How many tasks the session can run at once under load. */
  slots: number;
  /** How long the session has run no job; 0 when the advice is on a cell. */
  idleSeconds: number;
}

export interface Advice {
  /** The measured evidence, then the fix. Backticks mark code. */
  message: string;
  remedy?: Remedy;
  /** The stage that it explains, and the seconds that the fix should save there. */
  gain?: { stage: Stage; seconds: number };
}

/** The arguments of the Insert Spark config command. */
export type Pins = Record<string, string | number | boolean>;

export type Remedy =
  /** Settings that Spark honours at run time: only `spark.sql.*` ones. */
  | { set: Record<`spark.sql.${string}`, string | number | boolean> }
  /** Values to pin in a new session's plan. */
  | { restart: Pins }
  /** Code that only the user can place. */
  | { code: string };

export type SlowStage = Stage & StageDetail;
type StageAdvice = Omit<Advice, 'gain'> & { saves: number };

/** Makes a rule's check out of one that looks at a single slow stage. */
export function eachStage(
  check: (stage: SlowStage, work: Work) => StageAdvice | undefined
): Rule['check'] {
  return work =>
    work.stages.flatMap(stage => {
      const found = stage.detail && check({ ...stage, ...stage.detail }, work);
      return found ? { ...found, gain: { stage, seconds: found.saves } } : [];
    });
}
