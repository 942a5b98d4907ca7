// Finds the lines and counts that a generator's inputs have in common.

export type Line = string[];

/** A fixed length, or an earlier number plus a constant. */
export type Extent = number | { count: string; plus: number };

export type Part =
  /** A line of a few values, which later parts may take their lengths from. */
  | { kind: 'scalars'; names: string[] }
  | { kind: 'list'; name: string; width: Extent | 'any' }
  | { kind: 'rows'; name: string; height: Extent | 'rest'; width: Extent };

export interface Layout {
  parts: Part[];
  /** Whether the first line says how often the parts repeat. */
  repeats: boolean;
}

/** One input, or one of the tests in it: the lines of each part, by name. A scalar is one line of one token. */
export type Instance = Record<string, Line[]>;

interface Cursor {
  lines: Line[];
  at: number;
  found: Instance;
}

const MOST_SCALARS = 6;
const MOST_PARTS = 12;
const MOST_GUESSES = 3000;

/** The layout that explains every sample, by counts where it can, with the instances that they hold. */
export function findLayout(samples: Line[][]): { layout: Layout; instances: Instance[] } | undefined {
  const mayRepeat = samples.every(([first]) => first?.length === 1 && /^[1-9]\d*$/.test(first[0]));
  for (const isLoose of [false, true]) {
    for (const repeats of mayRepeat ? [false, true] : [false]) {
      let guesses = 0;
      const cursors = samples.map((lines) => ({ lines, at: Number(repeats), found: {} }));
      for (const parts of beginnings(cursors, [], isLoose)) {
        if (++guesses > MOST_GUESSES) break;
        const instances = readAll(samples, { parts, repeats });
        if (instances) return { layout: { parts, repeats }, instances };
      }
    }
  }
  return undefined;
}

export function lengthIn(found: Instance, extent: Extent): number {
  return typeof extent === 'number' ? extent : Number(found[extent.count][0][0]) + extent.plus;
}

/** Every list of parts that all the samples begin with. */
function* beginnings(cursors: Cursor[], parts: Part[], isLoose: boolean): Generator<Part[]> {
  if (parts.length > 0) yield parts;
  if (parts.length === MOST_PARTS) return;
  for (const part of guessesAt(cursors, parts, isLoose)) {
    const moved = cursors.map((cursor) => ({ ...cursor, found: { ...cursor.found } }));
    if (moved.every((cursor) => take(cursor, part))) yield* beginnings(moved, [...parts, part], isLoose);
  }
}

function* guessesAt(cursors: Cursor[], parts: Part[], isLoose: boolean): Generator<Part> {
  const name = `p${parts.length}`;
  const counted = parts
    .flatMap((part) => (part.kind === 'scalars' ? part.names : []))
    .filter((count) => cursors.every(({ found }) => /^(0|[1-9]\d{0,6})$/.test(found[count][0][0])))
    .flatMap((count) => [0, -1, 1].map((plus) => ({ count, plus })));
  const width = cursors.find(({ lines, at }) => lines[at]?.length > 0);
  const fixed = width ? [width.lines[width.at].length] : [];
  for (const extent of counted) yield { kind: 'list', name, width: extent };
  for (const height of counted)
    for (const extent of [...counted, ...fixed]) yield { kind: 'rows', name, height, width: extent };
  if (fixed[0] <= MOST_SCALARS)
    yield { kind: 'scalars', names: Array.from({ length: fixed[0] }, (_, at) => `${name}s${at}`) };
  else if (width) yield { kind: 'list', name, width: fixed[0] };
  // A length that nothing explains is only taken for free where no earlier number could have to do with it.
  if (!isLoose || counted.length > 0 || !width) return;
  if (cursors.some(({ lines, at }) => lines[at]?.length !== fixed[0])) yield { kind: 'list', name, width: 'any' };
  yield { kind: 'rows', name, height: 'rest', width: fixed[0] };
}

function take(cursor: Cursor, part: Part): boolean {
  const { lines, at, found } = cursor;
  const height = part.kind !== 'rows' ? 1 : part.height === 'rest' ? lines.length - at : lengthIn(found, part.height);
  const own = lines.slice(at, at + height);
  const width =
    part.kind === 'scalars' ? part.names.length : part.width === 'any' ? own[0]?.length : lengthIn(found, part.width);
  if (height < 0 || own.length < height || own.some((line) => line.length !== width)) return false;
  cursor.at += height;
  if (part.kind !== 'scalars') found[part.name] = own;
  else for (const [col, name] of part.names.entries()) found[name] = [[own[0][col]]];
  return true;
}

function readAll(samples: Line[][], { parts, repeats }: Layout): Instance[] | undefined {
  const instances: Instance[] = [];
  for (const lines of samples) {
    const cursor = { lines, at: Number(repeats), found: {} };
    const times = repeats ? Number(lines[0][0]) : 1;
    if (times > lines.length) return undefined;
    for (let time = 0; time < times; time++) {
      cursor.found = {};
      if (!parts.every((part) => take(cursor, part))) return undefined;
      instances.push(cursor.found);
    }
    if (cursor.at !== lines.length) return undefined;
  }
  return instances;
}
