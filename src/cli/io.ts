import { readFileSync, statSync } from 'node:fs';

import type { Finding } from '../core/finding';
import { InputError } from '../core/input-error';
import type { Notebook } from '../core/notebook';
import { MAX_NOTEBOOK_BYTES, parseNotebook } from '../core/notebook-file';

import type { StepFinding } from '../core/step/convert/types';

export const EXIT_FINDINGS = 1;
export const EXIT_UNUSABLE = 2;

export function readNotebook(path: string): Notebook {
  try {
    if (statSync(path).size > MAX_NOTEBOOK_BYTES) {
      throw new InputError(
        `It is over ${MAX_NOTEBOOK_BYTES / 2 ** 20} MiB. Clear its outputs.`
      );
    }
    const utf8 = new TextDecoder('utf-8', { fatal: true });
    return parseNotebook(utf8.decode(readFileSync(path)));
  } catch (error) {
    throw new InputError(oneLine(`${path}: ${(error as Error).message}`));
  }
}

/** The line of its cell that a finding is on, from 1. */
export function lineOf(
  notebook: Notebook,
  { cell, range }: Finding
): number | undefined {
  return cell === undefined || !range
    ? undefined
    : notebook.cells[cell].source.slice(0, range.from).split('\n').length;
}

/** One line for each: `etl.ipynb, cell 3, line 2: error: … [rule]`. */
export function formatFindings(
  path: string,
  notebook: Notebook,
  findings: readonly StepFinding[]
): string {
  return findings
    .map(finding => {
      const { cell, severity, message, rule, waiver } = finding;
      const line = lineOf(notebook, finding);
      const place = [
        path,
        cell !== undefined && `cell ${cell + 1}`,
        line && `line ${line}`
      ].filter(Boolean);
      const text = `${place.join(', ')}: ${severity}: ${message} [${waiver ? `--waive ${waiver}` : rule}]`;
      return `${oneLine(text)}\n`;
    })
    .join('');
}

/** A notebook's text must not be able to drive the terminal. */
function oneLine(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ');
}
