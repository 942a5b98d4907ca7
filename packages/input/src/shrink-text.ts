import { halvings } from './field.ts';

type Rows = string[][];
type Place = [row: number, col: number];

const HEADER_TOKENS = 5;
const NEAREST_HEADERS = 2;

/**
 * Guesses at smaller inputs when nothing describes the text, boldest first. Most are invalid, so a validator must pass
 * each one. Dropping lines, tokens or characters is tried with each earlier number that could be their count.
 */
export function* shrinkText(text: string): Generator<() => string> {
  const rows = text
    .replace(/\n$/, '')
    .split('\n')
    .map((line) => line.split(' ').filter(Boolean));
  for (const step of [dropLines, dropColumns, dropTokens, lowerNumbers]) {
    for (const make of step(rows))
      yield () =>
        `${make()
          .map((row) => row.join(' '))
          .join('\n')}\n`;
  }
}

function* dropLines(rows: Rows): Generator<() => Rows> {
  for (const length of new Set([...halvings(rows.length - 1), 3, 2])) {
    for (const start of stretches(1, rows.length, length)) {
      const without = () => rows.toSpliced(start, length);
      // A count may be of lines, or of test cases that take several lines each.
      for (const by of new Set([length, 1]))
        for (const place of countsBefore(rows, start, by)) yield () => lowered(without(), place, by);
      yield without;
    }
  }
}

/** From all rows of one width at once, as in a grid or in parallel lists; in a square grid, with as many rows. */
function* dropColumns(rows: Rows): Generator<() => Rows> {
  const cells = rows.map((row) => (row.length === 1 ? [...row[0]] : row));
  const shapeOf = (row: number) => `${rows[row].length === 1} ${cells[row].length}`;
  for (const shape of new Set(rows.map((_, row) => shapeOf(row)).slice(1))) {
    const members = rows.flatMap((_, row) => (row > 0 && shapeOf(row) === shape ? [row] : []));
    const width = cells[members[0]].length;
    const isMember = new Set(members);
    for (const length of members.length > 1 ? halvings(width - 1) : []) {
      for (const start of stretches(0, width, length)) {
        const narrow = () => rows.map((row, at) => (isMember.has(at) ? cut(row, start, length) : row));
        for (const place of countsBefore(rows, members[0], length)) {
          yield () => lowered(narrow(), place, length);
          for (const top of members.length >= width ? stretches(0, width, length) : []) {
            yield () => lowered(narrow().toSpliced(members[top], length), place, length);
          }
        }
      }
    }
  }
}

function* dropTokens(rows: Rows): Generator<() => Rows> {
  for (const [at, row] of rows.entries()) {
    const width = row.length === 1 ? [...row[0]].length : row.length;
    for (const length of halvings(width - 1)) {
      for (const start of stretches(0, width, length)) {
        const shorter = () => rows.with(at, cut(row, start, length));
        const own: Place[] = start > 0 && row.length > 1 && Number(row[0]) >= length ? [[at, 0]] : [];
        for (const place of [...countsBefore(rows, at, length), ...own]) yield () => lowered(shorter(), place, length);
        yield shorter;
      }
    }
  }
}

function* lowerNumbers(rows: Rows): Generator<() => Rows> {
  for (const [row, tokens] of rows.entries()) {
    for (const [col, token] of tokens.entries()) {
      if (!/^-?\d+$/.test(token)) continue;
      const value = BigInt(token);
      const smaller = new Set(value === 0n ? [] : [0n, 1n]);
      for (let step = value / 2n; step !== 0n && smaller.size < 70; step /= 2n) smaller.add(value - step);
      for (const next of smaller) yield () => rows.with(row, tokens.with(col, String(next)));
    }
  }
}

/** Where stretches of `length` start in from..to, the last one flush with the end. */
function stretches(from: number, to: number, length: number): number[] {
  const count = to - from < length ? 0 : Math.ceil((to - from) / length);
  return Array.from({ length: count }, (_, at) => Math.min(from + at * length, to - length));
}

/** Numbers of at least `least` on the first two lines, and on the nearest short lines above `end`. */
function countsBefore(rows: Rows, end: number, least: number): Place[] {
  const headers = new Set([0, 1].filter((row) => row < end));
  for (let row = end - 1, found = 0; row > 1 && found < NEAREST_HEADERS; row--) {
    if (rows[row].length <= HEADER_TOKENS && headers.add(row)) found++;
  }
  return [...headers].flatMap((row) =>
    rows[row]
      .slice(0, HEADER_TOKENS)
      .flatMap((token, col): Place[] => (/^\d{1,9}$/.test(token) && Number(token) >= least ? [[row, col]] : [])),
  );
}

function lowered(rows: Rows, [row, col]: Place, by: number): Rows {
  return rows.with(row, rows[row].with(col, String(Number(rows[row][col]) - by)));
}

/** Tokens from a row of several, or characters from a row of one. */
function cut(row: string[], start: number, length: number): string[] {
  return row.length === 1 ? [[...row[0]].toSpliced(start, length).join('')] : row.toSpliced(start, length);
}
