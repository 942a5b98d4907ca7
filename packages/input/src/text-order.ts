/** The order that shrinking goes down: fewer tokens, then fewer characters, then alphabetical. It cannot go on forever. */
export function isSmaller(a: string, b: string): boolean {
  const difference = countTokens(a) - countTokens(b) || a.length - b.length;
  return difference === 0 ? a < b : difference < 0;
}

export function countTokens(text: string): number {
  let count = 0;
  for (let at = 0; at < text.length; at++) {
    if (text.charCodeAt(at) > 32 && !(text.charCodeAt(at - 1) > 32)) count++;
  }
  return count;
}

/** Numbers and words by value, and lists and records by their first difference. */
export function compareValues(a: unknown, b: unknown): number {
  if (typeof a !== 'object' || typeof b !== 'object') return (a as number) < (b as number) ? -1 : Number(a !== b);
  const [left, right] = [Object.values(a ?? {}), Object.values(b ?? {})];
  for (let at = 0; at < left.length && at < right.length; at++) {
    const order = compareValues(left[at], right[at]);
    if (order !== 0) return order;
  }
  return left.length - right.length;
}

/** In that order, or against it if `sign` is -1. `keyOf` gives what is compared, and is called once for each item. */
export function sortValues<T>(items: T[], sign: number, keyOf: (item: T) => unknown = (item) => item): T[] {
  const keys = items.map(keyOf);
  const leading = keys.map((key) => (typeof key === 'object' ? Object.values(key ?? {})[0] : key));
  const order = (a: number, b: number) => compareValues(leading[a], leading[b]) || compareValues(keys[a], keys[b]);
  return items
    .map((_, at) => at)
    .sort((a, b) => sign * order(a, b))
    .map((at) => items[at]);
}
