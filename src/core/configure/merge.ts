import type { TextEdit } from '../finding';
import { InputError } from '../input-error';
import type { Notebook } from '../notebook';
import { holdsSecret } from '../secrets';
import { configureCells, hostOf, readRequest, writeConfigure } from './cell';
import { editsBetween, setValue } from './json';
import { usesSession } from './magic';
import type { KernelSettings, LivyRequest, SettingPath } from './request';
import { placesOf, settingsOf, valueAt } from './request';

/** How to get some values into a notebook's %%configure cell. */
export interface ConfigureChange {
  /** Update the cell at `index`, or insert a cell there. */
  action: 'update' | 'insert';
  index: number;
  /** The cell's source before and after; `before` is empty for a new cell. */
  before: string;
  after: string;
  edits: TextEdit[];
  /** Keys copied from the kernel's settings, which the cell would else discard. */
  carried: string[];
  /** Secrets and `proxyUser`: never copied, so the cell would discard them. Stop and say so. */
  withheld: string[];
}

/** sparkmagic sets these itself, whatever a cell says. */
const OVERRIDDEN = ['kind', 'heartbeatTimeoutInSecond'];

/** Plans the change to the cell in force, or a new cell above the first Spark cell. */
export function planConfigure(
  notebook: Notebook,
  values: LivyRequest,
  { settings = {}, defaults = {} }: KernelSettings = {}
): ConfigureChange {
  const cell = configureCells(notebook).at(-1);
  const before = cell?.source ?? '';
  let after = mergeConfigure(
    cell?.source ?? writeConfigure({}, hostOf(notebook)),
    values
  );
  const written = readRequest(after)!;
  const replaced = settingsOf(values).flatMap(([path]) => placesOf(path));
  const carried: string[] = [];
  const withheld: string[] = [];
  for (const [path, value] of settingsOf(settings)) {
    const name = path.at(-1)!;
    const text = JSON.stringify(value);
    if (
      OVERRIDDEN.includes(name) ||
      placesIn(written, path).length ||
      replaced.some(place => place.at(-1) === name) ||
      JSON.stringify(valueAt(defaults, path)) === text
    ) {
      continue;
    }
    if (name === 'proxyUser' || holdsSecret(name, text)) {
      withheld.push(name);
    } else {
      carried.push(name);
      after = setValue(after, path, value);
    }
  }
  return {
    action: cell ? 'update' : 'insert',
    index: cell?.index ?? insertionIndex(notebook),
    before,
    after,
    edits: editsBetween(before, after),
    carried,
    withheld
  };
}

/**
 * Writes values into a cell's source and leaves all else as it is. An undefined
 * value removes its key. A size that the cell keeps in `conf` is updated there.
 */
export function mergeConfigure(source: string, values: LivyRequest): string {
  const request = readRequest(source);
  if (!request) {
    throw new InputError(
      'The %%configure cell is not a valid JSON object, so it was left as it is. Fix the marked error first.'
    );
  }
  let merged = source;
  for (const [path, value] of settingsOf(values)) {
    const used = placesIn(request, path);
    for (const place of used.length ? used : [path]) {
      merged = setValue(merged, place, typedFor(place, value));
    }
  }
  return merged;
}

function placesIn(request: LivyRequest, path: SettingPath): SettingPath[] {
  return placesOf(path).filter(place => valueAt(request, place) !== undefined);
}

/** `conf` holds strings; at the top level Livy answers 500 to a quoted count. */
function typedFor(path: SettingPath, value: unknown): unknown {
  if (value === undefined) {
    return undefined;
  }
  if (path.length === 2) {
    return String(value);
  }
  return /Cores$|^numExecutors$/.test(path[0]) ? Number(value) : value;
}

function insertionIndex(notebook: Notebook): number {
  const host = hostOf(notebook);
  const { cells } = notebook;
  const firstSpark = cells.findIndex(cell => usesSession(cell, host));
  if (host === 'kernel') {
    const firstCode = cells.findIndex(cell => cell.type === 'code');
    return [firstSpark, firstCode].find(at => at >= 0) ?? cells.length;
  }
  // `%%spark config` does not exist until the extension is loaded.
  const loads = cells.findIndex(
    cell => cell.type === 'code' && /load_ext\s+sparkmagic/.test(cell.source)
  );
  return Math.max(firstSpark, loads + 1);
}
