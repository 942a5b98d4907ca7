// What holds of a whole list, grid or block of rows: order, different values, trees and the like.
import { arePaired } from '../constraints.ts';
import { type Edge, firstUnconnected } from '../graphs.ts';
import { compareValues } from '../text-order.ts';
import { type Fact, LIKELY, POSSIBLE } from './format.ts';
import type { Numbers } from './layout.ts';

type Value = number | string;

/** One occurrence of a block of rows. */
export interface SeenRows {
  rows: Value[][];
  numbers: Numbers;
}

const sum = <T>(items: T[], measure: (item: T) => number) => items.reduce((total, item) => total + measure(item), 0);
const areDifferent = (values: unknown[]) => new Set(values).size === values.length;

/** `by` is set where the values are one column of rows. */
export function* sequenceFacts(of: string, lists: Value[][], by?: string): Generator<Fact> {
  if (lists.every(({ length }) => length < 2)) return;
  // People write "1 2 3 4 5" for no reason at all.
  const telling = lists.filter((list) => !isRun(list, 1) && !isRun(list, -1));
  for (const descending of [false, true]) {
    if (!lists.every((list) => isOrdered(list, descending ? -1 : 1))) continue;
    const evidence = sum(telling, (list) => 1.5 * Math.max(0, new Set(list).size - 1));
    yield { kind: 'sorted', of, descending, by, evidence };
    break;
  }
  if (lists.every(areDifferent)) yield { kind: 'unique', of, by: by ? [by] : [], evidence: sum(telling, surprise) };
  if (by !== undefined || lists.some((list) => list.some((value) => typeof value === 'string'))) return;
  const numbers = lists as number[][];
  for (const first of [0, 1]) {
    const isPermutation = (list: number[]) => list.toSorted((a, b) => a - b).every((value, at) => value === first + at);
    if (numbers.every(isPermutation))
      yield {
        kind: 'permutation',
        of,
        first,
        evidence: sum(telling.length > 0 ? lists : [], ({ length }) => Math.max(0, length - 1)),
      };
    for (const root of [undefined, first - 1, -1, first]) {
      const skipped = root === undefined ? 0 : 1;
      const isParent = (value: number, at: number) =>
        at < skipped ? value === root : value >= first && value <= first + at - skipped;
      if (!numbers.every((list) => list.every(isParent)) || !numbers.some((list) => list.includes(first + 2))) continue;
      yield { kind: 'parents', of, first, root, evidence: sum(telling, ({ length }) => Math.max(0, length - 1)) };
      return;
    }
  }
  const repeats = !numbers.every((list) => arePaired(list, false));
  if (numbers.every((list) => arePaired(list, repeats)) && new Set(numbers.flat()).size > 2)
    yield { kind: 'inPairs', of, repeats, evidence: sum(numbers, (list) => 2 * (list.length - new Set(list).size)) };
}

/** `columns` names the places of a row. `orders` are the numbers that could count a graph's vertices. */
export function* rowFacts(of: string, blocks: SeenRows[], columns: string[], orders: string[]): Generator<Fact> {
  const graph = columns.length <= 3 && orders.map((order) => graphFact(of, blocks, order)).find(Boolean);
  if (graph) yield graph;
  const columnAt = (at: number) => blocks.map(({ rows }) => rows.map((row) => row[at]));
  const ofColumns = columns.flatMap((name, at) => [...sequenceFacts(of, columnAt(at), name)]);
  const [mostSorted] = ofColumns.filter(({ kind }) => kind === 'sorted').sort((a, b) => b.evidence - a.evidence);
  yield* ofColumns.filter((fact) => fact.kind !== 'sorted' || fact === mostSorted);
  const keys = [columns.slice(0, 2), columns.slice(-2), columns];
  for (const by of keys.filter((key, at) => keys.findIndex((other) => String(other) === String(key)) === at)) {
    const keyOf = (row: Value[]) => by.map((name) => row[columns.indexOf(name)]).join(' ');
    if (!blocks.every(({ rows }) => areDifferent(rows.map(keyOf)))) continue;
    // Points and pairs are so often promised to differ that this counts as likely.
    const isLikely = by.length === 2 && columns.length === 2 && blocks.some(({ rows }) => rows.length > 2);
    if (blocks.some(({ rows }) => rows.length > 1))
      yield { kind: 'unique', of, by, evidence: isLikely ? LIKELY : POSSIBLE };
  }
}

/** The cells of a grid are characters or numbers. */
export function* gridFacts(of: string, grids: Value[][][], isSquare: boolean): Generator<Fact> {
  const cells = grids.map((grid) => grid.flat());
  const kinds = new Set(cells.flat());
  if (kinds.size < 2) return;
  const lines = sum(grids, ({ length }) => length);
  const corner = grids.find(({ length }) => length > 0)?.[0][0];
  const hasDiagonal = isSquare && grids.every((grid) => grid.every((row, at) => row[at] === corner));
  if (hasDiagonal) yield { kind: 'diagonal', of, value: String(corner), evidence: 1.5 * lines };
  const isSymmetric =
    isSquare && grids.every((grid) => grid.every((row, r) => row.every((cell, c) => cell === grid[c][r])));
  if (isSymmetric) yield { kind: 'symmetric', of, evidence: sum(grids, ({ length }) => (length * (length - 1)) / 2) };
  if (hasDiagonal || isSymmetric || kinds.size > 12) return;
  const timesIn = (all: Value[], value: Value) => all.filter((cell) => cell === value).length;
  const marks = [...kinds].filter((value) =>
    cells.every((all) => timesIn(all, value) === timesIn(cells[0], value) && timesIn(all, value) <= 2),
  );
  if (marks.length === kinds.size) return;
  const isRare = sum(cells, ({ length }) => length) >= 2 * kinds.size * grids.length;
  for (const value of marks) {
    const evidence = (isRare ? 2 + 2 * Number(/[^\d#.*]/.test(String(value))) : 0) + 1.5 * (grids.length - 1);
    yield { kind: 'exactly', of, value: String(value), times: timesIn(cells[0], value), evidence };
  }
}

function graphFact(of: string, blocks: SeenRows[], order: string): Fact | undefined {
  const ends = blocks.flatMap(({ rows }) => rows.flatMap((row) => row.slice(0, 2)));
  if (ends.length < 4 || ends.some((end) => typeof end === 'string')) return undefined;
  const first = ends.includes(0) ? 0 : 1;
  const graphs = blocks.map(({ rows, numbers }) => ({
    vertices: Number(numbers[order]),
    edges: rows.map(([from, to]): Edge => [Number(from) + 1 - first, Number(to) + 1 - first]),
  }));
  const everyEdge = (holds: (edge: Edge, vertices: number) => boolean) =>
    graphs.every(({ vertices, edges }) => edges.every((edge) => holds(edge, vertices)));
  if (!everyEdge((edge, vertices) => edge.every((end) => end >= 1 && end <= vertices))) return undefined;
  const isSimple = (keyOf: (edge: Edge) => string) => graphs.every(({ edges }) => areDifferent(edges.map(keyOf)));
  const connected = graphs.every(
    ({ vertices, edges }) =>
      vertices >= 1 && vertices <= edges.length + 1 && firstUnconnected(vertices, edges) === undefined,
  );
  const loops = !everyEdge(([from, to]) => from !== to);
  const multi = loops || !isSimple(String);
  if (multi && !connected) return undefined;
  const directed = !multi && !isSimple(([from, to]) => `${Math.min(from, to)} ${Math.max(from, to)}`);
  const ascending = everyEdge(([from, to]) => from <= to);
  const evidence = sum(graphs, ({ vertices, edges }) => {
    const pairs = Math.max(1, (vertices * (vertices - 1)) / 2);
    return (connected && vertices > 2 ? 1 : 0) + (multi ? 0 : Math.min(4, edges.length ** 2 / (2 * pairs)));
  });
  const options = { connected, directed, multi, loops, ascending, first } as const;
  return { kind: 'graph', of, order, options, evidence: LIKELY + evidence };
}

function isOrdered(list: Value[], sign: number): boolean {
  return list.every((value, at) => at === 0 || sign * compareValues(list[at - 1], value) <= 0);
}

function isRun(list: Value[], step: number): boolean {
  return list.every((value, at) => at === 0 || value === Number(list[at - 1]) + step);
}

/** How many bits it takes for so many values to differ, within the span that they have. */
function surprise(list: Value[]): number {
  const numbers = list.filter((value) => typeof value === 'number');
  if (numbers.length < 2) return list.length > 2 ? 2 : 0;
  const span = numbers.reduce((a, b) => Math.max(a, b)) - numbers.reduce((a, b) => Math.min(a, b)) + 1;
  return (0.7 * numbers.length * (numbers.length - 1)) / span;
}
