import type { Random } from './random.ts';

const MAX_VALUES = 20_000_000;

type Style = (min: number, max: number) => number;

/** The state of generating one input. Each named field gets one style of values, so that ties and extremes occur. */
export class Draw {
  readonly random: Random;
  /** No count goes above this, unless its lower bound does. */
  readonly size: number;
  /** Whether counts take the size itself, rather than some value up to it. */
  readonly exact: boolean;
  readonly obeysRules: boolean;
  private readonly styles = new Map<string, Style>();
  private values = 0;

  constructor(random: Random, size: number, exact: boolean, obeysRules = true) {
    this.random = random;
    this.size = size;
    this.exact = exact;
    this.obeysRules = obeysRules;
  }

  count(min: number, max: number): number {
    const top = Math.max(min, Math.min(max, this.size));
    return this.exact || this.random.chance(0.5) ? top : this.random.int(min, top);
  }

  value(name: string, min: number, max: number): number {
    if (++this.values > MAX_VALUES) {
      throw new RangeError(
        `the input grew past ${MAX_VALUES} values; bound its total size with a generator of your own`,
      );
    }
    const style = this.styles.get(name) ?? this.chooseStyle();
    this.styles.set(name, style);
    return style(min, max);
  }

  /** For a new attempt, after a rule was broken. */
  restyle(): void {
    this.styles.clear();
  }

  private chooseStyle(): Style {
    const { random } = this;
    const uniform: Style = (min, max) => random.int(min, max);
    const reach = random.pick([1, 2, 3, 10, 100]);
    const palette = Array.from({ length: random.int(2, 4) }, () => random.fraction());
    const at = (fraction: number, min: number, max: number) => min + Math.floor(fraction * (max - min + 1));
    const nearZero: Style = (min, max) => {
      const centre = Math.max(min, Math.min(max, 0));
      return random.int(Math.max(min, centre - reach), Math.min(max, centre + reach));
    };
    return random.pick<Style>([
      uniform,
      uniform,
      uniform,
      nearZero,
      nearZero,
      (min, max) => random.int(Math.max(min, max - reach), max),
      (min, max) => random.pick([min, max, uniform(min, max)]),
      (min, max) => at(random.pick(palette), min, max),
      (min, max) => (random.chance(0.75) ? at(palette[0], min, max) : uniform(min, max)),
    ]);
  }
}
