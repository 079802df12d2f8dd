const swap =
  (pattern: RegExp, replacement: string) =>
  (text: string): string =>
    text.replace(pattern, replacement);

const blank =
  (pattern: RegExp, lead = '') =>
  (text: string): string =>
    text.replace(pattern, found => lead.padEnd(found.length));

/**
 * Valid Python that Lezer's grammar rejects, and a spelling of the same length
 * that it accepts. Only the parser sees these: the script keeps the user's text.
 */
export const RESPELLINGS: ((text: string) => string)[] = [
  // 1.
  swap(/(?<![\w.])(\d[\d_]*)\.(?!\d)/g, '$10'),
  // A bare yield
  swap(/\byield(?=[ \t]*(?:[);#}]|$))/gm, 'None '),
  // with a as (b, c), with a as b.c
  swap(/\bas(?= *[([]| +\w+[.[])/g, ', '),
  // with (a).b() as c
  swap(/\bwith (?=\()/g, 'with+'),
  // lambda a, /: …, lambda a,: …
  blank(/, ?\/(?= ?[,:])/g),
  blank(/,(?= ?:)/g),
  // @a[0].b
  swap(/^([ \t]*)@/gm, '$1+'),
  // for x in *a, *b; a[*b]
  blank(/(?<=(?:\bin|\bfor|[,[=:]) ?)\*(?=[\w([])/g),
  // f"{a:=^9}"
  swap(/:=(?=[^\s(){}]{0,20}\})/g, ': '),
  // {a := 1}
  swap(/:=/g, '=='),
  // print = log
  swap(/\bprint(?= *(?:=|(?:if|is|in|and|or)\b))/g, 'Print'),
  // match a, b: and the empty patterns
  blank(/(?<=^[ \t]{0,80}(?:match|case) ).+(?=:[ \t]*(?:#.*)?$)/gm, '_'),
  swap(/\f/g, '\n')
];
