// What else holds in every sample. Something that holds by chance only makes shrinking stop sooner.

import { groupBy } from '@reef/core/memo';
import { isBalanced } from '../constraints.ts';
import { type Edge, firstUnconnected } from '../graphs.ts';
import { compareValues } from '../text-order.ts';

type Value = bigint | number | string;

/** One input's values by name: the rows of a part, each as its values. A word is one value. */
export type Table = Record<string, Value[][]>;
export type Invariant = (table: Table) => boolean;

type Column = (table: Table) => Value[];

const RELATIONS: ((a: Value, b: Value) => boolean)[] = [
  (a, b) => a <= b,
  (a, b) => a < b,
  (a, b) => a >= b,
  (a, b) => a > b,
  (a, b) => a !== b,
];

/** Those that every table obeys. `widths` gives the parts whose rows are tuples, with a meaning for each place. */
export function findInvariants(tables: Table[], scalars: string[], widths: Map<string, number>): Invariant[] {
  return [...candidates(tables, scalars, widths)].filter((holds) => tables.every(holds));
}

function* candidates(tables: Table[], scalars: string[], widths: Map<string, number>): Generator<Invariant> {
  const columns: Column[] = [];
  for (const name of Object.keys(tables[0])) {
    const all: Column = (table) => table[name].flat();
    const places = Array.from(
      { length: widths.get(name) ?? 0 },
      (_, at): Column =>
        (table) =>
          table[name].map((row) => row[at]),
    );
    columns.push(all, ...(places.length > 1 ? places : []));
    if (!scalars.includes(name)) yield* ofRows(name, scalars, tables);
    // A word has its characters' order and numbers too.
    const characters: Column = (table) => all(table).flatMap((value) => (typeof value === 'string' ? [...value] : []));
    if (tables.some((table) => characters(table).length > 0)) {
      yield* ofColumn(characters, tables);
      yield (table) => all(table).every((word) => isBalanced(String(word)));
      yield (table) => all(table).every((word) => word === [...String(word)].reverse().join(''));
      yield (table) => all(table).every((word) => !String(word).startsWith('0'));
    }
  }
  for (const column of columns) {
    yield* ofColumn(column, tables);
    for (const name of scalars) {
      for (const relation of RELATIONS)
        yield (table) => column(table).every((value) => relation(value, table[name][0][0]));
      for (const relation of RELATIONS) yield (table) => relation(sumOf(column(table)), Number(table[name][0][0]));
      yield (table) => column(table).includes(table[name][0][0]);
    }
    for (const other of columns.filter((one) => one !== column)) {
      yield (table) => isSubset(column(table), other(table));
      for (const relation of RELATIONS) yield (table) => pairwise(column(table), other(table), relation);
    }
  }
}

function* ofColumn(column: Column, tables: Table[]): Generator<Invariant> {
  for (const relation of RELATIONS) {
    yield (table) => pairwise(column(table).slice(0, -1), column(table).slice(1), relation);
    // As in a list of parents, where each is below its own place.
    for (const first of [0, 1, 2])
      yield (table) => column(table).every((value, at) => relation(Number(value), at + first));
  }
  yield (table) => new Set(column(table)).size === column(table).length;
  const sample = column(tables[0]);
  const seen = new Set(tables.flatMap(column));
  const isFew = seen.size <= 12 && tables.flatMap(column).length >= 4 * seen.size;
  if (isFew) yield (table) => column(table).every((value) => seen.has(value));
  for (const [value, { length }] of [...groupBy(sample, (one) => one)].slice(0, 12)) {
    yield (table) => column(table).filter((one) => one === value).length === length;
    if (isFew) yield (table) => column(table).includes(value);
  }
  for (const end of [0, -1]) yield (table) => column(table).at(end) === sample.at(end);
  yield (table) => sumOf(column(table)) === sumOf(sample);
  yield (table) => sumOf(column(table)) % 2 === sumOf(sample) % 2;
  yield (table) => column(table).every((value) => Number(value) !== 0);
  yield (table) => column(table).every((value) => Number.isInteger(Math.log2(Number(value))));
  const numbers = [...seen].map(Number);
  const step = numbers.every(Number.isSafeInteger) ? numbers.reduce((all, one) => gcd(all, one - numbers[0]), 0) : 0;
  if (step > 1) yield (table) => column(table).every((value) => (Number(value) - numbers[0]) % step === 0);
}

function* ofRows(name: string, scalars: string[], tables: Table[]): Generator<Invariant> {
  const differ =
    (keyOf: (row: Value[]) => Value[]): Invariant =>
    (table) =>
      new Set(table[name].map((row) => String(keyOf(row)))).size === table[name].length;
  yield differ((row) => row);
  yield differ((row) => row.slice(0, 2));
  yield differ((row) => row.slice(0, 2).sort(compareValues));
  yield (table) => table[name].every((row, at, rows) => at === 0 || compareValues(rows[at - 1], row) <= 0);
  yield (table) => table[name].every((row, r, rows) => row.every((value, c) => rows[c]?.[r] === value));
  yield (table) => table[name].every((row, r) => row[r] === tables[0][name][0]?.[0]);
  yield (table) => table[name].every((row) => new Set(row).size === row.length);
  for (const relation of RELATIONS)
    yield (table) => table[name].every((row) => pairwise(row.slice(0, -1), row.slice(1), relation));
  for (const order of scalars) for (const first of [0, 1]) yield (table) => isConnected(table, name, order, first);
}

/** Whether the rows are the edges of a connected graph, whose vertices are numbered from `first`. */
export function isConnected(table: Table, name: string, orderName: string, first: number): boolean {
  const order = Number(table[orderName][0][0]);
  const edges = table[name].map(([from, to]): Edge => [Number(from) + 1 - first, Number(to) + 1 - first]);
  const isVertex = (end: number) => Number.isInteger(end) && end >= 1 && end <= order;
  return (
    Number.isInteger(order) &&
    order >= 1 &&
    order <= edges.length + 1 &&
    edges.flat().every(isVertex) &&
    firstUnconnected(order, edges) === undefined
  );
}

function pairwise(left: Value[], right: Value[], relation: (a: Value, b: Value) => boolean): boolean {
  return left.length === right.length && left.every((value, at) => relation(value, right[at]));
}

function isSubset(part: Value[], whole: Value[]): boolean {
  const values = new Set(whole);
  return part.every((value) => values.has(value));
}

function sumOf(values: Value[]): number {
  return values.reduce<number>((sum, value) => sum + Number(value), 0);
}

function gcd(a: number, b: number): number {
  return b === 0 ? Math.abs(a) : gcd(b, a % b);
}
