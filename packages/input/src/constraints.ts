// Guarantees about a whole collection that chance would not keep in a large one, so each is built into what is generated.
import type { Draw } from './draw.ts';
import type { Field } from './field.ts';
import { parentChooser } from './graphs.ts';
import { countName, type Scope } from './size.ts';

/** How often an item, or a whole value, is drawn again before the guarantee is given up. */
const ATTEMPTS = 200;

/** Items that all differ. For records, each key lists fields that together must differ: `['x', 'y']`. */
export function unique<T>(base: Field<T[]>, ...keys: (keyof T)[][]): Field<T[]> {
  const { size, field } = itemsOf(base, 'unique');
  const keysOf: ((item: T) => unknown)[] =
    keys.length > 0
      ? keys.map((names) => (item) => (names.length === 1 ? item[names[0]] : names.map((name) => item[name]).join(' ')))
      : [(item) => (typeof item === 'object' ? Object.values(item as object).join(' ') : item)];
  const newItemFilter = () => {
    const seen = keysOf.map(() => new Set<unknown>());
    return (item: T) => {
      const own = keysOf.map((keyOf) => keyOf(item));
      if (own.some((key, at) => seen[at].has(key))) return false;
      for (const [at, key] of own.entries()) seen[at].add(key);
      return true;
    };
  };
  return constrained(base, {
    fault(items) {
      const isNew = newItemFilter();
      const at = items.findIndex((item) => !isNew(item));
      return at < 0 ? undefined : `repeats an earlier item at [${at}]`;
    },
    make(draw, scope, name) {
      const length = scope.lengthOf(size);
      if (field.range) return draw.ordered(differentIntegers(draw, length, field.range)) as T[];
      const isNew = newItemFilter();
      const again = draw.checkpoint();
      let attemptsLeft = ATTEMPTS + 20 * length;
      return draw.repeat(length, countName(size), () => {
        for (; attemptsLeft-- > 0; again()) {
          const item = field.generate(draw, scope, name) as T;
          if (isNew(item)) return item;
        }
        throw new RangeError(`${length} different items could not be found`);
      });
    },
  });
}

/** Integers of which each occurs twice, but for one if their number is odd. With `repeats`, any even number of times. */
export function inPairs(base: Field<number[]>, { repeats = false } = {}): Field<number[]> {
  const { size, field } = itemsOf(base, 'inPairs');
  return constrained(base, {
    fault: (items) => (arePaired(items, repeats) ? undefined : 'must have its values in pairs'),
    make(draw, scope, name) {
      const length = scope.lengthOf(size);
      const half = Math.ceil(length / 2);
      const values =
        repeats || field.range === undefined
          ? base.generate(draw, scope, name).slice(0, half)
          : differentIntegers(draw, half, field.range);
      return draw.ordered(draw.random.shuffle(values.concat(values).slice(0, length)));
    },
  });
}

export function arePaired(items: unknown[], repeats: boolean): boolean {
  const counts = new Map<unknown, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  const times = [...counts.values()];
  return times.filter((n) => n % 2 === 1).length === items.length % 2 && (repeats || times.every((n) => n <= 2));
}

/**
 * The parent of each vertex of a tree, where a parent has a lower number than its child. Vertices are numbered from
 * `first`. The items start with the second vertex or, if `root` is given, with that value for the first.
 */
export function parents(
  base: Field<number[]>,
  { first = 1, root }: { first?: number; root?: number } = {},
): Field<number[]> {
  const { size } = itemsOf(base, 'parents');
  const skipped = root === undefined ? 0 : 1;
  const nearest = (parent: number, at: number) =>
    at < skipped ? (root as number) : Math.max(first, Math.min(parent, first + at - skipped));
  return {
    ...constrained(base, {
      fault(items) {
        const at = items.findIndex((parent, index) => parent !== nearest(parent, index));
        return at < 0 ? undefined : `has no valid parent at [${at}]`;
      },
      make(draw, scope) {
        const parentOf = parentChooser(draw);
        const parentAt = (at: number) => (at < skipped ? 0 : parentOf(at - skipped + 2) + first - 1);
        return Array.from({ length: scope.lengthOf(size) }, (_, at) => nearest(parentAt(at), at));
      },
    }),
    fit: (items, scope, cut) => base.fit(items, scope, cut).map(nearest),
  };
}

/** A word of "(" and ")" in which each bracket has its partner. */
export function balanced(base: Field<string>): Field<string> {
  return constrained(base, {
    fault: (word) => (isBalanced(word) ? undefined : 'must have balanced brackets'),
    make(draw, scope, name) {
      const draft = base.generate(draw, scope, name);
      const length = Math.max(2, draft.length - (draft.length % 2));
      let depth = 0;
      return Array.from({ length }, (_, at) => {
        const opens = depth === 0 || (draft[at] === '(' && depth < length - at);
        depth += opens ? 1 : -1;
        return opens ? '(' : ')';
      }).join('');
    },
  });
}

export function isBalanced(word: string): boolean {
  let depth = 0;
  for (const char of word) {
    depth += Number('([{'.includes(char)) - Number(')]}'.includes(char));
    if (depth < 0) return false;
  }
  return depth === 0;
}

type Grid = string[] | number[][];

/** A grid in which some values occur exactly so often, such as `{ S: 1, E: 1 }`. */
export function exactly<G extends Grid>(times: Record<string, number>, base: Field<G>): Field<G> {
  const isMark = (cell: unknown) => Object.hasOwn(times, String(cell));
  return constrained(base, {
    fault(grid) {
      const marks = cellsOf(grid).flat().filter(isMark).map(String);
      const wrong = Object.keys(times).find((mark) => marks.filter((one) => one === mark).length !== times[mark]);
      return wrong === undefined
        ? undefined
        : `must hold "${wrong}" exactly ${times[wrong]} time${times[wrong] === 1 ? '' : 's'}`;
    },
    make(draw, scope, name) {
      const marks = Object.entries(times).flatMap(([mark, count]) => new Array<string>(count).fill(mark));
      const again = draw.checkpoint();
      for (let attempt = 0; attempt < ATTEMPTS; attempt++, again()) {
        const draft = base.generate(draw, scope, name);
        const rows = cellsOf(draft);
        const width = rows[0]?.length ?? 0;
        const others = rows.flat().filter((cell) => !isMark(cell));
        if (rows.length * width < marks.length) return draft;
        if (others.length === 0) continue;
        const cleared = rows.map((row) => row.map((cell) => (isMark(cell) ? draw.random.pick(others) : cell)));
        for (const [at, place] of draw.random.distinct(marks.length, 0, rows.length * width - 1).entries())
          cleared[Math.floor(place / width)][place % width] =
            typeof others[0] === 'number' ? Number(marks[at]) : marks[at];
        return gridLike(draft, cleared);
      }
      throw new RangeError('the grid has no other values than those that are counted');
    },
  });
}

/** A square grid that is `symmetric`, or that has one value all along its `diagonal`, or both. */
export function matrix<G extends Grid>(
  base: Field<G>,
  { symmetric = false, diagonal }: { symmetric?: boolean; diagonal?: number | string },
): Field<G> {
  const mended = (grid: G) =>
    cellsOf(grid).map((row, r, rows) =>
      row.map((cell, c) => (r === c ? (diagonal ?? cell) : symmetric && c < r ? rows[c][r] : cell)),
    );
  return constrained(base, {
    fault(grid) {
      const rows = cellsOf(grid);
      const at = mended(grid).findIndex((row, r) => row.some((cell, c) => cell !== rows[r][c]));
      return at < 0 ? undefined : `breaks its symmetry or its diagonal at [${at}]`;
    },
    make(draw, scope, name) {
      const draft = base.generate(draw, scope, name);
      return gridLike(draft, mended(draft));
    },
  });
}

interface Constraint<T> {
  /** Completes a sentence that starts with the field's name. */
  fault(value: T): string | undefined;
  make(draw: Draw, scope: Scope, name: string): T;
}

function constrained<T>(base: Field<T>, { fault, make }: Constraint<T>): Field<T> {
  return {
    ...base,
    items: undefined,
    read(reader, scope, path) {
      const value = base.read(reader, scope, path);
      const broken = fault(value);
      return broken === undefined ? value : reader.fail(`${path} ${broken}`);
    },
    generate: make,
  };
}

function itemsOf<T>({ items }: Field<T[]>, user: string): NonNullable<Field<T[]>['items']> {
  if (items === undefined) throw new TypeError(`${user}() must be given a list() or lines() directly`);
  return items;
}

/** Fewer than `length` if the range has no more. */
function differentIntegers(draw: Draw, length: number, { min, max }: { min: number; max: number }): number[] {
  const count = Math.max(0, Math.min(length, max - min + 1));
  const isLow = draw.shape.values ? draw.shape.values === 'lowest' : draw.random.chance(0.5);
  if (isLow) return draw.random.distinct(count, min, Math.min(max, min + 2 * count));
  return draw.random.distinct(count, draw.shape.values === 'highest' ? max - count + 1 : min, max);
}

function cellsOf(grid: Grid): (string | number)[][] {
  return grid.map((row) => [...row]);
}

function gridLike<G extends Grid>(model: G, rows: (string | number)[][]): G {
  return (typeof model[0] === 'string' ? rows.map((row) => row.join('')) : rows) as G;
}
