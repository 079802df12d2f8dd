/** A word as a POSIX shell must be given it to read it back unchanged. */
export function quote(word: string): string {
  return /^[\w@%+:,./-][\w@%+:,./=#-]*$/.test(word)
    ? word
    : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** One command, with a line for each group of words. */
export function command(...lines: (readonly string[])[]): string {
  return lines
    .filter(words => words.length)
    .map(words => words.map(quote).join(' '))
    .join(' \\\n  ');
}

/** An option and its values, or nothing when it has none. */
export function option(
  name: string,
  ...values: (string | number | undefined)[]
): string[] {
  const given = values.filter(Boolean).map(String);
  return given.length ? [name, ...given] : [];
}
