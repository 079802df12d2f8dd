import type { Cell } from '../notebook';
import { type LineSpan, locate } from './convert/types';

export interface Failure {
  /** The exception, or else what YARN or EMR said. */
  message: string;
  place?: Place;
}

/** Where a step failed, in the notebook as it was submitted. */
export interface Place {
  cellId: string;
  cell: number;
  /** From 1. */
  line: number;
  /** That line as the traceback shows it. */
  code: string;
  /** The cell's `fingerprint`. */
  fingerprint?: number;
}

/** What is kept of a submitted notebook in order to read its tracebacks. It holds no code. */
export interface SourceMap {
  scriptFile: string;
  lines: LineSpan[];
  fingerprints: Record<number, number>;
}

const FRAME = /^\s*File "(?:.*\/)?([^/]*)", line (\d+)/;
const MAX_MESSAGE = 600;

export function sourceMapOf(
  scriptFile: string,
  lines: LineSpan[],
  cells: readonly Cell[]
): SourceMap {
  const fingerprints = Object.fromEntries(
    lines.map(({ cell }) => [cell, fingerprint(cells[cell].source)])
  );
  return { scriptFile, lines, fingerprints };
}

/**
 * The last exception in a driver's output that passed through the script, at its
 * innermost frame in a cell. For a failed UDF, that is the line in the function.
 */
export function readFailure(
  output: string,
  map: SourceMap
): Failure | undefined {
  const lines = output.split(/\r?\n/);
  let place: Place | undefined;
  let last = -1;
  lines.forEach((text, index) => {
    const [, file, line] = FRAME.exec(text) ?? [];
    if (file !== map.scriptFile) {
      return;
    }
    last = index;
    const found = locate(map.lines, Number(line));
    if (found) {
      const next = lines[index + 1] ?? '';
      const code = /^\s/.test(next) && !FRAME.test(next) ? next.trim() : '';
      place = { ...found, code, fingerprint: map.fingerprints[found.cell] };
    }
  });
  return last < 0
    ? undefined
    : { message: exceptionIn(lines.slice(last + 1)), place };
}

/** What spark-submit died of, when it did not get as far as an application. */
export function readSubmitFailure(stderr: string): Failure | undefined {
  const [, message] =
    /^(?:Exception in thread "main"|Error:) (.+)/m.exec(stderr) ?? [];
  return message ? { message: message.slice(0, MAX_MESSAGE) } : undefined;
}

/** Frames are indented; the exception is not, and ends where a Java stack or a query plan begins. */
function exceptionIn(lines: string[]): string {
  const start = lines.findIndex(line => /^\S/.test(line));
  const rest = start < 0 ? [] : lines.slice(start);
  const end = rest.findIndex(line => !/^[^\s'+]/.test(line));
  const message = rest.slice(0, end < 0 ? undefined : end).join('\n');
  return message.length > MAX_MESSAGE
    ? `${message.slice(0, MAX_MESSAGE)}…`
    : message;
}

/** Where a place is now, after cells have moved or changed. Undefined when its cell is gone. */
export function findPlace(
  place: Place,
  cells: readonly Cell[]
): { cell: number; line: number; edited: boolean } | undefined {
  const unchanged = ({ source }: Cell): boolean =>
    fingerprint(source) === place.fingerprint;
  let cell = cells.findIndex(({ id }) => id === place.cellId);
  if (cell < 0) {
    // Cut and paste gives a cell a new id, as does reopening a file older than format 4.5.
    cell = nearest(cells, place.cell, unchanged);
  }
  if (cell < 0) {
    return undefined;
  }
  if (unchanged(cells[cell])) {
    return { cell, line: place.line, edited: false };
  }
  const lines = cells[cell].source.split('\n');
  const moved = place.code
    ? nearest(lines, place.line - 1, line => line.trim() === place.code)
    : -1;
  const line = moved < 0 ? Math.min(place.line, lines.length) : moved + 1;
  return { cell, line, edited: true };
}

function nearest<T>(
  items: readonly T[],
  to: number,
  matches: (item: T) => boolean
): number {
  const found = items.flatMap((item, index) => (matches(item) ? [index] : []));
  return found.sort((a, b) => Math.abs(a - to) - Math.abs(b - to))[0] ?? -1;
}

/** FNV-1a: enough to tell whether a cell has changed. */
function fingerprint(source: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < source.length; index++) {
    hash = Math.imul(hash ^ source.charCodeAt(index), 0x01000193);
  }
  return hash;
}
