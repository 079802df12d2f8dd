import type { ParseError } from 'jsonc-parser';
import { printParseErrorCode } from 'jsonc-parser';

import type { Finding, Fix, Range, TextEdit } from '../../finding';
import { applyEdits } from '../../finding';
import type { ConfigureCell } from '../cell';
import { readRequest } from '../cell';
import { jsonTree, rangeOf } from '../json';

/** What people write that is nearly JSON. The first of these to match a token names it. */
const SLIPS: {
  rule: string;
  token: RegExp;
  message: string;
  label?: string;
  repair?: (text: string) => string;
}[] = [
  {
    rule: 'comment',
    token: /(?<![ \t])[ \t]*(?:(?:#|\/\/).*|\/\*[^]*?(?:\*\/|$))/,
    message: 'JSON has no comments.',
    label: 'Remove the comments',
    repair: () => ''
  },
  {
    rule: 'single-quotes',
    token: /'(?:[^'\\\n]|\\.)*'/,
    message: 'JSON strings take double quotes.',
    label: 'Use double quotes',
    repair: text =>
      `"${text.slice(1, -1).replace(/\\.|"/g, found => ({ '"': '\\"', "\\'": "'" })[found] ?? found)}"`
  },
  {
    rule: 'curly-quotes',
    token: /[“”„][^"“”\n]*["“”]|"[^"“”\n]*[“”]|[‘’][^‘’"\n]*[‘’]/,
    message:
      'These are curly quotes, as pasted from a document. JSON takes straight ones.',
    label: 'Straighten the quotes',
    repair: text => `"${text.slice(1, -1)}"`
  },
  {
    rule: 'invisible-space',
    token: /(?:[^\S \t\r\n]|\u200b)+/,
    message:
      'This is a non-breaking or invisible space, as pasted from a web page.',
    label: 'Use plain spaces',
    repair: text => ' '.repeat(text.length)
  },
  {
    rule: 'trailing-comma',
    token: /,(?=(?:\s|(?:#|\/\/).*\n)*(?:[}\]]|$))/,
    message: 'JSON allows no comma after the last item.',
    label: 'Remove the comma',
    repair: () => ''
  },
  {
    rule: 'python-value',
    token: /(?:True|False|None)\b/,
    message: 'JSON spells these `true`, `false` and `null`.',
    label: 'Spell it as JSON',
    repair: text => (text === 'None' ? 'null' : text.toLowerCase())
  },
  {
    rule: 'variable',
    token: /\$\{?\w+\}?|\{\w+\}/,
    message: 'sparkmagic fills in no variables here. Write the value itself.'
  },
  {
    rule: 'unquoted',
    token: /\w[\w.-]*(?::\/\/[^\s,"\]}]+)?/,
    message: 'Keys and text need double quotes in JSON.',
    label: 'Add the quotes',
    repair: text => `"${text}"`
  }
];

const STRING = String.raw`"(?:[^"\\\n]|\\.)*"`;
const VALID = String.raw`(?!"[^"“”\n]*”\s*:)${STRING}(?=[^\S\n]*(?:[:,}\]\n#]|/[/*]\s|$))|(?:-?\d+(?:\.\d+)?|true|false|null)(?![\w.-])`;
const TOKEN = new RegExp(
  [VALID, ...SLIPS.map(({ token }) => `(${token.source})`), `${STRING}?`].join(
    '|'
  ),
  'g'
);

const EXPECTED: Record<string, [what: string, insert?: string]> = {
  CommaExpected: ['A comma is missing.', ','],
  ColonExpected: ['A colon is missing after this key.', ':'],
  CloseBraceExpected: ['A closing brace is missing.', '}'],
  CloseBracketExpected: ['A closing square bracket is missing.', ']'],
  UnexpectedEndOfString: ['This string has no closing quote on its line.'],
  InvalidEscapeCharacter: ['A backslash in a JSON string must be doubled.'],
  InvalidCharacter: ['A JSON string cannot hold a raw tab.'],
  EndOfFileExpected: [
    'Nothing may follow the JSON object. Give any code its own cell.'
  ]
};

/** What stops sparkmagic from reading the cell (KernelMagics.configure). */
export function checkSyntax(cell: ConfigureCell): Finding[] {
  const { source, magic, index, request } = cell;
  const error = (
    rule: string,
    { from, to }: Range,
    message: string,
    fix?: Fix
  ): Finding => ({
    rule,
    severity: 'error',
    message,
    cell: index,
    range: { from, to },
    fix
  });
  const errors: ParseError[] = [];
  const root = jsonTree(source, errors);
  const line = source.slice(0, magic.to);
  if (line.includes('{')) {
    const from = line.indexOf('{');
    const edits = [
      { from: line.slice(0, from).trimEnd().length, to: from, insert: '\n' }
    ];
    return [
      error(
        'json-on-magic-line',
        { from, to: magic.to },
        'sparkmagic reads only the lines below the magic. Move the JSON down a line.',
        { label: 'Move it down', edits }
      )
    ];
  }
  const findings: Finding[] = [];
  if (magic.name === 'configure' && !/^(-f|--force)?$/.test(magic.args)) {
    const edits = [
      { from: magic.from, to: magic.to, insert: '%%configure -f' }
    ];
    findings.push(
      error(
        'magic-arguments',
        magic,
        '`%%configure` takes only `-f`, typed with a plain hyphen.',
        { label: 'Use -f', edits }
      )
    );
  }
  if (request) {
    return findings;
  }
  const slips = SLIPS.map((): TextEdit[] => []);
  const isComplete =
    errors.length > 0 &&
    root !== undefined &&
    errors[0].offset >= rangeOf(root).to;
  for (const match of source.slice(magic.to).matchAll(TOKEN)) {
    const kind = match.slice(1).findIndex(Boolean);
    const from = magic.to + match.index;
    slips[kind]?.push({
      from,
      to: from + match[0].length,
      insert: SLIPS[kind].repair?.(match[0]) ?? '0'
    });
  }
  const found = slips.flatMap((edits, kind) => {
    const { rule, message, label } = SLIPS[kind];
    return edits.length
      ? error(rule, edits[0], message, label ? { label, edits } : undefined)
      : [];
  });

  // With something else wrong too, such as a missing quote, the slips may be its echoes.
  if (
    found.length &&
    (readRequest(applyEdits(source, slips.flat())) ||
      (!isComplete &&
        found.some(({ range }) => range!.from <= errors[0]?.offset)))
  ) {
    return [...findings, ...found];
  }
  if (root?.type !== 'object' || !errors.length) {
    return [
      ...findings,
      error(
        'json',
        magic,
        'One JSON object must follow this line, such as `{"executorCores": 4}`.'
      )
    ];
  }
  const [{ error: code, offset, length }] = errors;
  const kind = printParseErrorCode(code);
  const [message, insert] = EXPECTED[
    isComplete && kind === 'InvalidSymbol' ? 'EndOfFileExpected' : kind
  ] ?? ['This is not valid JSON.'];
  const end = source.slice(0, offset).trimEnd().length;
  const range =
    insert || !length
      ? { from: end - 1, to: end }
      : { from: offset, to: offset + length };
  const fix = insert
    ? { label: `Add ${insert}`, edits: [{ from: end, to: end, insert }] }
    : undefined;
  return [...findings, error('json', range, message, fix)];
}
