import { type Field, halvings } from './field.ts';
import { int } from './numbers.ts';
import { countName, planCut, type Scope, type Size } from './size.ts';
import { compareValues, sortValues } from './text-order.ts';

/** Items on one line. */
export function list<T>(size: Size, item: Field<T>): Field<T[]> {
  return collection(size, item, false);
}

/** Items on lines of their own. With a `record` for the item, this is also how test cases repeat. */
export function lines<T>(size: Size, item: Field<T>): Field<T[]> {
  return collection(size, item, true);
}

/** Rows of cells with spaces between. For rows of characters, use `charGrid`. */
export function grid<T>(rows: Size, cols: Size, cell: Field<T>): Field<T[][]> {
  return lines(rows, list(cols, cell));
}

/** Items that never fall or, if they are `descending`, never rise. `by` names the one field of a record that counts. */
export function sorted<T>(
  base: Field<T[]>,
  { descending = false, by }: { descending?: boolean; by?: keyof T } = {},
): Field<T[]> {
  const sign = descending ? -1 : 1;
  const keyOf = (item: T) => (by === undefined ? item : item[by]);
  const order = (a: T, b: T) => sign * compareValues(keyOf(a), keyOf(b));
  return {
    ...base,
    items: undefined,
    read(reader, scope, path) {
      const items = base.read(reader, scope, path);
      const at = items.findIndex((item, index) => index > 0 && order(items[index - 1], item) > 0);
      if (at >= 0) reader.fail(`${path}[${at}] is out of ${descending ? 'descending' : 'ascending'} order`);
      return items;
    },
    generate: (draw, scope, name) => sortValues(base.generate(draw, scope, name), sign, keyOf),
    *shrink(items, scope) {
      for (const simpler of base.shrink(items, scope)) yield simpler.toSorted(order);
    },
  };
}

/** Different integers of min..max, on one line. */
export function distinct(size: Size, min: number, max: number): Field<number[]> {
  const base = list(size, int(min, max));
  return {
    ...base,
    items: undefined,
    read(reader, scope, path) {
      const values = base.read(reader, scope, path);
      const seen = new Set<number>();
      const at = values.findIndex((value) => seen.size === seen.add(value).size);
      if (at >= 0) reader.fail(`${path}[${at}] is ${values[at]} again, but the values must be distinct`);
      return values;
    },
    generate(draw, scope) {
      const length = Math.min(scope.lengthOf(size), max - min + 1);
      const values = draw.random.distinct(length, min, draw.random.pick([max, Math.min(max, min + 2 * length)]));
      const order = draw.random.pick([0, 0, 0, 0, 1, -1]);
      return draw.ordered(order === 0 ? values : values.sort((a, b) => order * (a - b)));
    },
    *shrink(values, scope) {
      yield values.toSorted((a, b) => a - b);
      yield byRank(values, Math.max(min, Math.min(max - values.length + 1, 0)));
      yield* base.shrink(values, scope);
    },
  };
}

/** The numbers first, first + 1, ... in any order, on one line. */
export function permutation(size: Size, first = 1): Field<number[]> {
  const of = (length: number) => distinct(size, first, first + length - 1);
  return {
    read: (reader, scope, path) => of(scope.lengthOf(size)).read(reader, scope, path),
    adopt: (json, scope) => adoptItems(json, size, int(0, 0), scope),
    write: (values, writer, scope) => of(values.length).write(values, writer, scope),
    generate: (draw, scope, name) => of(scope.lengthOf(size)).generate(draw, scope, name),
    *shrink(values) {
      yield values.toSorted((a, b) => a - b);
      for (let at = 1; at < values.length; at++) {
        if (values[at] < values[at - 1]) yield values.toSpliced(at - 1, 2, values[at], values[at - 1]);
      }
    },
    fit(values, scope, cut) {
      const { start, surplus } = planCut(values.length, size, scope, cut);
      return surplus === 0 ? values : byRank(values.toSpliced(start, surplus), first);
    },
  };
}

/** Simplifies whole stretches first, so that a long list of irrelevant values takes few steps. */
export function* shrinkItems<T>(items: T[], shrink: (item: T) => Iterable<T>): Generator<T[]> {
  const boldest = items.map((item) => {
    const [simpler] = shrink(item);
    return simpler ?? item;
  });
  for (const length of halvings(items.length)) {
    for (let start = 0; length > 1 && start < items.length; start += length) {
      const stretch = boldest.slice(start, start + length);
      if (stretch.some((item, at) => item !== items[start + at])) {
        yield items.slice(0, start).concat(stretch, items.slice(start + length));
      }
    }
  }
  for (let at = 0; at < items.length; at++) {
    for (const simpler of shrink(items[at])) yield items.with(at, simpler);
  }
}

function collection<T>(size: Size, item: Field<T>, ownLines: boolean): Field<T[]> {
  return {
    items: { size, field: item as Field<unknown> },
    read(reader, scope, path) {
      if (!ownLines) reader.begin();
      const items: T[] = [];
      for (let at = 0, length = scope.lengthOf(size); at < length; at++) {
        if (ownLines) reader.breakLine();
        items.push(item.read(reader, scope, `${path}[${at}]`));
      }
      return items;
    },
    write(items, writer, scope) {
      if (!ownLines) writer.begin();
      for (const value of items) {
        if (ownLines) writer.breakLine();
        item.write(value, writer, scope);
      }
    },
    adopt: (json, scope) => adoptItems(json, size, item, scope),
    generate: (draw, scope, name) =>
      draw.repeat(scope.lengthOf(size), countName(size), () => item.generate(draw, scope, name)),
    shrink: (items, scope) => shrinkItems(items, (value) => item.shrink(value, scope)),
    fit(items, scope, cut) {
      const { start, surplus, inner } = planCut(items.length, size, scope, cut);
      return items.toSpliced(start, surplus).map((value) => item.fit(value, scope, inner));
    },
  };
}

export function adoptItems<T>(json: unknown, size: Size, item: Pick<Field<T>, 'adopt'>, scope: Scope): T[] {
  if (!Array.isArray(json)) throw new TypeError('an array was expected');
  scope.learn(size, json.length);
  return json.map((value) => (item.adopt ? item.adopt(value, scope) : value));
}

/** Consecutive numbers from `first`, in the same order as `values`. */
function byRank(values: number[], first: number): number[] {
  const ranks = new Map(values.toSorted((a, b) => a - b).map((value, rank) => [value, first + rank]));
  return values.map((value) => ranks.get(value) as number);
}
