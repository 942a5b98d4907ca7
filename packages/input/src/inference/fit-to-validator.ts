// Widens an inferred format, one step at a time, for as long as a validator accepts the inputs that it then gives.

import type { GenerateOptions } from '../description.ts';
import { FormatBounds } from './bounds.ts';
import {
  CERTAIN,
  countsOf,
  type Fact,
  type Format,
  factsOf,
  LIKELY,
  sizeCellsOf,
  withCell,
  withoutFacts,
} from './format.ts';
import { descriptionOf, type Pins } from './format-description.ts';
import { furthest } from './furthest.ts';
import type { Observations } from './observations.ts';
import { plainGraphs } from './plain-graphs.ts';
import { statedCell, type Validate } from './stated-cells.ts';

type Trial = Pick<GenerateOptions, 'size' | 'shape'>;

/** Sizes at which a broken guarantee shows, though an input is still made and validated in a millisecond. */
const TRIALS: Trial[] = [7, 4, 24, 10, 3, 40, 6, 16].map((size, at) => ({
  size,
  shape: at === 2 ? { values: 'different' } : undefined,
}));
/** A rule that chance decides, such as that a maze can be crossed, needs more trials than one that always holds. */
const MOST_ROUNDS = 4;
const TRIAL_BYTES = 200_000;
/** A count is only made this large where it is tested against another. */
const TESTED_COUNT = 60n;
const LARGEST_GROWN = { count: 2_000_000n, value: 4n * 10n ** 18n };
/** How far a count goes if the validator has no bound for it. */
const UNBOUNDED_COUNT = 1000n;

/** `isAccepted` says whether the validator took any input of the format at all. */
export async function fitToValidator(
  format: Format,
  seen: Observations,
  validate: Validate,
): Promise<{ format: Format; isAccepted: boolean }> {
  return new Fitting(format, seen, validate).run();
}

class Fitting {
  private format: Format;
  private readonly seen: Observations;
  private readonly validate: Validate;
  private trials = TRIALS;
  /** The share of the trials that the validator accepts of the format as it is. */
  private share = 0;

  constructor(format: Format, seen: Observations, validate: Validate) {
    this.format = format;
    this.seen = seen;
    this.validate = validate;
  }

  async run(): Promise<{ format: Format; isAccepted: boolean }> {
    const { narrow, wide } = await this.askForBounds();
    const keeping = (format: Format, evidence: number) =>
      withoutFacts(
        format,
        format.facts.filter((fact) => fact.evidence < evidence),
      );
    await this.startWithBest(
      [wide, narrow].flatMap((format) => [format, keeping(format, LIKELY), keeping(format, CERTAIN)]),
    );
    if (this.share === 0) return { format: keeping(wide, LIKELY), isAccepted: false };

    const isDoubtful = ({ evidence }: Fact) => evidence < CERTAIN;
    const isBound = ({ kind }: Fact) => kind === 'atMost' || kind === 'atLeast';
    for (const fact of this.format.facts.filter((one) => isDoubtful(one) && !isBound(one)))
      if (await this.keepsExtremes(withoutFacts(this.format, [fact])))
        await this.tryOut(withoutFacts(this.format, [fact]));
    for (const name of Object.keys(wide.cells)) {
      if (
        this.format.cells[name] !== wide.cells[name] &&
        !(await this.tryOut(withCell(this.format, name, wide.cells[name])))
      )
        for (const side of ['max', 'min'] as const)
          await this.tryOut(
            withCell(this.format, name, {
              [side]: wide.cells[name][side],
              ...(side === 'max' && { isGuessed: wide.cells[name].isGuessed }),
            }),
          );
    }
    for (const name of Object.keys(wide.cells)) {
      await this.dropBounds(name);
      if (wide.cells[name].isGuessed) await this.grow(name);
    }
    for (const graph of [...plainGraphs(this.format)])
      await this.tryOut({ ...this.format, facts: [...this.format.facts, graph] });
    return { format: this.format, isAccepted: true };
  }

  /** `narrow` has the validator's names and the samples' ranges, and `wide` has the validator's ranges too. */
  private async askForBounds(): Promise<{ narrow: Format; wide: Format }> {
    let [narrow, wide] = [this.format, this.format];
    for (const name of Object.keys(wide.cells)) {
      const stated = await statedCell(wide, this.seen, name, this.validate);
      if (stated === undefined) continue;
      const replaced = stated.facts.some(({ kind }) => kind === 'choices') ? factsOf(wide, name, 'choices') : [];
      const facts = [...withoutFacts(wide, replaced).facts, ...stated.facts];
      narrow = { ...withCell(narrow, name, { label: stated.cell.label }), facts };
      wide = { ...withCell(wide, name, stated.cell), facts };
    }
    return { narrow, wide };
  }

  private async startWithBest(formats: Format[]): Promise<void> {
    for (const format of formats) {
      const share = await this.shareOf(format);
      if (share > this.share) [this.format, this.share] = [format, share];
      if (share === 1) return;
    }
    if (this.share >= 0.5) return;
    this.trials = Array.from({ length: MOST_ROUNDS }, () => TRIALS).flat();
    const candidates = this.share > 0 ? [this.format] : formats;
    this.share = 0;
    for (const format of candidates) {
      const share = await this.shareOf(format);
      if (share > this.share) [this.format, this.share] = [format, share];
    }
  }

  /** Takes the format if the validator accepts about as much of it as of the one so far. */
  private async tryOut(format: Format): Promise<boolean> {
    const least = this.share === 1 ? 1 : 0.7 * this.share;
    const share = await this.shareOf(format, least);
    if (share < least) return false;
    [this.format, this.share] = [format, Math.max(share, 0.9 * this.share)];
    return true;
  }

  /** Random values seldom repeat, so only the extreme shapes show whether they may. */
  private async keepsExtremes(format: Format): Promise<boolean> {
    const [before, after] = [this.format, format].map((one) => maker(one));
    for (const values of ['highest', 'lowest'] as const) {
      const trial = { size: 6, shape: { values, scalars: 1 } };
      if (!(await this.accepts(after(0, trial))) && (await this.accepts(before(0, trial)))) return false;
    }
    return true;
  }

  /** It stops early once the share cannot reach `least`. */
  private async shareOf(format: Format, least = 0): Promise<number> {
    const make = maker(format);
    let refused = 0;
    for (const [seed, trial] of this.trials.entries()) {
      if (!(await this.accepts(make(seed, trial)))) refused++;
      if (1 - refused / this.trials.length < least) break;
    }
    return 1 - refused / this.trials.length;
  }

  /** Whether inputs are accepted in which the pinned cells are at their bounds. */
  private async acceptsPinned(format: Format, pins: Pins, name: string, wanted = 1): Promise<boolean> {
    // Values that must differ cannot all be at a bound, but they can crowd against it.
    const mustDiffer = format.facts.some(
      (fact) =>
        (fact.kind === 'unique' || fact.kind === 'inPairs') && (name === fact.of || name.startsWith(`${fact.of}_`)),
    );
    const { [name]: side, ...others } = pins;
    const make = maker(format, mustDiffer ? others : pins);
    const shape = { values: !mustDiffer ? 'different' : side === 'max' ? 'highest' : 'lowest' } as const;
    // A count is tested against small ones before it, and a value in enough rows to leave nothing to chance.
    const least = countsOf(format).has(name) ? 3 : 12;
    const tries = this.share === 1 ? wanted + 1 : Math.ceil((2 * wanted) / this.share);
    let left = wanted;
    for (let seed = 0; seed < Math.min(tries, 12) && left > 0; seed++)
      if (await this.accepts(make(seed, { size: least + (seed % 4), shape }))) left--;
    return left === 0;
  }

  private async accepts(text: string | undefined): Promise<boolean> {
    return text !== undefined && (await this.validate(text)) === undefined;
  }

  /** A generator may draw values up to n where the statement allows 10^9. Only the validator can tell. */
  private async dropBounds(name: string): Promise<void> {
    for (const [kind, side] of [
      ['atMost', 'max'],
      ['atLeast', 'min'],
    ] as const) {
      const doubtful = factsOf(this.format, name, kind).filter(({ evidence }) => evidence < CERTAIN);
      const canDrop = async (facts: Fact[]) => {
        const without = withoutFacts(this.format, facts);
        const { max, isGuessed } = without.cells[name];
        const isSize = countsOf(without).has(name);
        // With no stated bound, the test is a value a little beyond the samples' own.
        const far = isGuessed ? max + 1n : isSize && max > TESTED_COUNT ? TESTED_COUNT : max;
        const tested = side === 'max' ? withCell(without, name, { max: far }) : without;
        if (
          !(await this.acceptsPinned(tested, { [name]: side }, name, 3)) &&
          !(isGuessed && (await this.acceptsPinned(without, { [name]: side }, name, 3)))
        )
          return false;
        return this.tryOut(without);
      };
      if (doubtful.length === 0 || (await canDrop(doubtful)) || doubtful.length === 1) continue;
      for (const fact of doubtful) await canDrop([fact]);
    }
  }

  /** For a validator that does not say its bounds: the cell grows until it is refused. */
  private async grow(name: string): Promise<void> {
    const { type, min, max } = this.format.cells[name];
    const isSize = sizeCellsOf(this.format).includes(name);
    const isFree = ['choices', 'length'].every((kind) => factsOf(this.format, name, kind as 'length').length === 0);
    if (type === 'decimal' || !isFree || !(isSize || type === 'integer') || isBuiltByFact(this.format, name)) return;
    const { atMost } = new FormatBounds(this.format).of(name);
    const operands = Object.fromEntries(atMost.flatMap(({ names }) => names.map((other) => [other, 'max' as const])));
    const [reach] = atMost.map((bound) => new FormatBounds(this.format).extremesOf(bound)[1]).sort((a, b) => a - b);
    const largest = LARGEST_GROWN[isSize ? 'count' : 'value'];
    const limit = reach !== undefined && reach < largest ? BigInt(Math.floor(reach)) : largest;
    const acceptsAt = (side: 'min' | 'max', pins: Pins) => (value: bigint) =>
      this.acceptsPinned(
        withCell(withFollowersLifted(this.format), name, { min, max, [side]: value }),
        { ...pins, [name]: side },
        name,
      );

    const top = await furthest(max, limit > max ? limit : max, acceptsAt('max', operands));
    if (top < largest) this.format = withCell(this.format, name, { max: top, isGuessed: false });
    else if (isSize && max < UNBOUNDED_COUNT) this.format = withCell(this.format, name, { max: UNBOUNDED_COUNT });
    if (factsOf(this.format, name, 'atLeast').length > 0 && !isSize) return;
    const lowest = isSize ? (min < 1n ? min : 1n) : -largest;
    const bottom = await furthest(min, lowest, acceptsAt('min', {}));
    if (bottom > -largest) this.format = withCell(this.format, name, { min: bottom });
  }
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

/** Nothing comes of a trial whose guarantees cannot all be kept. */
function maker(format: Format, pins: Pins = {}): (seed: number, trial: Trial) => string | undefined {
  const description = descriptionOf(format, pins).sizesUpTo(1);
  const bounds = new FormatBounds(format);
  return (seed, { size, shape }) => {
    let fitting = size;
    while (fitting > 2 && bounds.bytesAt(fitting) > TRIAL_BYTES) fitting = Math.floor(fitting * 0.7);
    try {
      return description.draw({ seed, size: fitting, shape, exact: seed % 2 === 0, capped: true }).text;
    } catch (error) {
      if (error instanceof RangeError) return undefined;
      throw error;
    }
  };
}
