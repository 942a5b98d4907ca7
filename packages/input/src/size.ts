/** A length: fixed, the name of an earlier `count`, or derived from one with `sized`. */
export type Size = number | string | { count: string; length: (count: number) => number };

/** A length that follows from a count, such as `sized('n', (n) => 2 ** n)`. */
export function sized(count: string, length: (count: number) => number): Size {
  return { count, length };
}

/** The values of a record so far, and the records around it. */
export class Scope {
  readonly values: Record<string, unknown> = {};
  readonly counts = new Set<string>();
  /** Counts whose values are still to be learnt from what they count. */
  unknown?: Set<string>;
  private readonly outer?: Scope;

  constructor(outer?: Scope) {
    this.outer = outer;
  }

  lengthOf(size: Size): number {
    if (typeof size === 'number') return size;
    const name = countName(size) as string;
    const count = this.holderOf(name).values[name] as number;
    return typeof size === 'string' ? count : size.length(count);
  }

  learn(size: Size, length: number): void {
    if (typeof size === 'string' && this.holderOf(size).unknown?.delete(size))
      this.holderOf(size).values[size] = length;
  }

  holderOf(name: string): Scope {
    if (this.counts.has(name)) return this;
    if (this.outer && !(name in this.values)) return this.outer.holderOf(name);
    throw new TypeError(`"${name}" is used as a size, so it must be an earlier field made with count()`);
  }
}

export function countName(size: Size): string | undefined {
  return typeof size === 'object' ? size.count : typeof size === 'string' ? size : undefined;
}

/**
 * Says which items go when a count is lowered. A collection of that size drops its surplus from `start` on, and notes
 * how much that was. Collections of the same size inside it, such as the rows of a square grid, follow `inner`.
 */
export interface Cut {
  count: string;
  start: number;
  /** By how much the count was lowered. */
  removed: number;
  inner?: Cut;
  seen?: { surplus: number; lastStart: number };
}

/** Which of `length` items to drop so that `size` is met, and the cut for the items that stay. */
export function planCut(length: number, size: Size, scope: Scope, cut?: Cut) {
  const wanted = scope.lengthOf(size);
  const surplus = Math.max(0, length - wanted);
  if (cut === undefined || cut.count !== countName(size)) return { start: wanted, surplus, inner: cut };
  cut.seen ??= { surplus, lastStart: wanted };
  return { start: Math.min(cut.start, wanted), surplus, inner: cut.inner ?? cut };
}
