import type { LivyRequest } from '../../configure/request';
import type { Finding, Range } from '../../finding';

/** papermill's tag for the cell whose values can be set for each run. */
export const PARAMETERS_TAG = 'parameters';
/** The tag that leaves a cell out of the step. */
export const SKIP_TAG = 'skip-step';

/** What the user chose in the review. None of it comes from the notebook. */
export interface ConvertOptions {
  /** The notebook's file name, for the script's first line. */
  name?: string;
  /** Values by `Parameter.name`, as typed; a missing one keeps its default. */
  parameters?: Readonly<Record<string, string>>;
  /** The `StepFinding.waiver` of each finding that the user has waived. */
  waived?: readonly string[];
  /** The URI of a packed Python environment that holds the notebook's packages. */
  environment?: string;
  /** The id of the %%configure cell to use, when there are several. */
  configureCell?: string;
  /** The session's `spark.sql.catalogImplementation`; Hive unless it is `in-memory`. */
  catalog?: string;
}

export interface Conversion {
  /** Not to be submitted while any finding is an error. */
  script: string;
  /** Read it with `locate`. Plain JSON, so that it can be kept with the step. */
  lineMap: LineSpan[];
  /** Includes the syntax of the chosen %%configure cell, but not its sizes. */
  findings: StepFinding[];
  parameters: Parameter[];
  /** What the notebook installs, as pip requirements. */
  packages: string[];
  writes: Write[];
  /** The chosen %%configure cell's position and body; `{}` without one. */
  configure: { cell?: number; request: LivyRequest };
}

export interface StepFinding extends Finding {
  /** Set on an error that the user may waive; waived, it becomes an `info`. */
  waiver?: string;
}

export interface Parameter {
  name: string;
  /** `text` is typed without quotes; `python` is a literal such as `3` or `[1, 2]`. */
  kind: 'text' | 'python';
  /** As it would be typed. Undefined when the notebook computes the value. */
  default?: string;
  /** The step cannot run without a value: a sent variable that is no literal. */
  required: boolean;
  cell: number;
}

export interface Write {
  cell: number;
  range: Range;
  /** A `path`, a catalog `table`, or `other`: JDBC, a connector, an upload. */
  kind: 'path' | 'table' | 'other';
  /** With parameters filled in; `…` stands for a part known only at run time. */
  target: string;
  /** Such as `overwrite` or `append`, where the code says. */
  mode?: string;
}

/** A run of script lines that came from a run of a cell's lines. Lines count from 1. */
export interface LineSpan {
  scriptLine: number;
  count: number;
  cellId: string;
  cell: number;
  cellLine: number;
}

/** The cell and line that a line of the script came from. */
export function locate(
  lineMap: readonly LineSpan[],
  scriptLine: number
): { cellId: string; cell: number; line: number } | undefined {
  const span = lineMap.find(
    ({ scriptLine: first, count }) =>
      scriptLine >= first && scriptLine < first + count
  );
  return (
    span && {
      cellId: span.cellId,
      cell: span.cell,
      line: span.cellLine + scriptLine - span.scriptLine
    }
  );
}
