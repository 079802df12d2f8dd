import type { Read } from './python/names';
import type { ReadCell } from './reading';
import { runsInStep } from './reading';
import { PREDEFINED } from './script';
import type { StepFinding } from './types';

const BUILTINS = new Set(
  `abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr
  classmethod compile complex delattr dict dir divmod enumerate eval exec exit filter
  float format frozenset getattr globals hasattr hash help hex id input int isinstance
  issubclass iter len list locals map max memoryview min next object oct open ord pow
  print property quit range repr reversed round set setattr slice sorted staticmethod
  str sum super tuple type vars zip _ Ellipsis NotImplemented GeneratorExit SystemExit
  KeyboardInterrupt StopIteration StopAsyncIteration`.split(/\s+/)
);
const BUILTIN_PATTERN = /^__\w+__$|(Error|Warning|Exception|ExceptionGroup)$/;

type Verdict = Pick<StepFinding, 'rule' | 'severity' | 'message'>;

/** Finds the names that the script uses and does not set, and those that Livy would have. */
export function checkNames(cells: readonly ReadCell[]): {
  predefined: Set<string>;
  findings: StepFinding[];
} {
  const inStep = cells.filter(runsInStep);
  const firstSet = new Map<string, { cell: number; at: number }>();
  const setLocally = new Map<string, number>();
  for (const { index, reading } of inStep) {
    for (const { name, at } of reading.variables) {
      const first = firstSet.get(name);
      if (!first || (first.cell === index && at < first.at)) {
        firstSet.set(name, { cell: index, at });
      }
    }
  }
  for (const { index, reading } of cells) {
    reading.localVariables.forEach(({ name }) => setLocally.set(name, index));
  }
  const stars = inStep.flatMap(({ reading }) => reading.stars);
  const hasOtherStar = stars.some(module => !module.startsWith('pyspark.sql'));
  const predefined = new Set<string>();
  const findings: StepFinding[] = [];
  const reported = new Set<string>();
  /** Names whose latest value, in the notebook, comes from a cell that is left out. */
  const lost = new Map<string, number>();
  let lostStar: number | undefined;

  const judge = (read: Read, cell: number): Verdict | undefined => {
    const { name, at, called } = read;
    const first = firstSet.get(name);
    const isSet =
      first &&
      (first.cell < cell ||
        (first.cell === cell && first.at <= at) ||
        at === Infinity);
    if (PREDEFINED.has(name) && (!isSet || at === Infinity)) {
      predefined.add(name);
    }
    const isKnown = isSet || PREDEFINED.has(name);
    const skipped = lost.get(name);
    if (skipped !== undefined && isKnown) {
      return PREDEFINED.has(name) || (first!.cell === cell && first!.at <= at)
        ? undefined
        : {
            rule: 'skipped-change',
            severity: 'warning',
            message: `Cell ${skipped + 1} changes \`${name}\` and is left out, so the step uses the value from before it.`
          };
    }
    const isBuiltin = BUILTINS.has(name) || BUILTIN_PATTERN.test(name);
    if (isKnown || (isBuiltin && skipped === undefined)) {
      return undefined;
    }
    // PySpark's modules export functions and classes; any other may export anything.
    const mayBeImported =
      hasOtherStar ||
      (stars.length > 0 && (called || /^[A-Z][a-z]/.test(name)));
    const severity = mayBeImported ? 'warning' : 'error';
    const local = setLocally.get(name);
    if (skipped !== undefined || (lostStar !== undefined && !mayBeImported)) {
      return {
        rule: 'skipped-name',
        severity,
        message: `\`${name}\` comes from cell ${(skipped ?? lostStar!) + 1}, which is left out of the step. Put that cell back, or leave this one out too.`
      };
    }
    if (local !== undefined) {
      return {
        rule: 'local-name',
        severity,
        message: `\`${name}\` is set beside Jupyter, in cell ${local + 1}, and Spark does not see it. Set it in a Spark cell above this one.`
      };
    }
    const reason = first
      ? `is first set in cell ${first.cell + 1}, after this line`
      : 'is set by no cell';
    return mayBeImported || (stars.length && !first)
      ? undefined
      : {
          rule: 'undefined-name',
          severity: 'warning',
          message: `\`${name}\` ${reason}. The step starts afresh and runs from the top, so it would fail here.`
        };
  };

  for (const cell of cells) {
    const { index, reading } = cell;
    if (cell.skipped) {
      reading.variables.forEach(({ name }) => lost.set(name, index));
      lostStar = reading.stars.length ? index : lostStar;
      continue;
    }
    for (const read of reading.reads) {
      const verdict = judge(read, index);
      if (verdict && !reported.has(read.name)) {
        reported.add(read.name);
        findings.push({ ...verdict, cell: index, range: read.range });
      }
    }
    reading.variables.forEach(({ name }) => lost.delete(name));
  }
  return { predefined, findings };
}
