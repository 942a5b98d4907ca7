import { lines, list, permutation } from '../collections.ts';
import { type Description, record } from '../description.ts';
import type { Field } from '../field.ts';
import { tree } from '../graphs.ts';
import { bigint, count, decimal, int } from '../numbers.ts';
import { array, untilEnd } from '../open-collections.ts';
import { type Size, sized } from '../size.ts';
import { compareValues } from '../text-order.ts';
import { word } from '../words.ts';
import { findInvariants, isConnected, type Table } from './invariants.ts';
import { type Extent, findLayout, type Instance, lengthIn, type Part } from './layout.ts';

type Values = Record<string, unknown>;
type Inferred = Description<Values>;
/** A column's field, given the values before it. */
type Cell = (earlier: Values) => Field<unknown>;

const MOST_PLACES = 6;

/** A description that all the samples fit, and as little else as can be told from them. Nothing if no layout is found. */
export function inferDescription(samples: string[]): Description<unknown> | undefined {
  const split = samples.map((text) =>
    text
      .trimEnd()
      .split('\n')
      .map((line) => line.split(' ').filter(Boolean)),
  );
  const found = findLayout(split);
  if (found === undefined) return undefined;
  const { layout, instances } = found;
  const repeats = split.map(([first]) => Number(first[0]));
  const whole = (test: Inferred) =>
    (layout.repeats
      ? record()
          .line('t', count(...rangeOf(repeats)))
          .line('tests', lines('t', test))
      : test) as Inferred;
  const plain = new Describer(layout.parts, instances).describe();
  if (!samples.every((text) => whole(plain).accepts(text))) return undefined;

  const scalars = layout.parts.flatMap((part) => (part.kind === 'scalars' ? part.names : []));
  const widths = new Map(layout.parts.flatMap((part) => (isTuples(part) ? [[part.name, part.width] as const] : [])));
  const tableOf = (values: Values): Table =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [name, rowsOf(value, widths.has(name))]));
  const parsed = samples.map((text) => whole(plain).parse(text));
  const tables = parsed.flatMap((value) => (layout.repeats ? (value.tests as Values[]) : [value])).map(tableOf);
  const invariants = findInvariants(tables, scalars, widths);
  return whole(
    plain.rule('it is like every generated input', (values) => {
      const table = tableOf(values);
      return invariants.every((holds) => holds(table));
    }),
  ) as Description<unknown>;
}

class Describer {
  private readonly parts: Part[];
  private readonly instances: Instance[];
  /** The scalars that are lengths, and so shrink together with what they count. */
  private readonly counts = new Set<string>();
  private readonly wholeScalars: string[] = [];

  constructor(parts: Part[], instances: Instance[]) {
    this.parts = parts;
    this.instances = instances;
  }

  describe(): Inferred {
    const members: [name: string, startsLine: boolean, field: Cell][] = [];
    for (const part of this.parts) {
      if (part.kind !== 'scalars') members.push([part.name, true, this.collection(part)]);
      else for (const [at, name] of part.names.entries()) members.push([name, at === 0, this.scalar(name)]);
    }
    return members.reduce(
      (description, [name, startsLine, field]) => description[startsLine ? 'line' : 'and'](name, field) as Inferred,
      record() as Inferred,
    );
  }

  private scalar(name: string): Cell {
    const tokens = this.instances.map((found) => found[name][0][0]);
    const cell = this.cell((found) => found[name][0]);
    if (tokens.every((token) => /^\d{1,15}$/.test(token))) this.wholeScalars.push(name);
    const range = rangeOf(tokens.map(Number));
    return (earlier) => (this.counts.has(name) ? count(...range) : cell(earlier));
  }

  private collection(part: Exclude<Part, { kind: 'scalars' }>): Cell {
    const { name } = part;
    const cell = this.cell((found) => found[name].flat());
    const lengths = (measure: (rows: string[][]) => number) =>
      rangeOf(this.instances.map((found) => measure(found[name])));
    if (part.kind === 'list') {
      const { width } = part;
      if (width === 'any')
        return (earlier) =>
          array(
            lengths(([row]) => row.length),
            cell(earlier),
          );
      const size = this.sizeOf(width);
      const first = [0, 1].find((start) => this.instances.every((found) => isPermutation(found[name][0], start)));
      return (earlier) => (first === undefined ? list(size, cell(earlier)) : permutation(size, first));
    }
    const { height } = part;
    const places = isTuples(part)
      ? Array.from({ length: part.width }, (_, at) => this.cell((found) => found[name].map((row) => row[at])))
      : undefined;
    const width = this.sizeOf(part.width);
    const row: Cell = (earlier) =>
      places?.reduce((tuple, place, at) => tuple.and(`c${at}`, place(earlier)) as Inferred, record() as Inferred) ??
      list(width, cell(earlier));
    if (height === 'rest')
      return (earlier) =>
        untilEnd(
          lengths((rows) => rows.length),
          row(earlier),
        );
    const size = this.sizeOf(height);
    if (typeof height === 'object' && height.plus === -1 && (places?.length === 2 || places?.length === 3)) {
      if (this.instances.every((found) => isConnected(found, name, height.count, 1)))
        return (earlier) => tree(height.count, { weight: places[2]?.(earlier) as Field<number> | undefined });
    }
    return (earlier) => lines(size, row(earlier));
  }

  /** The narrowest field that takes all of a column's tokens. */
  private cell(tokensOf: (found: Instance) => string[]): Cell {
    const tokens = this.instances.flatMap(tokensOf);
    const always = (holds: (token: string, found: Instance) => boolean) =>
      this.instances.every((found) => tokensOf(found).every((token) => holds(token, found)));
    const lengthName = this.wholeScalars.find((name) =>
      always((token, found) => [...token].length === lengthIn(found, { count: name, plus: 0 })),
    );
    const isSized = lengthName !== undefined && new Set(tokens.map(({ length }) => length)).size > 1;
    const isBinary = tokens.every((token) => /^[01]+$/.test(token)) && tokens.some(({ length }) => length > 1);
    if (!isSized && !isBinary && tokens.every((token) => /^(0|-?[1-9]\d{0,18})$/.test(token))) {
      const [min, max] = rangeOf(tokens.map(BigInt));
      if (![min, max].every((bound) => Number.isSafeInteger(Number(bound)))) return () => bigint(min, max);
      const above = this.wholeScalars.filter((name) =>
        always((token, found) => Number(token) <= Number(found[name][0][0])),
      );
      return (earlier) => int(Number(min), Math.min(Number(max), ...above.map((name) => Number(earlier[name]))));
    }
    const places = new Set(tokens.map((token) => /^-?\d{1,6}\.(\d{1,9})$/.exec(token)?.[1].length));
    const [only] = places;
    if (places.size === 1 && only !== undefined) {
      const range = rangeOf(tokens.map(Number));
      return () => decimal(...range, only);
    }
    const alphabet = [...new Set(tokens.join(''))].join('');
    const length = isSized
      ? this.sizeOf({ count: lengthName, plus: 0 })
      : rangeOf(tokens.map((token) => [...token].length));
    return () => word(length, alphabet);
  }

  private sizeOf(extent: Extent): Size {
    if (typeof extent === 'number') return extent;
    this.counts.add(extent.count);
    return extent.plus === 0 ? extent.count : sized(extent.count, (value) => value + extent.plus);
  }
}

function isTuples(part: Part): part is Extract<Part, { kind: 'rows' }> & { width: number } {
  return part.kind === 'rows' && typeof part.width === 'number' && part.width <= MOST_PLACES;
}

function isPermutation(tokens: string[], first: number): boolean {
  return tokens
    .map(Number)
    .sort((a, b) => a - b)
    .every((value, at) => value === first + at);
}

function rowsOf(value: unknown, areTuples: boolean): Table[string] {
  if (!Array.isArray(value)) return [[value as string]];
  return areTuples || typeof value[0] === 'object' ? value.map((row) => Object.values(row)) : [value];
}

function rangeOf<T extends number | bigint>(values: T[]): [min: T, max: T] {
  const first = values[0] ?? (0 as T);
  return [
    values.reduce((a, b) => (compareValues(b, a) < 0 ? b : a), first),
    values.reduce((a, b) => (compareValues(b, a) > 0 ? b : a), first),
  ];
}
