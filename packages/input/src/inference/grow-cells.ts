import { FormatBounds } from './bounds.ts';
import { rangeOf } from './cell-facts.ts';
import { type Format, factsOf, sizeCellsOf, withCell } from './format.ts';
import type { Pins } from './format-description.ts';
import type { Formula } from './formula.ts';
import { furthest } from './furthest.ts';
import { BEYOND_ANY_BOUND } from './stated-cells.ts';

import type { Trials } from './trials.ts';

const ALPHABETS = ['abcdefghijklmnopqrstuvwxyz', 'ABCDEFGHIJKLMNOPQRSTUVWXYZ', '0123456789'];
const LARGEST_GROWN = { count: 2_000_000n, value: BEYOND_ANY_BOUND };
/** How far a count goes if the validator has no bound for it. */
const UNBOUNDED_COUNT = 1000n;

export async function widenAlphabet(trials: Trials, name: string): Promise<void> {
  for (const letters of ALPHABETS) {
    const { alphabet = '' } = trials.format.cells[name];
    if (![...letters].some((letter) => alphabet.includes(letter))) continue;
    const added = [...letters].filter((letter) => !alphabet.includes(letter)).join('');
    if (added !== '' && factsOf(trials.format, name, 'choices').length === 0)
      await trials.tryOut(withCell(trials.format, name, { alphabet: [...alphabet, ...added].sort().join('') }));
  }
}

export async function raiseMax(trials: Trials, name: string, seenMax: bigint): Promise<void> {
  if (!canGrow(trials.format, name)) return;
  const { max } = trials.format.cells[name];
  const isSize = sizeCellsOf(trials.format).includes(name);
  const bounds = new FormatBounds(trials.format);
  const { atMost } = bounds.of(name);
  const largest = LARGEST_GROWN[isSize ? 'count' : 'value'];
  const ceilings = atMost.map((bound) => BigInt(Math.floor(Math.min(bounds.extremesOf(bound)[1], Number(largest)))));
  const { min: limit } = rangeOf([largest, ...ceilings]);
  const top = await furthest(max, rangeOf([limit, max]).max, acceptsAt(trials, name, 'max', atMost));
  if (top < largest)
    trials.format = withCell(trials.format, name, {
      max: top,
      isGuessed: top < limit && !looksLikeBound(top, seenMax),
    });
  else if (isSize && max < UNBOUNDED_COUNT) trials.format = withCell(trials.format, name, { max: UNBOUNDED_COUNT });
}

export async function lowerMin(trials: Trials, name: string): Promise<void> {
  if (!canGrow(trials.format, name)) return;
  const { type, min } = trials.format.cells[name];
  const bounds = new FormatBounds(trials.format);
  const { atLeast } = bounds.of(name);
  const leastSize = type === 'integer' ? 0n : 1n;
  const least = sizeCellsOf(trials.format).includes(name) ? leastSize : -BEYOND_ANY_BOUND;
  const { max: limit } = rangeOf([least, ...atLeast.map((bound) => BigInt(Math.ceil(bounds.extremesOf(bound)[0])))]);
  const bottom = await furthest(min, rangeOf([limit, min]).min, acceptsAt(trials, name, 'min', atLeast));
  if (bottom > -BEYOND_ANY_BOUND) trials.format = withCell(trials.format, name, { min: bottom });
}

function canGrow(format: Format, name: string): boolean {
  const isFixed = factsOf(format, name, 'choices').length + factsOf(format, name, 'length').length > 0;
  return format.cells[name].type !== 'decimal' && !isFixed && !isBuiltByFact(format, name);
}

/** The numbers that the cell's `bounds` depend on are at the same side of theirs, to leave it all the room. */
function acceptsAt(trials: Trials, name: string, side: 'min' | 'max', bounds: Formula[]) {
  const { min, max } = trials.format.cells[name];
  const pins: Pins = Object.fromEntries([...bounds.flatMap(({ names }) => names), name].map((one) => [one, side]));
  return (value: bigint) =>
    trials.acceptsPinned(withCell(withFollowersLifted(trials.format), name, { min, max, [side]: value }), pins, name);
}

/** Growth may also have stopped at some rule that Reef does not know. A true bound is nearly always round. */
function looksLikeBound(value: bigint, seenMax: bigint): boolean {
  const isRound = (one: bigint) => one % 10n === 0n || (one & (one - 1n)) === 0n;
  return isRound(value) || (value > seenMax && (value < 100n || isRound(value + 1n)));
}

/** A count cannot grow while the number of edges that must follow it is still held to the samples' range. */
function withFollowersLifted(format: Format): Format {
  const bounds = new FormatBounds(format);
  const follows = (name: string) => bounds.of(name)[bounds.counts.has(name) ? 'atLeast' : 'atMost'].length > 0;
  return Object.entries(format.cells)
    .filter(
      ([name, { isGuessed, type, max }]) =>
        isGuessed && type === 'integer' && max < LARGEST_GROWN.count && follows(name),
    )
    .reduce((lifted, [name]) => withCell(lifted, name, { max: LARGEST_GROWN.count }), format);
}

/** Whether the cell's values come from a permutation, a graph or a tree, so that its own range means nothing. */
function isBuiltByFact({ facts }: Format, name: string): boolean {
  return facts.some(({ kind, of }) =>
    kind === 'graph'
      ? [`${of}_0v0`, `${of}_0v1`].includes(name)
      : (kind === 'permutation' || kind === 'parents') && of === name,
  );
}
