import type { Node, ParseError } from 'jsonc-parser';
import { parseTree } from 'jsonc-parser';

import type { Range, TextEdit } from '../finding';
import { applyEdits } from '../finding';
import { InputError } from '../input-error';
import { bodyStart } from './cell';
import type { SettingPath } from './request';

/** Far above any real request, and far below what overflows the parser's stack. */
const MAX_BRACKETS = 1000;
const MAX_CHARACTERS = 100_000;

/** The syntax tree of a cell's JSON, with offsets into the cell. */
export function jsonTree(
  source: string,
  errors?: ParseError[]
): Node | undefined {
  const start = bodyStart(source);
  if (
    source.length > MAX_CHARACTERS ||
    source.split(/[[{]/).length > MAX_BRACKETS
  ) {
    throw new InputError(
      `A %%configure cell may hold up to ${MAX_CHARACTERS} characters and ${MAX_BRACKETS} brackets. Move settings to the cluster's spark-defaults.`
    );
  }
  return parseTree(' '.repeat(start) + source.slice(start), errors, {
    disallowComments: true
  });
}

export function rangeOf(node: Node): Range {
  return { from: node.offset, to: node.offset + node.length };
}

/** A `"key": value` pair. */
export interface Property {
  name: string;
  key: Node;
  value: Node;
}

export function propertiesOf(object: Node | undefined): Property[] {
  return (object?.type === 'object' ? (object.children ?? []) : []).map(
    ({ children }) => {
      const [key, value] = children!;
      return { name: key.value, key, value };
    }
  );
}

/** Of repeated keys, Python's json.loads keeps the last. */
export function propertyAt(
  object: Node | undefined,
  [name, inner]: SettingPath
): Property | undefined {
  const found = propertiesOf(object)
    .filter(property => property.name === name)
    .at(-1);
  return inner === undefined ? found : propertyAt(found?.value, [inner]);
}

/**
 * Sets one value, or removes it when undefined. jsonc-parser's own `modify`
 * reformats the lines around an edit, and finds the first of repeated keys.
 */
export function setValue(
  source: string,
  path: SettingPath,
  value: unknown
): string {
  const root = jsonTree(source)!;
  const existing = propertyAt(root, path);
  if (value === undefined) {
    return existing
      ? setValue(applyEdits(source, [removal(existing)]), path, value)
      : source;
  }
  const text = JSON.stringify(value);
  if (existing) {
    return applyEdits(source, [{ ...rangeOf(existing.value), insert: text }]);
  }
  const parent = path.length === 1 ? root : propertyAt(root, ['conf'])?.value;
  if (parent?.type !== 'object') {
    return setValue(setValue(source, ['conf'], {}), path, value);
  }
  const entry = `${JSON.stringify(path.at(-1))}: ${text}`;
  return applyEdits(source, [insertion(source, parent, entry)]);
}

export function removal({ key }: Property): TextEdit {
  const property = key.parent!;
  const siblings = property.parent!.children!;
  const position = siblings.indexOf(property);
  const { from, to } = rangeOf(property);
  if (position > 0) {
    return { from: rangeOf(siblings[position - 1]).to, to, insert: '' };
  }
  return { from, to: siblings[1]?.offset ?? to, insert: '' };
}

/** Adds an entry to an object, spaced like its neighbours and above `conf`. */
function insertion(source: string, object: Node, entry: string): TextEdit {
  const last = propertiesOf(object).at(-1);
  if (!last) {
    const { from, to } = rangeOf(object);
    const gap = object.parent ? gapBefore(source, object.parent) : '\n';
    const step = (object.parent && gap.slice(gap.indexOf('\n') + 1)) || '  ';
    const insert = gap === ' ' ? entry : gap + step + entry + gap;
    return { from: from + 1, to: to - 1, insert };
  }
  const gap = gapBefore(source, last.key);
  const [at, insert] =
    last.name === 'conf'
      ? [last.key.offset, `${entry},${gap}`]
      : [rangeOf(last.value).to, `,${gap}${entry}`];
  return { from: at, to: at, insert };
}

/** The line break and indentation before a node, or else one space. */
function gapBefore(source: string, node: Node): string {
  const lineStart = source.lastIndexOf('\n', node.offset);
  const lead = source.slice(lineStart, node.offset);
  return lead.trim() ? ' ' : lead;
}

/** The one edit that turns a text into another. */
export function editsBetween(before: string, after: string): TextEdit[] {
  if (before === after) {
    return [];
  }
  let from = 0;
  while (before[from] === after[from]) {
    from++;
  }
  const room = Math.min(before.length, after.length) - from;
  let kept = 0;
  while (kept < room && before.at(-1 - kept) === after.at(-1 - kept)) {
    kept++;
  }
  const insert = after.slice(from, after.length - kept);
  return [{ from, to: before.length - kept, insert }];
}
