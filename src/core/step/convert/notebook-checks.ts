import type { Range } from '../../finding';
import { maskText } from '../../secrets';
import { UNKNOWN } from './python/values';
import type { ReadCell } from './reading';
import type { StepFinding, Write } from './types';

/** The step runs from the top, whatever order the notebook was run in. */
export function checkOrder(cells: readonly ReadCell[]): StepFinding[] {
  const run = cells.filter(({ executionCount }) => executionCount !== null);
  const early = run.findIndex(
    (cell, at) => at > 0 && cell.executionCount! < run[at - 1].executionCount!
  );
  const unrun = cells.filter(({ executionCount }) => executionCount === null);
  const findings: StepFinding[] = [];
  if (early > 0) {
    findings.push({
      rule: 'out-of-order',
      severity: 'warning',
      message: `This cell was last run before cell ${run[early - 1].index + 1}. The step runs from the top, so its result may differ from what you saw.`,
      cell: run[early].index
    });
  }
  if (run.length && unrun.length) {
    const others =
      unrun.length > 1 ? ` and ${unrun.length - 1} more have` : ' has';
    findings.push({
      rule: 'not-run',
      severity: 'warning',
      message: `This cell${others} not been run. The step runs every cell that is not left out.`,
      cell: unrun[0].index
    });
  }
  return findings;
}

/** In plain IPython each session has its own language and its own variables. */
export function checkSessions(
  all: readonly ReadCell[],
  cells: readonly ReadCell[]
): StepFinding[] {
  const languages = new Map(all.flatMap(({ reading }) => reading.added));
  const only = languages.size === 1 ? [...languages.keys()][0] : undefined;
  let first: string | undefined;
  return cells.flatMap(({ index: cell, reading }): StepFinding[] => {
    const session = reading.session ?? only;
    const language = languages.get(session ?? '') ?? 'python';
    if (!/^python/i.test(language)) {
      const message = `The session \`${session}\` runs ${language}, which needs a jar. Only Python can become a script.`;
      return [{ rule: 'other-language', severity: 'error', message, cell }];
    }
    first ??= session;
    if (session !== undefined && session !== first) {
      const message = `This cell runs in the session \`${session}\`, and others in \`${first}\`. A step is one session: leave the cells of one out.`;
      return [{ rule: 'several-sessions', severity: 'error', message, cell }];
    }
    return [];
  });
}

export function checkStop(cells: readonly ReadCell[]): StepFinding[] {
  const at = cells.findIndex(({ reading }) => reading.stop);
  const range = cells[at]?.reading.stop;
  const usedAfter =
    range &&
    cells
      .slice(at)
      .some(({ reading }, offset) =>
        [
          ...reading.data,
          ...reading.reads.filter(({ name }) =>
            /^(spark|sc|sqlContext|SparkSession)$/.test(name)
          )
        ].some(use => offset > 0 || use.range.from >= range.to)
      );
  const message =
    'Spark code follows this line. In cluster mode a stopped session cannot be started again: move it to the end, or remove it.';
  return usedAfter
    ? [
        {
          rule: 'early-stop',
          severity: 'warning',
          message,
          cell: cells[at].index,
          range
        }
      ]
    : [];
}

export function checkInstalls(
  installs: readonly { requirement: string; cell: number; range: Range }[],
  environment: string | undefined
): StepFinding[] {
  return installs.map(({ requirement, cell, range }) => {
    const name = requirement.includes(UNKNOWN)
      ? 'this package'
      : `\`${maskText(requirement)}\``;
    const message = environment
      ? `This install is left out: the packed environment must hold ${name}.`
      : `Only a notebook can install ${name} this way. Give a packed environment that holds it, or waive this if every node has it.`;
    return {
      rule: 'package',
      severity: environment ? 'info' : 'error',
      message,
      cell,
      range
    };
  });
}

export function checkOutcome(
  all: readonly ReadCell[],
  writes: readonly Write[]
): StepFinding[] {
  const findings: StepFinding[] = [];
  const local = all.filter(({ reading, skipped }) => reading.local && !skipped);
  if (!writes.length) {
    findings.push({
      rule: 'no-write',
      severity: 'warning',
      message:
        "No cell seems to write anything, so the step may succeed and leave nothing. What it prints goes to the driver's log."
    });
  }
  if (local.length) {
    const subject =
      local.length > 1
        ? `This cell and ${local.length - 1} more run`
        : 'This cell runs';
    findings.push({
      rule: 'local-cells',
      severity: 'info',
      message: `${subject} beside Jupyter, and the step holds only what runs in Spark.`,
      cell: local[0].index
    });
  }
  return findings;
}
