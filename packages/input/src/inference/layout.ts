// How an input is laid out in lines, and which of its numbers give their lengths.
import { evaluate, type Formula } from './formula.ts';

export type Line = string[];

/** Single values, and then perhaps a list that fills the rest of the line. */
export interface Row {
  kind: 'row';
  values: string[];
  list?: { name: string; length: number | Formula | 'any' };
}

export interface Block {
  kind: 'block';
  name: string;
  repeats: number | Formula | { until: string } | 'end';
  body: Part[];
}

export type Part =
  | Row
  | Block
  /** A line of words. */
  | { kind: 'text'; name: string }
  /** A line whose first token says which row follows. */
  | { kind: 'either'; name: string; rows: Record<string, Row> };

/** The single values that have been read so far, by name. */
export type Numbers = Record<string, string>;

export interface Cursor {
  lines: Line[];
  at: number;
  numbers: Numbers;
}

/** Hears of what `take` reads. */
export interface Listener {
  cell(name: string, tokens: string[], column: number): void;
  block(block: Block, firstLine: number, repeats: number): void;
}

export function splitLines(text: string): Line[] {
  return text
    .trimEnd()
    .split('\n')
    .map((line) => line.split(' ').filter(Boolean));
}

export function isFormula(length: unknown): length is Formula {
  return typeof length === 'object' && length !== null && 'form' in length;
}

export function lengthIn(numbers: Numbers, length: number | Formula): number {
  return typeof length === 'number' ? length : evaluate(length, (name) => numbers[name]);
}

/** Moves the cursor over the part. Returns whether its lines fit. */
export function take(cursor: Cursor, part: Part, listener?: Listener): boolean {
  if (part.kind === 'block') return takeBlock(cursor, part, listener);
  const line = cursor.lines[cursor.at] ?? [];
  if (part.kind === 'text') {
    if (line.length === 0) return false;
    listener?.cell(part.name, [line.join(' ')], 0);
  } else if (part.kind === 'either') {
    if (!Object.hasOwn(part.rows, line[0]) || !takeRow(cursor, part.rows[line[0]], 1, listener)) return false;
  } else if (!takeRow(cursor, part, 0, listener)) return false;
  cursor.at++;
  return true;
}

function takeRow({ lines, at, numbers }: Cursor, { values, list }: Row, first: number, listener?: Listener): boolean {
  const line = lines[at] ?? [];
  const rest = line.length - first - values.length;
  if (rest < 0) return false;
  for (const [column, name] of values.entries()) numbers[name] = line[first + column];
  if (list?.length === 'any' ? rest === 0 : rest !== lengthIn(numbers, list?.length ?? 0)) return false;
  if (listener === undefined) return true;
  for (const [column, name] of values.entries()) listener.cell(name, [numbers[name]], first + column);
  if (list) listener.cell(list.name, line.slice(line.length - rest), line.length - rest);
  return true;
}

function takeBlock(cursor: Cursor, block: Block, listener?: Listener): boolean {
  const { repeats, body } = block;
  const { lines, at: firstLine } = cursor;
  const isCounted = typeof repeats === 'number' || isFormula(repeats);
  const wanted = isCounted ? lengthIn(cursor.numbers, repeats) : 0;
  if (!Number.isInteger(wanted) || wanted < 0 || wanted > lines.length) return false;
  const isOver = (done: number) => {
    if (isCounted) return done === wanted;
    return repeats === 'end' ? cursor.at >= lines.length : lines[cursor.at]?.join(' ') === repeats.until;
  };
  let done = 0;
  for (; !isOver(done); done++) {
    const { at } = cursor;
    if (at > lines.length || !body.every((part) => take(cursor, part, listener))) return false;
    if (cursor.at > at) continue;
    // A body that reads no line would do the same again.
    if (!isCounted) return false;
    if (listener === undefined) break;
  }
  listener?.block(block, firstLine, done);
  if (!isCounted && repeats !== 'end') cursor.at++;
  return true;
}

/** A part's place in the layout. */
export interface Place {
  part: Part;
  /** The single values before it, in its own block and in those around it. */
  earlier: string[];
  /** The blocks around it, outermost first. */
  blocks: Block[];
}

/** Every part in reading order, with the rows of an `either` after it. */
export function* placesIn(parts: Part[], outer: string[] = [], blocks: Block[] = []): Generator<Place> {
  let earlier = outer;
  for (const part of parts) {
    yield { part, earlier, blocks };
    if (part.kind === 'block') yield* placesIn(part.body, earlier, [...blocks, part]);
    if (part.kind === 'either') for (const row of Object.values(part.rows)) yield { part: row, earlier, blocks };
    if (part.kind === 'row') earlier = [...earlier, ...part.values];
  }
}

/** The block's one row, if that is all of its body. */
export function soleRow({ body }: Block): Row | undefined {
  return body.length === 1 && body[0].kind === 'row' ? body[0] : undefined;
}

/** The formulas that give the lengths of its lists and blocks. */
export function lengthFormulas(parts: Part[]): Formula[] {
  return [...placesIn(parts)]
    .map(({ part }) => (part.kind === 'block' ? part.repeats : part.kind === 'row' ? part.list?.length : undefined))
    .filter(isFormula);
}
