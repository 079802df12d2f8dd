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
  // with (a).b() as c
  swap(/\bwith (?=\()/g, 'with+'),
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

/** Always applied, since the grammar takes `1. if` for an attribute and fails elsewhere. */
export const respellFloats = swap(/(?<![\w.])(\d[\d_]*)\.(?!\d)/g, '$10');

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
    depth += Number('([{'.includes(token)) - Number(')]}'.includes(token));
    if (depth <= 0 && /^[ \t]*[%!]$/.test(token)) {
      edits.push({ from: to - 1, to, insert: '#' });
      tokens.lastIndex = text.indexOf('\n', to) + 1 || text.length;
    }
  }
  return applyEdits(text, edits);
}
