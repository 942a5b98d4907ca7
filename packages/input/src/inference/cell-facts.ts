// What holds of each value by itself: its type, its range, and how it compares with the numbers before it.
import { isBalanced } from '../constraints.ts';
import { CERTAIN, type Cell, type Fact, LIKELY, POSSIBLE } from './format.ts';
import { evaluate, type Formula, formula } from './formula.ts';
import type { SeenCell } from './observations.ts';

const INTEGER = /^(0|-?[1-9]\d{0,18})$/;
const DECIMAL = /^-?(?:0|[1-9]\d{0,8})(?:\.(\d{1,6}))?$/;
const MOST_CHOICES = 200;

export interface CellSamples {
  name: string;
  seen: SeenCell[];
  /** The integers that come before it, and those of them that are on its own line. */
  earlier: string[];
  beside: string[];
  isCount: boolean;
  /** Whether it is in a block. */
  isRepeated: boolean;
}

/** The narrowest cell that takes every sample, and what else holds of it. */
export function inferCell(samples: CellSamples): { cell: Cell; facts: Fact[] } {
  const { name: of, seen, isCount } = samples;
  const tokens = seen.flatMap((one) => one.tokens);
  const length = isCount ? undefined : lengthOfWords(samples);
  const bitStrings = new Set(tokens.filter((token) => /^1+0[01]*1/.test(token)));
  const looksLikeDigits =
    length !== undefined || (bitStrings.size >= 2 && tokens.every((token) => /^[01]+$/.test(token)));
  if (tokens.every((token) => INTEGER.test(token)) && (isCount || !looksLikeDigits)) {
    const values = tokens.map(BigInt);
    const facts = [...valueFacts(samples, values), ...relations(samples)];
    return { cell: { type: 'integer', ...rangeOf(values), isGuessed: true }, facts };
  }
  if (tokens.every((token) => DECIMAL.test(token)) && tokens.some((token) => token.includes('.'))) {
    const places = tokens.reduce((most, token) => Math.max(most, DECIMAL.exec(token)?.[1]?.length ?? 0), 0);
    const units = tokens.map((token) => BigInt(Math.round(Number(token) * 10 ** places)));
    return { cell: { type: 'decimal', ...rangeOf(units), places, isGuessed: true }, facts: [] };
  }
  const alphabet = [...new Set(tokens.join(''))].sort().join('');
  const lengths = rangeOf(tokens.map((token) => BigInt([...token].length)));
  const facts: Fact[] = length ? [{ kind: 'length', of, formula: length, evidence: CERTAIN }] : [];
  return {
    cell: { type: 'word', ...lengths, alphabet, isGuessed: true },
    facts: [...facts, ...wordFacts(of, tokens, alphabet, length)],
  };
}

export function rangeOf(values: bigint[]): { min: bigint; max: bigint } {
  let [min, max] = [values[0] ?? 0n, values[0] ?? 0n];
  for (const value of values) {
    if (value < min) min = value;
    if (value > max) max = value;
  }
  return { min, max };
}

function always({ seen }: CellSamples, holds: (token: string, bound: number) => boolean, bound: Formula): boolean {
  return seen.every(({ tokens, numbers }) => {
    const value = evaluate(bound, (name) => numbers[name]);
    return tokens.every((token) => holds(token, value));
  });
}

/** The number that gives each token's length. The nearest is the likeliest, as a grid's width is. */
function lengthOfWords(samples: CellSamples): Formula | undefined {
  const tokens = samples.seen.flatMap((one) => one.tokens);
  const lengths = new Set(tokens.map(({ length }) => length));
  const areNumbers = tokens.every((token) => INTEGER.test(token));
  if (lengths.size === 1 && tokens[0].length < (areNumbers ? 3 : 2)) return undefined;
  if (areNumbers && tokens.every((token) => /^-|^\d0*$/.test(token))) return undefined;
  const names = samples.earlier.toReversed();
  const others = lengths.size > 1 ? names.flatMap((name) => [formula(name, -1), formula(name, 0, 'double')]) : [];
  return [...names.map((name) => formula(name)), ...others].find((candidate) =>
    always(samples, (token, length) => [...token].length === length, candidate),
  );
}

function* wordFacts(of: string, tokens: string[], alphabet: string, length?: Formula): Generator<Fact> {
  const choices = [...new Set(tokens)].sort();
  const characters = tokens.reduce((sum, token) => sum + token.length, 0);
  if (alphabet === '()' && tokens.every(isBalanced)) yield { kind: 'balanced', of, evidence: characters };
  if (/^0\d+$/.test(alphabet) && !tokens.some((token) => /^0./.test(token)))
    yield { kind: 'noLeadingZero', of, evidence: alphabet.length > 2 ? LIKELY : tokens.length };
  if (length || choices.length > MOST_CHOICES || alphabet.includes(' ')) return;
  // A time, a square of a board or a name has an inner form that random characters would break.
  const classes = [/\d/, /[a-z]/, /[A-Z]/, /[^\da-z]/i].filter((kind) => kind.test(alphabet)).length;
  const hasForm = (/\d/.test(alphabet) && classes > 1) || tokens.every((token) => /^[A-Z][a-z]+$/.test(token));
  const repeats = tokens.length - choices.length;
  const areRows = choices.every(
    (choice) => choice.length > 3 && choice.length === choices[0].length && new Set(choice).size < choice.length - 1,
  );
  const areKeywords = !areRows && repeats >= choices.length && choices.some((choice) => choice.length > 1);
  yield { kind: 'choices', of, choices, evidence: hasForm || areKeywords ? LIKELY : 0 };
}

function* valueFacts({ name: of, isCount }: CellSamples, values: bigint[]): Generator<Fact> {
  const different = [...new Set(values)].map(Number).sort((a, b) => a - b);
  if (!different.every(Number.isSafeInteger) || different.length < 2) return;
  const [least, most] = [different[0], different[different.length - 1]];
  const common = different.reduce((all, value) => greatestCommonDivisor(all, value - least), 0);
  const factor = different.reduce(greatestCommonDivisor, 0);
  // Two values always differ by some step. It only means something if they are multiples of it, or all odd.
  const step = factor > 1 && !isCount ? factor : common % 2 === 0 ? 2 : 1;
  const isFew = !isCount && different.length <= 12 && most - least >= different.length;
  if (isFew && values.length >= 3 * different.length)
    yield { kind: 'choices', of, choices: different.map(String), evidence: LIKELY };
  if (step > 1) {
    const evidence = isCount ? LIKELY : Math.min(LIKELY, different.length * Math.log2(step));
    yield { kind: 'step', of, step, remainder: Math.abs(least) % step, evidence };
  } else if (least < 0 && most > 0 && !different.includes(0))
    yield { kind: 'notZero', of, evidence: Math.min(LIKELY, (1.5 * values.length) / (most - least)) };
}

/** Tightest first. A validator is asked about each of them, so none is ever `CERTAIN`. */
function* relations(samples: CellSamples): Generator<Fact> {
  const { name: of, seen, earlier, beside } = samples;
  const count = seen.reduce((sum, { tokens }) => sum + tokens.length, 0);
  const isSingle = seen.every(({ tokens }) => tokens.length === 1);
  const isMet = (bound: Formula) => !always(samples, (token, value) => Number(token) !== value, bound);
  const holds = {
    atMost: (token: string, bound: number) => Number(token) <= bound,
    atLeast: (token: string, bound: number) => Number(token) >= bound,
  };
  function* ifHolds(kind: keyof typeof holds, bound: Formula, isLikely: boolean, isPossible = false): Generator<Fact> {
    if (count > 0 && always(samples, holds[kind], bound))
      yield { kind, of, formula: bound, evidence: isLikely ? LIKELY : isPossible ? POSSIBLE : 0 };
  }
  const hasNegative = seen.some(({ tokens }) => tokens.some((token) => token.startsWith('-') && token !== '-1'));
  const hasZero = seen.some(({ tokens }) => tokens.includes('0'));
  for (const [at, name] of earlier.entries()) {
    const mayBeStrict = beside.includes(name) && count >= 2;
    const isStrict = beside.includes(name) && count >= 4;
    yield* ifHolds(
      'atMost',
      formula(name, -1),
      isStrict || (hasZero && isMet(formula(name, -1))),
      mayBeStrict || hasZero,
    );
    yield* ifHolds('atMost', formula(name), isSingle || !hasNegative);
    if (isMet(formula(name, 1)))
      yield* ifHolds('atMost', formula(name, 1), count >= 4 && beside.length > 0 && !samples.isCount);
    for (const form of ['double', 'pairs', 'orderedPairs', 'square'] as const)
      yield* ifHolds('atMost', formula(name, 0, form), false);
    if (at > 0) yield* ifHolds('atMost', { form: 'product', names: [earlier[at - 1], name], plus: 0 }, false);
    yield* ifHolds('atLeast', formula(name, 1), isStrict, mayBeStrict);
    yield* ifHolds('atLeast', formula(name), isSingle && (beside.includes(name) || !samples.isRepeated));
    if (isMet(formula(name, -1))) yield* ifHolds('atLeast', formula(name, -1), false);
    const differs = isSingle && always(samples, (token, value) => Number(token) !== value, formula(name));
    if (differs && beside.includes(name))
      yield { kind: 'differs', of, formula: formula(name), evidence: count >= 5 ? LIKELY : count >= 2 ? POSSIBLE : 0 };
  }
}

function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? Math.abs(a) : greatestCommonDivisor(b, a % b);
}
