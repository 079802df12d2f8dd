import { type Finding, worstFirst } from '../../finding';

/** A step's checks repeat most of a session's. Of two verdicts on one place, the worse stands. */
export function withoutRepeats<T extends Finding>(findings: readonly T[]): T[] {
  const seen = new Set<string>();
  return worstFirst(findings).filter(({ rule, cell, range }) => {
    const key = `${rule} ${cell} ${range?.from}`;
    return !seen.has(key) && seen.add(key);
  });
}
