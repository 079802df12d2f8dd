import { applyEdits, type TextEdit } from '../../../finding';

const swap =
  (pattern: RegExp, replacement: string) =>
  (text: string): string =>
    text.replace(pattern, replacement);

/**
 * Valid Python that Lezer's grammar rejects, and a spelling of the same length
 * that it accepts. Only the parser sees these: the script keeps the user's text.
 */
export const RESPELLINGS: ((text: string) => string)[] = [
  // A bare yield
  swap(/\byield(?=[ \t]*(?:[);#}]|$))/gm, 'None '),
  // with a as (b, c), with a as b.c
  swap(/\bas(?= *[([]| +\w+[.[])/g, ', '),
  // lambda a, /: …, lambda a,: …
  swap(/,( ?)\/(?= ?[,:])/g, ' $1 '),
  swap(/,(?= ?:)/g, ' '),
  // @a[0].b
  swap(/^([ \t]*)@/gm, '$1+'),
  // for x in *a, *b; a[*b]
  swap(/(?<=(?:\bin|\bfor|[,[=:]) ?)\*(?=[\w([])/g, ' '),
  // f"{a:=^9}"
  swap(/:=(?=[^\s(){}]{0,20}\})/g, ': '),
  // {a := 1}
  swap(/:=/g, '=='),
  // print = log
  swap(/\bprint(?= *(?:=|(?:if|is|in|and|or)\b))/g, 'Print'),
  // match a, b:
  text => text.replace(/^[ \t]*match .*/gm, swap(/,/g, '|')),
  // case [], case {}, case A()
  text => text.replace(/^[ \t]*case .*/gm, swap(/\[\]|\{\}|\(\)/g, '_ ')),
  swap(/\f/g, '\n')
];

const TOKEN =
  /("""|''')(?:[^\\]|\\[^])*?(?:\1|(?![^]))|(["'])(?:[^\\\n]|\\[^])*?(?:\2|$)|#.*|\\\n[ \t]*[%!]?|[([{]|[)\]}]|^[ \t]*[%!]/gm;

/**
 * Turns each `%` or `!` line into a comment. The grammar cannot find them, since
 * they are not Python; in a string or in brackets those signs are Python's own.
 */
export function hideMagics(text: string): string {
  const edits: TextEdit[] = [];
  const tokens = new RegExp(TOKEN);
  let depth = 0;
  for (let match; (match = tokens.exec(text));) {
    const [token] = match;
    const to = tokens.lastIndex;
    depth += nesting(token);
    if (depth <= 0 && /^[ \t]*[%!]$/.test(token)) {
      edits.push({ from: to - 1, to, insert: '#' });
      tokens.lastIndex = text.indexOf('\n', to) + 1 || text.length;
    }
  }
  return applyEdits(text, edits);
}

/** Applied to every cell, since the grammar misreads these and fails elsewhere, or not at all. */
export function respellAlways(source: string): string {
  // `1. if` is taken for an attribute.
  const text = source.replace(/(?<![\w.])(\d[\d_]*)\.(?!\d)/g, '$10');
  // After `with (a as b, c as d):`, line ends are taken to be inside the brackets.
  const edits: TextEdit[] = [];
  const starts = /^[ \t]*(?:async )?with \(/gm;
  while (starts.test(text)) {
    const from = starts.lastIndex - 2;
    const to = closingBracket(text, from);
    const items = text.slice(from + 1, to).replace(/\bas\b/g, ', ');
    edits.push({ from, to, insert: `+${items}` });
    starts.lastIndex = to;
  }
  return applyEdits(text, edits);
}

/** The offset after the bracket that closes the first one from `start`. */
function closingBracket(text: string, start: number): number {
  const tokens = new RegExp(TOKEN);
  tokens.lastIndex = start;
  let depth = 0;
  for (let match; (match = tokens.exec(text));) {
    depth += nesting(match[0]);
    if (depth === 0) {
      return tokens.lastIndex;
    }
  }
  return text.length;
}

function nesting(token: string): number {
  return Number('([{'.includes(token)) - Number(')]}'.includes(token));
}
