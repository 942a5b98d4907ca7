// Where order does not matter, both sides are sorted and then compared as usual. So the order can never cause a pass.
import type { JsonValue } from '@reef/input/json-values';
import type { ComparisonRules } from '@reef/problem/comparison';

/** Sorts by each item's key, so that keys which the rules take as equal lie side by side. */
export function sortedValues<Item>(items: Item[], keyOf: (item: Item) => JsonValue, rules: ComparisonRules): Item[] {
  const folded = (key: JsonValue): JsonValue => {
    if (Array.isArray(key)) return key.map(folded);
    if (typeof key !== 'string') return key;
    if (rules.unquoted && String(Number(key)) === key) return Number(key);
    return rules.ignoreCase ? key.toLowerCase() : key;
  };
  return items
    .map((item) => ({ item, key: folded(keyOf(item)) }))
    .sort((a, b) => order(a.key, b.key))
    .map(({ item }) => item);
}

function order(a: JsonValue, b: JsonValue): number {
  if (Array.isArray(a) && Array.isArray(b)) {
    for (let at = 0; at < a.length && at < b.length; at++) {
      const sign = order(a[at], b[at]);
      if (sign !== 0) return sign;
    }
    return a.length - b.length;
  }
  if (a === null || b === null || kindOf(a) !== kindOf(b)) return kindOf(a).localeCompare(kindOf(b));
  return a < b ? -1 : Number(a > b);
}

function kindOf(value: JsonValue): string {
  if (value === null) return 'null';
  return typeof value === 'bigint' ? 'number' : typeof value;
}
