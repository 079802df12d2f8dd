import patterns from './secret-patterns.json';

/** What the probe puts in place of a secret before it leaves the kernel. */
export const MASK = patterns.mask;

const SECRET_KEY = new RegExp(patterns.key, 'i');
const SECRET_TEXT = patterns.text.map(pattern => new RegExp(pattern, 'gi'));

/** Whether a setting or variable of this name holds a secret. */
export function isSecretKey(key: string): boolean {
  return SECRET_KEY.test(key);
}

/** Masks passwords in URLs, `secret=value` pairs, AWS key ids and auth headers. */
export function maskText(text: string): string {
  return SECRET_TEXT.reduce(
    (masked, pattern) => masked.replace(pattern, (_, lead) => lead + MASK),
    text
  );
}

/** Whether a setting is a secret, holds one, or was masked by the probe. */
export function holdsSecret(key: string, value: string): boolean {
  return isSecretKey(key) || maskText(value).includes(MASK);
}
