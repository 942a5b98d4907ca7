import type { Random } from './random.ts';

import { fieldName } from './text-layout.ts';
import { sortValues } from './text-order.ts';

const MAX_VALUES = 20_000_000;

type Style = (min: number, max: number) => number;

/** What every field of an input looks like, in place of a style by chance. These are the inputs that hurt. */
export interface Shape {
  /** `mixed` is a third that rises, a third that falls, and a third by chance. */
  values?: 'ascending' | 'descending' | 'mixed' | 'equal' | 'few' | 'lowest' | 'highest' | 'different';
  /** How large the numbers outside any collection are, on a log scale from 0 to 1. */
  scalars?: number;
  /** Whether an input of several tests is one huge test, or many tiny ones. */
  tests?: 'one' | 'many';
  tree?: 'path' | 'star' | 'balanced';
  /** Whether edges are written child first, and whether they come last first. */
  flipped?: boolean;
  reversed?: boolean;
  /** One field that takes one of its bounds. */
  pin?: { name: string; side: 'min' | 'max' };
}

/** The state of generating one input. Each named field gets one style of values, so that ties and extremes occur. */
export class Draw {
  readonly random: Random;
  /** No count goes above this, unless its lower bound does. */
  readonly size: number;
  /** Whether counts take the size itself, rather than some value up to it. */
  readonly exact: boolean;
  readonly obeysRules: boolean;
  shape: Shape = {};
  /** The counts that repeat a count which has a `total`, each with the most repeats that the total allows. */
  repeaters = new Map<string, number>();
  /** The greatest upper bound of any length so far. */
  largestBound = 0;
  /** The longest length that was drawn, and the field that has it. */
  longest = { name: '', value: 0 };
  /** The length that has the greatest upper bound, and that bound. */
  widest = { name: '', value: 0 };
  private readonly paths = new Map<string, Map<string, string>>();
  private readonly styles = new Map<string, Style>();
  private readonly spent = new Map<string, number>();
  private readonly repeats: { count?: string; left: number }[] = [];
  private isGreedy?: boolean;
  private values = 0;
  private hasRetried = false;

  constructor(random: Random, size: number, exact: boolean, obeysRules = true) {
    this.random = random;
    this.size = size;
    this.exact = exact;
    this.obeysRules = obeysRules;
  }

  count(min: number, max: number, name = ''): number {
    const value = this.drawCount(min, max, name);
    if (value > this.longest.value && name !== '') this.longest = { name, value };
    return value;
  }

  /** One string for each field, since a new one would be hashed again for each of a million rows. */
  pathOf(record: string, field: string): string {
    if (!this.paths.has(record)) this.paths.set(record, new Map());
    const fields = this.paths.get(record) as Map<string, string>;
    if (!fields.has(field)) fields.set(field, `${record}.${field}`);
    return fields.get(field) as string;
  }

  /** The number that the shape asks for, if it asks for one here. */
  scalar(min: number, max: number): number | undefined {
    const { scalars } = this.shape;
    if (scalars === undefined || this.repeats.some(({ count }) => !this.isOneTest(count)) || this.hasRetried)
      return undefined;
    if (scalars === 1) return max;
    const from = Math.max(min, Math.min(max, 0));
    const distance = (max - from + 1) ** scalars * (0.5 + this.random.fraction());
    return Math.min(max, from + Math.floor(distance));
  }

  private noteBound(name: string, max: number): void {
    this.largestBound = Math.max(this.largestBound, max);
    if (max > this.widest.value) this.widest = { name, value: max };
  }

  private isOneTest(count: string | undefined): boolean {
    return this.shape.tests === 'one' && this.repeats.length === 1 && this.repeaters.has(count ?? '');
  }

  private drawCount(min: number, max: number, name: string): number {
    if (min < max) this.noteBound(name, max);
    const top = Math.max(min, Math.min(max, this.size));
    const most = this.repeaters.get(name.slice(name.lastIndexOf('.') + 1));
    const pinned = this.pinned(name, min, max);
    if (pinned !== undefined) return pinned;
    if (most === undefined) return this.exact || this.random.chance(0.5) ? top : this.random.int(min, top);
    // One huge test, many tiny ones, or something between.
    const { tests } = this.shape;
    const power = tests ? { one: 0, many: 1 }[tests] : this.random.pick([0, 1, this.random.fraction()]);
    const repeats = Math.min(top, most) ** power;
    return Math.max(min, Math.floor(repeats));
  }

  /** A count whose repeats add up to at most `total`. */
  share(name: string, min: number, max: number, total: number): number {
    for (const { count } of this.repeats)
      if (count !== undefined) this.repeaters.set(count, Math.floor(total / Math.max(1, min)));
    const spent = this.spent.get(name) ?? 0;
    const left = this.repeats.reduce((product, repeat) => product * repeat.left, 1);
    this.isGreedy ??= this.random.chance(0.25);
    const room = this.isGreedy ? total - spent - min * (left - 1) : Math.floor((total - spent) / left);
    const value = this.count(min, Math.max(min, Math.min(max, room)), name);
    this.noteBound(name, max);
    this.spent.set(name, spent + value);
    return value;
  }

  /** The items of a collection. `count` names what gave its length. */
  repeat<T>(length: number, count: string | undefined, make: () => T): T[] {
    const repeat = { count, left: length };
    this.repeats.push(repeat);
    const items: T[] = [];
    for (; repeat.left > 0; repeat.left--) items.push(make());
    this.repeats.pop();
    return this.ordered(items);
  }

  /** In the order that the shape asks for, if it asks for one. */
  ordered<T>(items: T[]): T[] {
    if (this.shape.values === 'mixed') {
      const third = Math.ceil(items.length / 3);
      return sortValues(items.slice(0, third), 1).concat(
        sortValues(items.slice(third, 2 * third), -1),
        items.slice(2 * third),
      );
    }
    const sign = { ascending: 1, descending: -1 }[this.shape.values as string];
    return sign === undefined ? items : sortValues(items, sign);
  }

  value(name: string, min: number, max: number): number {
    if (++this.values > MAX_VALUES) {
      throw new RangeError(
        `the input grew past ${MAX_VALUES} values; bound its total size with count(min, max, { total })`,
      );
    }
    let style = this.styles.get(name);
    if (style === undefined) {
      style = this.shapedStyle() ?? this.chooseStyle();
      this.styles.set(name, style);
    }
    return this.pinned(name, min, max) ?? style(min, max);
  }

  /** The bound that this field is to take, if it is. */
  pinned<T>(name: string, min: T, max: T): T | undefined {
    const { pin } = this.shape;
    return pin && pin.name === fieldName(name) ? { min, max }[pin.side] : undefined;
  }

  /** Returns what starts a new attempt from here, after a rule was broken. The shape's values may be what broke it. */
  checkpoint(): () => void {
    const before = this.spent.size > 0 ? [...this.spent] : [];
    return () => {
      this.hasRetried = true;
      this.styles.clear();
      this.spent.clear();
      for (const [name, sum] of before) this.spent.set(name, sum);
    };
  }

  private shapedStyle(): Style | undefined {
    const { random, shape } = this;
    if (shape.values === undefined) return undefined;
    const styles: Record<string, Style> = {
      equal: (min, max) => Math.floor((min + max) / 2),
      few: (min, max) => random.pick([min, max]),
      lowest: (min) => min,
      highest: (_min, max) => max,
    };
    return (this.hasRetried ? undefined : styles[shape.values]) ?? ((min, max) => random.int(min, max));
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
