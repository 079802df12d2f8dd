/** The one shape for config checks, step checks and advice. */
export interface Finding {
  /** The kind of finding, such as `trailing-comma`: what is muted or waived. */
  rule: string;
  severity: Severity;
  /** The cause and the fix, in a sentence or two. */
  message: string;
  /** The position among all of the notebook's cells, from 0. */
  cell?: number;
  /** Offsets into that cell's source. */
  range?: Range;
  fix?: Fix;
}

export type Severity = 'error' | 'warning' | 'info';

export interface Range {
  from: number;
  to: number;
}

export interface TextEdit extends Range {
  insert: string;
}

/** What one click does about a finding. It never runs a cell. */
export type Fix = { label: string } & (
  | { /** Edits to the finding's cell. */ edits: TextEdit[] }
  | { /** A cell to insert above the finding's cell. */ newCell: string }
  | { command: string; args?: Record<string, string | number | boolean> }
);

const RANK: Record<Severity, number> = { error: 0, warning: 1, info: 2 };

export function worstFirst<T extends Finding>(findings: readonly T[]): T[] {
  return [...findings].sort((a, b) => RANK[a.severity] - RANK[b.severity]);
}

/** Applies edits that do not overlap, given in any order. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = '';
  let position = 0;
  for (const edit of [...edits].sort((a, b) => a.from - b.from)) {
    result += text.slice(position, edit.from) + edit.insert;
    position = edit.to;
  }
  return result + text.slice(position);
}
