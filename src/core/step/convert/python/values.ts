import type { Node } from './tree';

/** Stands for a part of a string that is known only at run time. */
export const UNKNOWN = '…';

/** A string as far as reading can tell: fixed parts, and variables to look up. */
export type Template = (string | { name: string })[];

const MAX_TEXT = 10_000;
const MAX_DEPTH = 50;

export interface Call {
  node: Node;
  /** The function's or method's own name: `csv` in `df.write.csv(…)`. */
  name: string;
  /** What is before the dot. */
  receiver?: Node;
  args: Node[];
  keywords: Map<string, Node>;
}

export function callOf(node: Node | undefined): Call | undefined {
  if (node?.type !== 'CallExpression') {
    return undefined;
  }
  const [callee, { kids }] = node.kids;
  const args: Node[] = [];
  const keywords = new Map<string, Node>();
  for (let index = 1; index < kids.length - 1; index++) {
    if (kids[index + 1].type === 'AssignOp') {
      keywords.set(kids[index].text, kids[index + 2] ?? kids[index]);
    } else if (kids[index - 1].type === '(' || kids[index - 1].type === ',') {
      args.push(kids[index]);
    }
  }
  const receiver =
    callee.type === 'MemberExpression' ? callee.kids[0] : undefined;
  return { node, name: lastName(callee), receiver, args, keywords };
}

/** `b` for `a.b` and for `b`; empty for anything else. */
export function lastName(node: Node): string {
  const last = node.type === 'MemberExpression' ? node.kids.at(-1)! : node;
  return last.type.endsWith('Name') ? last.text : '';
}

/** The names along `a.b(…).c`, each with its call if it is called. */
export function chainOf(end: Node): Map<string, Call | undefined> {
  const chain = new Map<string, Call | undefined>();
  let node: Node | undefined = end;
  while (node) {
    const call = callOf(node);
    const name = call?.name ?? lastName(node);
    if (!chain.has(name)) {
      chain.set(name, call);
    }
    node = call
      ? call.receiver
      : node.type === 'MemberExpression'
        ? node.kids[0]
        : node.type === 'ParenthesizedExpression'
          ? node.kids[1]
          : undefined;
  }
  return chain;
}

const ESCAPE =
  /\\(?:x(\p{AHex}{2})|u(\p{AHex}{4})|U(00(?:0\p{AHex}|10)\p{AHex}{4})|([0-7]{1,3})|([^]))/gu;
const ESCAPED = new Map(
  [...'abfnrtv\\\'"'].map((letter, index) => [
    letter,
    '\x07\b\f\n\r\t\v\\\'"'[index]
  ])
).set('\n', '');

function unescape(text: string): string {
  return text.replace(ESCAPE, (whole, x, u, wide, octal, letter) =>
    letter
      ? (ESCAPED.get(letter) ?? whole)
      : String.fromCodePoint(parseInt(x ?? u ?? wide ?? octal, octal ? 8 : 16))
  );
}

/** The value of a plain `str` literal. Only Python knows the names in `\N{…}`. */
export function stringValue(node: Node | undefined): string | undefined {
  if (node?.type === 'ContinuedString') {
    const parts = node.kids.map(stringValue);
    return parts.includes(undefined) ? undefined : parts.join('');
  }
  if (node?.type === 'ParenthesizedExpression') {
    return stringValue(node.kids[1]);
  }
  return node?.type === 'String' && !/^r?b|\\N\{/i.test(node.text)
    ? stringParts(node, () => []).join('')
    : undefined;
}

function stringParts(node: Node, fill: (field: Node) => Template): Template {
  const { text, from } = node;
  const [opening, prefix, quotes] = /^(\w*)("""|'''|.)/.exec(text)!;
  const fixed = (start: number, end: number): string => {
    const part = text.slice(start, end);
    const plain = /f/i.test(prefix) ? part.replace(/([{}])\1/g, '$1') : part;
    return /r/i.test(prefix) ? plain : unescape(plain);
  };
  const parts: Template = [];
  let position = opening.length;
  for (const field of node.kids) {
    if (field.type === 'FormatReplacement') {
      parts.push(fixed(position, field.from - from), ...fill(field));
      position = field.to - from;
    }
  }
  return [...parts, fixed(position, text.length - quotes.length)];
}

/** Follows literals, f-strings, `+`, `%`, `format` and `os.path.join`. */
export function templateOf(
  node: Node | undefined,
  isGlobal: (name: Node) => boolean,
  depth = 0
): Template {
  const of = (kid?: Node): Template => templateOf(kid, isGlobal, depth + 1);
  const filled = (format: Node, field: RegExp, values: Node[]): Template =>
    (stringValue(format) ?? UNKNOWN)
      .split(field)
      .flatMap((part, index) =>
        index % 2 === 0
          ? [part]
          : of(/^(%s|\{\})$/.test(part) ? values[(index - 1) / 2] : undefined)
      );
  if (!node || depth > MAX_DEPTH) {
    return [UNKNOWN];
  }
  const { type, kids } = node;
  const call = callOf(node);
  const operator = type === 'BinaryExpression' && kids[1].text;
  if (type === 'String' || type === 'FormatString') {
    return stringParts(node, field =>
      of(field.kids.length === 3 ? field.kids[1] : undefined)
    );
  } else if (type === 'ContinuedString') {
    return kids.flatMap(of);
  } else if (type === 'ParenthesizedExpression') {
    return of(kids[1]);
  } else if (type === 'VariableName' && isGlobal(node)) {
    return [{ name: node.text }];
  } else if (operator === '+') {
    return [...of(kids[0]), ...of(kids[2])];
  } else if (operator === '%') {
    const values =
      kids[2]?.type === 'TupleExpression'
        ? kids[2].kids.filter((_, index) => index % 2)
        : [kids[2]];
    return filled(kids[0], /(%[^a-z%]{0,9}[a-z])/, values);
  } else if (call?.name === 'format' && call.receiver) {
    return filled(call.receiver, /(\{[^{}]*\})/, call.args);
  } else if (call?.name === 'join' && call.receiver?.text === 'os.path') {
    return call.args.flatMap(arg => ['/', ...of(arg)]).slice(1);
  }
  return [UNKNOWN];
}

export function fillTemplate(
  template: Template,
  variables: ReadonlyMap<string, string>
): string {
  return template
    .map(part =>
      typeof part === 'string' ? part : (variables.get(part.name) ?? UNKNOWN)
    )
    .join('')
    .slice(0, MAX_TEXT);
}

const LITERAL_PART =
  /^(Number|String|ContinuedString|Escape|Boolean|None|ArithOp|(Unary|Array|Tuple|Set|Dictionary|Parenthesized)Expression|\W)$/;

/** Whether a value is written out in full, so that it runs no code. */
export function isLiteral(node: Node): boolean {
  return LITERAL_PART.test(node.type) && node.kids.every(isLiteral);
}

/** Every escape that JSON writes means the same in Python. */
export function quote(text: string): string {
  return JSON.stringify(text);
}
