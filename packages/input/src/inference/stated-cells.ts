// Asks a validator for each cell's bounds, by putting other values into a sample. testlib says the name and the bounds
// when it refuses one. Any other validator shows them by where it starts to refuse.

import { rangeOf } from './cell-facts.ts';
import { CERTAIN, type Cell, countsOf, type Fact, type Format, factsOf } from './format.ts';
import { evaluate, type Formula, formula } from './formula.ts';
import { furthest } from './furthest.ts';
import { type Numbers, placesIn } from './layout.ts';
import type { Observations, SeenCell } from './observations.ts';
import { type Stated, statedIn } from './testlib-messages.ts';

/** Resolves to why the validator refuses the text, or to nothing if it accepts it. */
export type Validate = (text: string) => Promise<string | undefined>;

/** Negative ones come first, because a validator that takes a huge count may go on to allocate that much. */
const WRONG_NUMBERS = ['-2147483647', '-9223372036854775807', '2147483647'];
const WRONG_WORD = '\u0001';
const MOST_PROBES = 5;
const MOST_MEASURED = 3;
/** A validator that takes this has no bound for the value. */
export const BEYOND_ANY_BOUND = 4n * 10n ** 18n;

/** A cell as the validator states it, with the facts that are part of that. */
export interface StatedCell {
  cell: Cell;
  facts: Fact[];
  /** The facts that the validator has shown to be false. */
  refuted?: Fact[];
}

type Probed = Stated & { place: SeenCell; isMeasured?: boolean };

export async function statedCell(
  format: Format,
  seen: Observations,
  name: string,
  validate: Validate,
): Promise<StatedCell | undefined> {
  const cell = format.cells[name];
  const ask = async (place: SeenCell, changes: [SeenCell, string][] = []) => {
    for (const wrong of cell.type === 'word' ? [WRONG_WORD] : WRONG_NUMBERS) {
      const stated = statedIn((await validate(withTokens(seen, [...changes, [place, wrong]]))) ?? '');
      if (stated) return { ...stated, place };
    }
    return undefined;
  };
  const probed: Probed[] = [];
  for (const place of placesToProbe(seen.cell(name))) {
    const canMeasure = cell.type === 'integer' && !countsOf(format).has(name) && probed.length < MOST_MEASURED;
    const said = probed[0]?.isMeasured ? undefined : await ask(place);
    const stated =
      said ??
      (canMeasure && probed.every(({ isMeasured }) => isMeasured) ? await measure(seen, place, validate) : undefined);
    if (stated === undefined) break;
    probed.push(stated);
  }
  const [first] = probed;
  if (first === undefined) return undefined;
  const labelled = { ...cell, label: first.label };
  if (first.kind === 'word' && cell.type === 'word') return statedWord(name, labelled, first, format);
  if (first.kind === 'decimal' && cell.type !== 'word') {
    const [min, max] = [first.min, first.max].map((bound) => Math.trunc(bound * 10 ** (cell.places ?? 0)));
    if (![min, max].every(Number.isSafeInteger)) return { cell: labelled, facts: [] };
    return { cell: covering({ ...labelled, min: BigInt(min), max: BigInt(max), isGuessed: false }, cell), facts: [] };
  }
  const ranges = probed.filter((one) => one.kind === 'integer');
  if (cell.type !== 'integer' || ranges.length === 0) return { cell: labelled, facts: [] };

  // What one place of one sample allows may be less than the bound, so a measured bound is still a guess.
  const stated = { ...labelled, isGuessed: first.isMeasured === true };
  const facts: Fact[] = [];
  for (const side of ['min', 'max'] as const) {
    const bounds = ranges.map((range) => range[side]).sort((a, b) => (a < b ? -1 : 1));
    stated[side] = side === 'min' ? bounds[0] : bounds[bounds.length - 1];
    if ([BEYOND_ANY_BOUND, -BEYOND_ANY_BOUND].includes(stated[side])) stated[side] = cell[side];
    const bound = formulaFor(format, name, side, ranges);
    if (bound === undefined) continue;
    // A bound such as min(n, 1000) only shows its constant where n is large.
    const { place } = ranges[0];
    const extremes = bound.names.map((other): [SeenCell, string] => [
      seen.cell(other).findLast(({ sample, line }) => sample === place.sample && line <= place.line) as SeenCell,
      String(format.cells[other][side === 'min' && bound.form !== 'negative' ? 'min' : 'max']),
    ]);
    const far = first.isMeasured ? undefined : await ask(place, extremes);
    const extreme = evaluate(bound, (other) => extremes[bound.names.indexOf(other)][1]);
    const isSame = far?.kind === 'integer' && far.label === first.label;
    const next = isSame ? far[side] : BigInt(Math.trunc(Math.max(-(2 ** 62), Math.min(2 ** 62, extreme))));
    if (isSame && bounds.every((one) => one === next)) continue;
    stated[side] = next;
    facts.push({ kind: side === 'min' ? 'atLeast' : 'atMost', of: name, formula: bound, evidence: CERTAIN });
  }
  const isRefuted = (fact: Fact) =>
    fact.of === name &&
    ranges.some(({ min, max, place }) => {
      const bound = 'formula' in fact ? evaluate(fact.formula, (other) => place.numbers[other]) : Number.NaN;
      return (fact.kind === 'atMost' && max > bound) || (fact.kind === 'atLeast' && min < bound);
    });
  return { cell: covering(stated, cell), facts, refuted: first.isMeasured ? format.facts.filter(isRefuted) : [] };
}

async function measure(seen: Observations, place: SeenCell, validate: Validate): Promise<Probed> {
  const value = BigInt(place.tokens[place.tokens.length - 1]);
  const accepts = async (other: bigint) => (await validate(withTokens(seen, [[place, String(other)]]))) === undefined;
  const [min, max] = [
    await furthest(value, -BEYOND_ANY_BOUND, accepts),
    await furthest(value, BEYOND_ANY_BOUND, accepts),
  ];
  return { kind: 'integer', min, max, place, isMeasured: true };
}

/** The formula that equals the stated bound wherever that was asked for. */
function formulaFor(
  format: Format,
  name: string,
  side: 'min' | 'max',
  ranges: (Probed & { kind: 'integer' })[],
): Formula | undefined {
  const place = [...placesIn(format.parts)].find(
    ({ part }) => part.kind === 'row' && (part.values.includes(name) || part.list?.name === name),
  );
  const beside = place?.part.kind === 'row' ? place.part.values : [];
  const earlier = [
    ...(place?.earlier ?? []),
    ...(beside.includes(name) ? beside.slice(0, beside.indexOf(name)) : beside),
  ].filter((other) => format.cells[other].type === 'integer');
  const varies = new Set(ranges.map((range) => range[side])).size > 1;
  // A bound that is always 1 is that constant, though some number may be 1 too.
  if (!varies && (side === 'min' || ranges[0].max <= 1n)) return undefined;
  const candidates = (varies ? [0, -1, 1, -2, 2] : [0, -1]).flatMap((plus) => [
    ...(['same', 'pairs', 'orderedPairs', 'square', 'double', 'negative', 'power'] as const).flatMap((form) =>
      varies || form === 'same' || form === 'pairs' ? earlier.map((other) => formula(other, plus, form)) : [],
    ),
    ...earlier.slice(1).map((other, at): Formula => ({ form: 'product', names: [earlier[at], other], plus })),
  ]);
  const valueIn = (numbers: Numbers, candidate: Formula) => evaluate(candidate, (other) => numbers[other]);
  return candidates.find((candidate) =>
    ranges.every((range) => valueIn(range.place.numbers, candidate) === Number(range[side])),
  );
}

function statedWord(
  name: string,
  cell: Cell,
  { alphabet = '', length, choices }: Stated & { kind: 'word' },
  format: Format,
): StatedCell {
  if (choices)
    return { cell: { ...cell, isGuessed: false }, facts: [{ kind: 'choices', of: name, choices, evidence: CERTAIN }] };
  const seen = cell.alphabet ?? '';
  const letters = [...new Set(seen + (seen.includes(' ') ? alphabet : alphabet.replaceAll(' ', '')))].sort().join('');
  const stated = { ...cell, alphabet: letters };
  if (length?.max === undefined || factsOf(format, name, 'length').length > 0) return { cell: stated, facts: [] };
  const min = length.min < 1n ? 1n : length.min;
  return { cell: covering({ ...stated, min, max: length.max, isGuessed: false }, cell), facts: [] };
}

function covering(stated: Cell, seen: Cell): Cell {
  return { ...stated, ...rangeOf([stated.min, stated.max, seen.min, seen.max]) };
}

/** Late ones, since a first row is often special, and with different numbers before them. */
function placesToProbe(places: SeenCell[]): SeenCell[] {
  const lastOfEach = new Map(places.filter(({ tokens }) => tokens.length > 0).map((place) => [place.sample, place]));
  const different = new Map([...lastOfEach.values()].map((place) => [JSON.stringify(place.numbers), place]));
  return [...different.values()].slice(0, MOST_PROBES);
}

/** The sample with the last token of each place replaced. All the places are in one sample. */
function withTokens({ samples }: Observations, changes: [SeenCell, string][]): string {
  const lines = [...samples[changes[0][0].sample]];
  for (const [{ line, column, tokens }, token] of changes)
    lines[line] = lines[line].with(column + tokens.length - 1, token);
  return `${lines.map((line) => line.join(' ')).join('\n')}\n`;
}
