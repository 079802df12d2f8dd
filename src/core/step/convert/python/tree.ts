import type { PartialParse, Tree } from '@lezer/common';
import { parser } from '@lezer/python';

import type { Range } from '../../../finding';
import { hideMagics, respellAlways, RESPELLINGS } from './respellings';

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

/** Enough for a chain of 1,500 calls, which is more than CPython compiles. */
const MAX_REPRIEVES = 12;

/** Parses a cell from `start` on. Offsets, and each node's text, are the cell's own. */
export function parsePython(source: string, start = 0): Code {
  const body = source.slice(start);
  const margin = marginOf(body);
  let spelling =
    '\n'.repeat(start) + respellAlways(margin ? dedented(body, margin) : body);
  let code = parseAs(source, spelling);
  const hidden = code.errors.length ? hideMagics(spelling) : spelling;
  if (hidden !== spelling) {
    spelling = hidden;
    code = parseAs(source, spelling);
  }
  const untried = [...RESPELLINGS];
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
  return text.replace(
    /(\\\n|^)([ \t]+)/gm,
    (_, continued: string, indent: string) => {
      const taken = indent.slice(0, margin.length);
      const moved = continued ? taken + continued : '\n'.repeat(taken.length);
      return moved + indent.slice(margin.length);
    }
  );
}

/**
 * To protect editors, Lezer breaks a chain of over 300 operations with an error
 * (Parse.bigReductionCount). A DataFrame with 150 `withColumn` calls is one.
 */
function parseWhole(text: string): Tree {
  const parse: PartialParse & { bigReductionCount?: number } =
    parser.startParse(text);
  let reprieves = MAX_REPRIEVES;
  let tree: Tree | null = null;
  while (!tree) {
    if (parse.bigReductionCount! > 250 && reprieves-- > 0) {
      parse.bigReductionCount = 0;
    }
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

  do {
    const { type, from, to } = cursor;
    const node = new Node(type.name, from, to, parent, source);
    if (node.type === 'Comment') {
      (source[from] === '#' ? comments : magics).push(node);
    } else {
      nodes.push(node);
      parent?.kids.push(node);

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

/** The statements of a module or block, with `a; b` opened up. */
export function statementsOf(block: Node): Node[] {
  return block.kids
    .flatMap(kid => (kid.type === 'StatementGroup' ? kid.kids : kid))
    .filter(kid => kid.type !== ';' && kid.type !== ':');
}
