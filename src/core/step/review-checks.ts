import type { Finding, Range } from '../finding';
import type { Notebook } from '../notebook';
import type { ClusterDescription } from './cluster-template';
import { type Conversion, locate } from './convert/types';
import { isStepOf } from './names';
import { hasEnded, type Run } from './run';
import { s3Join } from './s3';

/** Where scripts go when the user has named no folder: beside the cluster's logs. */
export function uploadFolderOf(
  cluster: ClusterDescription | undefined
): string {
  return cluster?.LogUri ? `${s3Join(cluster.LogUri, 'emr-spark')}/` : '';
}

/** A line of a cell, counted from 1, without its indentation. */
export function rangeOfLine(source: string, line: number): Range {
  const lines = source.split('\n');
  const to = lines.slice(0, line).join('\n').length;
  return { from: to - (lines[line - 1] ?? '').trimStart().length, to };
}

/** CPython's verdict on the script, placed in its cell. */
export function checkCompiled(
  verdict: { message: string; line: number | null } | null,
  { lineMap }: Conversion,
  { cells }: Notebook
): Finding[] {
  if (!verdict) {
    return [];
  }
  const place = locate(lineMap, verdict.line ?? 0);
  return [
    {
      rule: 'does-not-compile',
      severity: 'error',
      message: `The kernel's Python cannot compile the script: ${verdict.message}.`,
      cell: place?.cell,
      range: place && rangeOfLine(cells[place.cell].source, place.line)
    }
  ];
}

/** Warns that the notebook is, or may be, on the cluster already. `queued` names the cluster's active steps. */
export function checkRepeats(
  path: string,
  queued: readonly string[],
  runs: readonly Run[]
): Finding[] {
  const open = runs.filter(run => !hasEnded(run.state));
  const lost = open.some(
    ({ state }) => state === 'unknown' || state === 'sending'
  );
  if (!open.length && !queued.some(name => isStepOf(path, name))) {
    return [];
  }
  const message = lost
    ? 'An earlier submission of this notebook got no reply, and may yet run. If it does, submitting now runs the notebook twice.'
    : 'This notebook is already waiting or running as a step. Submitting now runs it again.';
  return [{ rule: 'already-submitted', severity: 'warning', message }];
}
