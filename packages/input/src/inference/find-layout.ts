// Finds the simplest layout that some inputs have in common. Each guess has a cost, and the cheapest whole layout wins.
import { type Formula, formula, isPlain } from './formula.ts';
import { type Block, type Cursor, type Line, lengthFormulas, lengthIn, type Part, take } from './layout.ts';

/** A few samples fit many layouts. These say which is the likelier. */
const COST = {
  row: 0.3,
  value: 0.7,
  block: 0.4,
  length: 0.3,
  offByOne: 0.7,
  computed: 1.5,
  usedAgain: 0.5,
  /** As where "2 3" is followed by three pairs: those are edges, and not a grid that is two wide. */
  chanceWidth: 2,
  fixedList: 4.6,
  fixedBlock: 4.2,
  openList: 3,
  text: 3,
  untilLine: 1.7,
  untilEnd: 4.4,
  /** A number alone on the first line nearly always counts something, and so does one there that is always 1. */
  idleStart: 0.9,
};
const BUDGETS = [3, 4.5, 6, 8, 10, 12, 15, 18];
const MOST_GUESSES = 150_000;
const LINES_PER_GUESS = 200;
const MOST_VALUES = 8;
const DEEPEST = 3;
const LAST_LINE = /^((0|-1|0\.0+)( |$))+$|^[^\d ]{1,12}( 0)*$|^[^\d ]{1,12}( [^\d ]{1,12}){1,2}$/;

export type FoundLayout =
  | { parts: Part[] }
  /** The first line that the best attempt left over, counted from 0. */
  | { unexplained: { sample: number; line: number } };

interface Guess<T = Part> {
  guessed: T;
  cost: number;
}

interface Position {
  cursors: Cursor[];
  /** The single values that can be seen from here, and those of them that give a length already. */
  earlier: string[];
  used: string[];
  depth: number;
  /** Set in a block that runs to the end of the input. Lines of any length there would explain any input at all. */
  isEndless?: boolean;
  /** Makes the names of the parts here differ from all others. */
  prefix: string;
}

export function findLayout(samples: Line[][]): FoundLayout {
  return new LayoutSearch(samples).run();
}

class LayoutSearch {
  private readonly samples: Line[][];
  private guessesLeft = MOST_GUESSES;

  constructor(samples: Line[][]) {
    this.samples = samples;
  }

  run(): FoundLayout {
    const cursors = this.samples.map((lines) => ({ lines, at: 0, numbers: {} }));
    const start = { cursors, earlier: [], used: [], depth: 0, prefix: 'p' };
    let furthest: Cursor[] = cursors;
    for (const budget of BUDGETS) {
      let best: Guess<Part[]> | undefined;
      for (const { guessed, cost, ends } of this.sequences(start, [], budget)) {
        if (linesRead(ends) > linesRead(furthest)) furthest = ends;
        if (ends.some(({ at, lines }) => at < lines.length)) continue;
        const total = cost + (hasIdleStart(guessed, this.samples) ? COST.idleStart : 0);
        if (total <= budget && total < (best?.cost ?? Number.POSITIVE_INFINITY)) best = { guessed, cost: total };
      }
      if (best) return { parts: best.guessed };
    }
    const sample = Math.max(
      0,
      furthest.findIndex(({ at, lines }) => at < lines.length),
    );
    return { unexplained: { sample, line: Math.min(furthest[sample].at, furthest[sample].lines.length - 1) } };
  }

  /** Every list of parts within the budget that all the cursors' lines begin with. */
  private *sequences(here: Position, before: Part[], budget: number): Generator<Guess<Part[]> & { ends: Cursor[] }> {
    const name = `${here.prefix}${before.length}`;
    for (const { guessed: part, cost } of this.guesses(here, name, budget)) {
      if (cost > budget) continue;
      if (this.guessesLeft-- <= 0) return;
      const ends = here.cursors.map((cursor) => ({ ...cursor, numbers: { ...cursor.numbers } }));
      const fits = ends.every((cursor) => take(cursor, part));
      // A guess that fails on its last line has cost as much as one that fits.
      this.guessesLeft -= (linesRead(ends) - linesRead(here.cursors)) / LINES_PER_GUESS;
      if (!fits) continue;
      const parts = [...before, part];
      yield { guessed: parts, cost, ends };
      if (here.depth === DEEPEST) continue;
      const earlier = part.kind === 'row' ? [...here.earlier, ...part.values] : here.earlier;
      const used = [...here.used, ...lengthFormulas([part]).flatMap(({ names }) => names)];
      for (const longer of this.sequences({ ...here, cursors: ends, earlier, used }, parts, budget - cost))
        yield { ...longer, cost: cost + longer.cost };
    }
  }

  private *guesses(here: Position, name: string, budget: number): Generator<Guess> {
    yield* rowGuesses(here, name);
    if (here.depth === DEEPEST) return;
    for (const { guessed: repeats, cost: repeatsCost } of repeatGuesses(here)) {
      const cost = COST.block + repeatsCost;
      if (cost + COST.row + COST.length > budget) continue;
      const isCounted = typeof repeats === 'object' && 'form' in repeats;
      const cursors = here.cursors.filter(({ numbers }) => !isCounted || lengthIn(numbers, repeats) > 0);
      const fits = ({ lines, at, numbers }: Cursor) =>
        !isCounted || at + lengthIn(numbers, repeats) <= lines.length + 1;
      if (cursors.length === 0 || !cursors.every(fits)) continue;
      const depth = typeof repeats === 'number' ? DEEPEST : here.depth + 1;
      const used = isCounted ? [...here.used, ...repeats.names] : here.used;
      for (const body of this.sequences(
        { ...here, cursors, used, depth, isEndless: here.isEndless || repeats === 'end', prefix: `${name}_` },
        [],
        budget - cost,
      ))
        yield { guessed: { kind: 'block', name, repeats, body: body.guessed }, cost: cost + body.cost };
    }
  }
}

function linesRead(cursors: Cursor[]): number {
  return cursors.reduce((sum, { at }) => sum + at, 0);
}

function* rowGuesses(here: Position, name: string): Generator<Guess> {
  const lines = here.cursors.map(({ lines: all, at }) => all[at] ?? []);
  const width = lines[0].length;
  const namesFor = (count: number) => Array.from({ length: count }, (_, at) => `${name}v${at}`);
  for (const leading of [0, 1, 2, 3].filter((count) => lines.every((line) => line.length >= count))) {
    const values = namesFor(leading);
    const cursors = here.cursors.map((cursor, at) => ({
      ...cursor,
      numbers: { ...cursor.numbers, ...Object.fromEntries(values.map((value, column) => [value, lines[at][column]])) },
    }));
    for (const { guessed: length, cost } of lengthGuesses({ ...here, cursors }, [...here.earlier, ...values])) {
      if (cursors.some(({ numbers }, at) => lengthIn(numbers, length) !== lines[at].length - leading)) continue;
      const isOwnCount = values.includes(length.names[0]);
      const isGrid = length.names[0] === here.earlier.at(-1) && !here.used.includes(length.names[0]);
      const mayBeChance = lines.every((line) => line.length === width && width <= (leading > 0 ? 6 : 3));
      const isSecondUse = here.used.includes(length.names[0]) || !isPlain(length);
      const isDoubtful = mayBeChance && (leading > 0 || isSecondUse || (here.depth > 0 && !isGrid));
      // A line that starts with its own length must only lose to plain values, where those fit too.
      const doubt = !isDoubtful
        ? 0
        : isOwnCount
          ? (width - leading) * COST.value
          : COST.chanceWidth + leading * COST.value;
      yield {
        guessed: { kind: 'row', values, list: { name, length } },
        cost: COST.row + leading * COST.value + cost + doubt + (leading > 0 && !isOwnCount ? COST.computed : 0),
      };
    }
  }
  if (lines.every((line) => line.length === width)) {
    if (width > 0 && width <= MOST_VALUES)
      yield { guessed: { kind: 'row', values: namesFor(width) }, cost: COST.row + width * COST.value };
    if (width > 6 || (width === 0 && here.cursors.every(({ lines: all, at }) => at < all.length)))
      yield { guessed: { kind: 'row', values: [], list: { name, length: width } }, cost: COST.fixedList };
  }
  // Lines that are all equally long are likelier to be so always.
  const fixedCost = Math.min(COST.row + width * COST.value, COST.fixedList);
  const openCost = Math.max(COST.openList, lines.every((line) => line.length === width) ? fixedCost + COST.value : 0);
  const hasWord = (line: Line) => line.some((token) => !/^-?[\d.]+$/.test(token));
  if (lines.some(hasWord)) {
    if (!here.isEndless || lines.every(hasWord)) yield { guessed: { kind: 'text', name }, cost: COST.text };
  } else if (here.depth > 0 ? !here.isEndless : !hasIdleNumber(here) && lines.some(({ length }) => length > 1))
    yield { guessed: { kind: 'row', values: [], list: { name, length: 'any' } }, cost: openCost };
}

function* repeatGuesses(here: Position): Generator<Guess<Block['repeats']>> {
  const { cursors, depth } = here;
  yield* lengthGuesses(here, here.earlier);
  const alike = ({ lines, at }: Cursor) => {
    let end = at;
    while (end < at + 100 && lines[end] !== undefined && lines[end].length === lines[at].length) end++;
    return end - at;
  };
  const most = Math.min(...cursors.map(alike));
  for (let repeats = most; repeats >= 3; repeats--)
    if (repeats === most || repeats <= 12) yield { guessed: repeats, cost: COST.fixedBlock };
  if (depth > 0) return;
  const [last, ...others] = cursors.map(({ lines }) => lines.at(-1)?.join(' ') ?? '');
  const hasRoom = cursors.some(({ lines, at }) => lines.length > at + 2);
  if (hasRoom && LAST_LINE.test(last) && others.every((other) => other === last))
    yield { guessed: { until: last }, cost: COST.untilLine };
  if (!hasIdleNumber(here)) yield { guessed: 'end', cost: COST.untilEnd };
}

function* lengthGuesses(here: Position, names: string[]): Generator<Guess<Formula>> {
  const numbers = naturalNumbers(here.cursors, names);
  for (const [at, name] of numbers.entries()) {
    const cost = COST.length + at / 100 + (here.used.includes(name) ? COST.usedAgain : 0);
    yield { guessed: formula(name), cost };
    yield { guessed: formula(name, -1), cost: cost + COST.offByOne };
    yield { guessed: formula(name, 1), cost: cost + 1.5 * COST.offByOne };
    for (const form of ['double', 'square', 'pairs', 'power'] as const)
      yield { guessed: formula(name, 0, form), cost: cost + COST.computed };
    for (const form of at > 0 ? (['sum', 'product'] as const) : [])
      yield { guessed: { form, names: [numbers[at - 1], name], plus: 0 }, cost: cost + COST.computed };
    for (const form of ['double', 'power'] as const)
      yield { guessed: formula(name, -1, form), cost: cost + COST.computed + COST.offByOne };
  }
}

function naturalNumbers(cursors: Cursor[], names: string[]): string[] {
  return names.filter((name) => cursors.every(({ numbers }) => /^(0|[1-9]\d{0,7})$/.test(numbers[name])));
}

/** A length that nothing explains is only taken for free where no earlier number could have to do with it. */
function hasIdleNumber({ cursors, earlier, used }: Position): boolean {
  return naturalNumbers(cursors, earlier).some((name) => !used.includes(name));
}

function hasIdleStart(parts: Part[], samples: Line[][]): boolean {
  const [first] = parts;
  if (parts.length === 1 || first.kind !== 'row') return false;
  const used = lengthFormulas(parts).flatMap(({ names }) => names);
  const looksLikeCount = (at: number) => first.values.length === 1 || samples.every(([line]) => line[at] === '1');
  return first.values.some((name, at) => !used.includes(name) && looksLikeCount(at));
}
