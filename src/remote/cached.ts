/** Shares one request among callers for a while. A failure is not kept. */
export function cached<T>(
  load: () => Promise<T>,
  milliseconds: number,
  key: () => unknown
): () => Promise<T> {
  let last: { key: unknown; until: number; value: Promise<T> } | undefined;
  return () => {
    if (!last || last.key !== key() || Date.now() > last.until) {
      const entry = {
        key: key(),
        until: Date.now() + milliseconds,
        value: load()
      };
      entry.value.catch(() => (entry.until = 0));
      last = entry;
    }
    return last.value;
  };
}
