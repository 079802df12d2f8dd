/**
 * Shares one request among callers for a while. A failure is not kept, and
 * `millisecondsFor` can shorten the while for a poor answer.
 */
export function cached<T>(
  load: () => Promise<T>,
  milliseconds: number,
  key: () => unknown,
  millisecondsFor?: (value: T) => number
): () => Promise<T> {
  let last: { key: unknown; until: number; value: Promise<T> } | undefined;
  return () => {
    if (!last || last.key !== key() || Date.now() > last.until) {
      const entry = {
        key: key(),
        until: Date.now() + milliseconds,
        value: load()
      };
      entry.value.then(
        value =>
          (entry.until =
            Date.now() + (millisecondsFor?.(value) ?? milliseconds)),
        () => (entry.until = 0)
      );
      last = entry;
    }
    return last.value;
  };
}
