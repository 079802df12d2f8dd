/** Every amount of memory in src/core/sizing is in MiB, as it is in YARN. */
const UNITS = 'bkmgtp';

function inMiB(amount: string, unit: string): number {
  return Number(amount) * 1024 ** (UNITS.indexOf(unit.toLowerCase()) - 2);
}

/**
 * Reads a size as Spark does (JavaUtils.byteStringAs), in whole MiB, or gives
 * undefined where Spark would throw. `bare` is the unit of a number without one.
 */
export function parseMemory(
  text: string,
  bare: 'b' | 'm' = 'm'
): number | undefined {
  const match = /^(\d{1,18})(?:(b)|([kmgtp])b?)?$/i.exec(text.trim());
  return match
    ? Math.floor(inMiB(match[1], match[2] ?? match[3] ?? bare))
    : undefined;
}

/** Reads a size as people type it: also `6 GB`, `1.5g` and `20GiB`. A unit is required. */
export function parseTypedMemory(text: string): number | undefined {
  const match = /^(\d{1,15}(?:\.\d+)?)\s*([kmgtp])(?:i?b|i)?$/i.exec(
    text.trim()
  );
  return match ? Math.floor(inMiB(match[1], match[2])) : undefined;
}

/** A size in Spark's syntax: `2G`, `6000M`. */
export function formatMemory(mib: number): string {
  return mib > 0 && mib % 1024 === 0 ? `${mib / 1024}G` : `${mib}M`;
}

/** A size for reading, not for Spark: `896 MiB`, `9.6 GiB`. */
export function describeMemory(mib: number): string {
  if (mib < 1024) {
    return `${Math.round(mib)} MiB`;
  }
  const [amount, unit] =
    mib < 2 ** 20 ? [mib / 1024, 'GiB'] : [mib / 2 ** 20, 'TiB'];
  return `${Number(amount.toFixed(1))} ${unit}`;
}

/** Reads a whole number as people type it. */
export function parseCount(text: string): number | undefined {
  return /^\d{1,9}$/.test(text.trim()) ? Number(text) : undefined;
}
