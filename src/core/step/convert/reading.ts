import type { Fix, Range, Severity, TextEdit } from '../../finding';
import type { Bind, Read } from './python/names';
import type { Node } from './python/tree';
import { isLiteral, stringValue, type Template } from './python/values';
import type { StepFinding, Write } from './types';

/** All that one cell's text says, whatever the other cells hold. Offsets are the cell's. */
export interface Reading {
  source: string;
  /** Why none of it is in the script; undefined when it runs in Spark. */
  leftOut?: string;
  /** Whether it holds Python that runs beside Jupyter. */
  local: boolean;
  /** The edits that turn it into lines of the script, and the indentation to drop. */
  edits: TextEdit[];
  margin: string;
  /** The last expression, which the notebook shows. */
  result?: { range: Range; bracket: boolean; asTable: boolean };
  findings: StepFinding[];
  /** Names in the Spark session. */
  variables: Variable[];
  reads: Read[];
  stars: string[];
  /** Names beside Jupyter. */
  localVariables: Variable[];
  send?: { local: string; remote: string; range: Range };
  /** Plain IPython: the session that it names, and the languages of those that it adds. */
  session?: string;
  added: [session: string, language: string][];
  data: DataUse[];
  installs: { requirement: Template; range: Range }[];
  futures: string[];
  plots: boolean;
  stop?: Range;
}

export interface Variable extends Omit<Bind, 'value'> {
  /** Present when the cell always runs `name = value`. */
  value?: {
    range: Range;
    template: Template;
    /** Its source, when it is a literal. */
    literal?: string;
    /** Its value, when it is a string literal. */
    text?: string;
    isString: boolean;
  };
}

/** A read or write, or SQL that may hold one. `file` is on the driver's own disk. */
export interface DataUse {
  range: Range;
  writes: boolean;
  kind: Write['kind'] | 'file' | 'sql';
  target: Template;
  mode?: Template;
}

export function emptyReading(source: string): Reading {
  return {
    source,
    local: false,
    edits: [],
    margin: '',
    findings: [],
    variables: [],
    reads: [],
    stars: [],
    localVariables: [],
    added: [],
    data: [],
    installs: [],
    futures: [],
    plots: false
  };
}

export function report(
  reading: Reading,
  severity: Severity,
  rule: string,
  { from, to }: Range,
  message: string,
  fix?: Fix
): void {
  reading.findings.push({ rule, severity, message, range: { from, to }, fix });
}

/** A cell of the notebook, read. */
export interface ReadCell {
  index: number;
  id: string;
  reading: Reading;
  /** Left out by its tag. */
  skipped: boolean;
  hasParameters: boolean;
  executionCount: number | null;
  /** The Markdown heading just above it. */
  heading?: string;
  /** Edits that depend on other cells or on the review, and the strings that they set. */
  edits: TextEdit[];
  values: Map<string, string>;
}

export function runsInStep({ skipped, reading }: ReadCell): boolean {
  return !skipped && !reading.leftOut;
}

export function variableOf(
  { value, ...bind }: Bind,
  template: (node: Node) => Template
): Variable {
  if (!value) {
    return bind;
  }
  const text = stringValue(value);
  return {
    ...bind,
    value: {
      range: value.range,
      template: template(value),
      literal: isLiteral(value) ? value.text : undefined,
      text,
      isString: text !== undefined || value.type === 'FormatString'
    }
  };
}
