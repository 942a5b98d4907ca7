import type { GenerateOptions } from '../description.ts';
import { FormatBounds } from './bounds.ts';
import { countsOf, type Format, sizeCellsOf } from './format.ts';
import { descriptionOf, type Pins } from './format-description.ts';
import type { Validate } from './stated-cells.ts';

type Trial = Pick<GenerateOptions, 'size' | 'shape'>;

/** Sizes at which a broken guarantee shows, though an input is still made and validated in a millisecond. */
const TRIALS: Trial[] = [7, 4, 24, 10, 3, 40, 6, 16].map((size, at) => ({
  size,
  shape: at === 2 ? { values: 'different' } : undefined,
}));
/** A rule that chance decides, such as that a maze can be crossed, needs more trials than one that always holds. */
const MOST_ROUNDS = 4;
const TRIAL_BYTES = 200_000;

/** A format that is being changed step by step, and the small inputs by which a validator judges each step. */
export class Trials {
  format: Format;
  /** The share of the trials that the validator accepts of the format as it is. */
  share = 0;
  private readonly validate: Validate;
  private trials = TRIALS;

  constructor(format: Format, validate: Validate) {
    this.format = format;
    this.validate = validate;
  }

  async startWithBest(formats: Format[]): Promise<void> {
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
  async tryOut(format: Format): Promise<boolean> {
    const least = this.share === 1 ? 1 : 0.7 * this.share;
    const share = await this.shareOf(format, least);
    if (share < least) return false;
    [this.format, this.share] = [format, Math.max(share, 0.9 * this.share)];
    return true;
  }

  /** Random values seldom repeat, so only the extreme shapes show whether they may. */
  async keepsExtremes(format: Format): Promise<boolean> {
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
  async acceptsPinned(format: Format, pins: Pins, name: string, wanted = 1): Promise<boolean> {
    // Values that must differ cannot all be at a bound, but they can crowd against it.
    const mustDiffer = format.facts.some(
      (fact) =>
        (fact.kind === 'unique' || fact.kind === 'inPairs') && (name === fact.of || name.startsWith(`${fact.of}_`)),
    );
    const { [name]: side, ...others } = pins;
    const make = maker(format, mustDiffer ? others : pins);
    const crowded = side === 'max' ? 'highest' : 'lowest';
    // A bound on a sum may refuse a long input of large values, and take one of small values.
    const mayBeLow = wanted === 1 && sizeCellsOf(format).includes(name);
    const shapeFor = (seed: number) =>
      ({ values: mustDiffer ? crowded : mayBeLow && seed % 2 === 1 ? 'lowest' : 'different' }) as const;
    // A count is tested against small ones before it, and a value in enough rows to leave nothing to chance.
    const least = countsOf(format).has(name) ? 3 : 12;
    const tries = this.share === 1 ? wanted + 1 : Math.ceil((2 * wanted) / this.share);
    let left = wanted;
    for (let seed = 0; seed < Math.min(tries, 12) && left > 0; seed++)
      if (await this.accepts(make(seed, { size: least + (seed % 4), shape: shapeFor(seed) }))) left--;
    return left === 0;
  }

  private async accepts(text: string | undefined): Promise<boolean> {
    return text !== undefined && (await this.validate(text)) === undefined;
  }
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
