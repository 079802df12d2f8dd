import type { Statement } from '../session/types';

/** Within one run of a cell, sparkmagic posts the next statement at once. */
const SAME_RUN_MS = 1000;

/** One run of a cell. `%%sql` and `-o` send more than one statement. */
export interface CellRun {
  cellId: string | null;
  statementIds: number[];
  /** Livy's own estimate for the last statement, from 0 to 1. */
  progress: number;
  endedAt?: number;
}

/** Oldest first. */
export function cellRuns(statements: readonly Statement[]): CellRun[] {
  const runs: CellRun[] = [];
  for (const { id, cellId, progress, postedAt, endedAt } of statements) {
    const last = runs.at(-1);
    const continues =
      last?.cellId === cellId && postedAt - (last.endedAt ?? 0) < SAME_RUN_MS;
    const earlier = continues ? runs.pop()!.statementIds : [];
    runs.push({ cellId, statementIds: [...earlier, id], progress, endedAt });
  }
  return runs;
}
