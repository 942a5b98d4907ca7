import type { Description } from './description.ts';
import type { Random } from './random.ts';
import { compareValues } from './text-order.ts';

/** The input with a small random change, if that is valid. */
export function varied<T>(description: Description<T>, text: string, random: Random): string | undefined {
  try {
    const changed = description.print(vary(description.parse(text), random) as T);
    return description.accepts(changed) ? changed : undefined;
  } catch {
    return undefined;
  }
}

/** Changes one stretch of one list or word inside a parsed input, in place. No length changes. The result may be invalid. */
function vary(value: unknown, random: Random): unknown {
  if (typeof value === 'string') return varyItems([...value], random).join('');
  if (typeof value === 'number') return value + random.pick([-1, 1, value, -(value >> 1)]);
  if (typeof value !== 'object' || value === null) return value;
  const parts = value as Record<string, unknown>;
  if (Array.isArray(value) && value.length > 1 && (typeof value[0] !== 'object' || random.chance(0.6))) {
    if (typeof value[0] !== 'string' || random.chance(0.5)) return varyItems(value, random);
  }
  const keys = Object.keys(parts);
  const collections = keys.filter((key) => typeof parts[key] !== 'number');
  if (keys.length === 0) return value;
  const key = random.pick(collections.length > 0 && random.chance(0.85) ? collections : keys);
  parts[key] = vary(parts[key], random);
  return value;
}

function varyItems<T>(items: T[], random: Random): T[] {
  if (items.length < 2) return items;
  const length = Math.max(2, Math.ceil(items.length * random.pick([1, 0.5, 0.5, 0.25, 0.05])));
  const start = random.int(0, items.length - length);
  const stretch = items.slice(start, start + length);
  const changed = random.pick([
    () => stretch.reverse(),
    () => stretch.sort(compareValues),
    () => stretch.sort(compareValues).reverse(),
    () => stretch.fill(random.pick(items)),
    () => random.shuffle(stretch),
    () => stretch.map((_, at) => stretch[at % 2 === 0 ? at / 2 : length - (at + 1) / 2]),
  ])();
  return items.slice(0, start).concat(changed, items.slice(start + length));
}
