import type { Tree } from '@lezer/common';
import { parser } from '@lezer/python';

import type { Range } from '../../../finding';
import { respellFloats, RESPELLINGS } from './respellings';

/** A node of Lezer's Python grammar, with its children in an array. */
export class Node implements Range {
  readonly kids: Node[] = [];
  /** Its position among its parent's children. */
  readonly index: number;

  constructor(
    readonly type: string,
    readonly from: number,
    readonly to: number,
    readonly parent: Node | undefined,
    private readonly source: string
  ) {
    this.index = parent?.kids.length ?? 0;
  }

  get text(): string {
    return this.source.slice(this.from, this.to);
  }

  get range(): Range {
    return { from: this.from, to: this.to };
  }

  /** The nearest node above this one whose type matches. */
  within(types: RegExp): Node | undefined {
    let node = this.parent;
    while (node && !types.test(node.type)) {
      node = node.parent;
    }
    return node;
  }
}

export interface Code {
  source: string;
  /** The indentation that every line shares. */
  margin: string;
  root: Node;
  /** Parents before children. Comments are in neither this nor `kids`. */
  nodes: Node[];
  comments: Node[];
  errors: Node[];
  /** Lines that start with `%` or `!` where a statement could stand. */
  magics: Node[];
}

const MAGIC_LINE = /(?<!\\\n)^([ \t]*)[%!]/gm;

/** Parses a cell from `start` on. Offsets, and each node's text, are the cell's own. */
export function parsePython(source: string, start = 0): Code {
  const body = source.slice(start);
  const margin = marginOf(body);
  let spelling = '\n'.repeat(start) + respellFloats(dedented(body, margin));
  let code = parseAs(source, spelling);
  const untried = [hideMagics, ...RESPELLINGS];
  // One that does not get past the first error may still mend a later one.
  for (let next = 0; code.errors.length && next < untried.length; next++) {
    const candidate = untried[next](spelling);
    const attempt = candidate === spelling ? code : parseAs(source, candidate);
    if ((attempt.errors[0]?.from ?? Infinity) > code.errors[0].from) {
      code = attempt;
      spelling = candidate;
      untried.splice(next, 1);
      next = -1;
    }
  }
  return { ...code, margin };
}

/** What sparkmagic's textwrap.dedent takes off every line. */
function marginOf(text: string): string {
  let margin: string | undefined;
  for (const [indent] of text.matchAll(/^[ \t]*(?=[^ \t\n])/gm)) {
    margin ??= indent;
    while (!indent.startsWith(margin)) {
      margin = margin.slice(0, -1);
    }
    if (!margin) {
      break;
    }
  }
  return margin ?? '';
}

/** Takes the margin off without moving anything: it becomes blank lines. */
function dedented(text: string, margin: string): string {
  return margin
    ? text.replace(new RegExp(`(\\\\\\n|^)${margin}`, 'gm'), (_, continued) =>
        continued ? margin + continued : '\n'.repeat(margin.length)
      )
    : text;
}

/** Turns magics into comments. In a string or in brackets, `%` and `!` are Python's. */
function hideMagics(text: string): string {
  const hidden = text.replace(MAGIC_LINE, '$1#');
  if (hidden === text) {
    return text;
  }
  const starts = new Set(parseAs(text, hidden).magics.map(({ from }) => from));
  return text.replace(MAGIC_LINE, (line, indent: string, at: number) =>
    starts.has(at + indent.length) ? `${indent}#` : line
  );
}

/**
 * To protect editors, Lezer breaks a chain of over 300 operations with an error
 * (Parse.bigReductionCount). A DataFrame with 150 `withColumn` calls is one.
 */
function parseWhole(text: string): Tree {
  const parse = parser.startParse(text);
  let tree: Tree | null = null;
  while (!tree) {
    (parse as { bigReductionCount?: number }).bigReductionCount = 0;
    tree = parse.advance();
  }
  return tree;
}

function parseAs(source: string, spelling: string): Omit<Code, 'margin'> {
  const nodes: Node[] = [];
  const comments: Node[] = [];
  const errors: Node[] = [];
  const magics: Node[] = [];
  const cursor = parseWhole(spelling).cursor();
  let parent: Node | undefined;
  let brackets = 0;
  do {
    const { type, from, to } = cursor;
    const node = new Node(type.name, from, to, parent, source);
    if (node.type === 'Comment') {
      (source[from] === '#' || brackets > 0 ? comments : magics).push(node);
    } else {
      nodes.push(node);
      parent?.kids.push(node);
      brackets += BRACKETS.get(node.type) ?? 0;
      if (type.isError) {
        errors.push(node);
      }
    }
    if (cursor.firstChild()) {
      parent = node;
    } else {
      while (!cursor.nextSibling() && cursor.parent()) {
        parent = parent?.parent;
      }
    }
  } while (parent);
  return { source, root: nodes[0], nodes, comments, errors, magics };
}

const BRACKETS = new Map([
  ['(', 1],
  ['[', 1],
  ['{', 1],
  [')', -1],
  [']', -1],
  ['}', -1]
]);

/** The statements of a module or block, with `a; b` opened up. */
export function statementsOf(block: Node): Node[] {
  return block.kids
    .flatMap(kid => (kid.type === 'StatementGroup' ? kid.kids : kid))
    .filter(kid => kid.type !== ';' && kid.type !== ':');
}
