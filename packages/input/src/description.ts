import type { Shape } from './draw.ts';
import { Draw } from './draw.ts';
import { parseArguments, printArguments } from './json-values.ts';
import { Random } from './random.ts';
import { type FieldFrom, type Member, RecordField, type Rule } from './record.ts';
import { Scope } from './size.ts';
import { fieldName, InputError, LineReader, LineWriter, lengthLabel } from './text-layout.ts';
import { isSmaller } from './text-order.ts';

export interface GeneratorContext<T> {
  random: Random;
  /** How large the input should be, from 1 up to the largest size. Clamp it to your own bounds. */
  size: number;
  /** A value of that size within all bounds. It may break the rules, for the generator to mend. */
  draft(): T;
}

export interface GenerateOptions {
  generator?: string;
  seed: number;
  /** No count goes above this. From the largest size on, counts are bound only by the description. */
  size: number;
  /** Whether every count is as large as `size` allows (the default), or only some. */
  exact?: boolean;
  /** Whether `size` bounds every count even from the largest size on. */
  capped?: boolean;
  /** Reef's own, and it may change. */
  shape?: Shape;
}

/** The comment with which `reef describe` marks a bound that it has only guessed. */
export const GUESS_MARK = 'guessed';

/** How large an input is, in the terms of its statement. */
export interface Extent {
  name: string;
  value: number;
}

export interface Drawn {
  text: string;
  /** `name` is the field's path. */
  longest?: Extent;
}

/** The type that a description parses to. */
export type Parsed<D> = D extends Description<infer T> ? T : never;

type With<T, Name extends string, V> = { [Key in keyof T | Name]: Key extends keyof T ? T[Key] : V };

interface Extras<T> {
  generators?: Record<string, (context: GeneratorContext<T>) => T>;
  shrinkers?: ((value: T) => Iterable<T>)[];
  largestSize?: number;
  /** Set if the text is a function's arguments: the fields that they are, in order. */
  arguments?: string[];
}

/** What stands for a count's name where `sizesUpTo` gives the largest size. */
const SIZE = 'size';

/** What a trial draw shows of a description. */
interface Survey {
  /** The largest size that the top-level counts give, which generators of one's own are written for. */
  outerSize: number;
  largestSize: number;
  largestAllowed?: Extent;
  repeaters: Map<string, number>;
}

/** Starts the description of an input, or of a record inside one. */
export function record(): Description<Record<never, never>> {
  return new Description([], [], {});
}

/** Each method that describes returns a new description, with one thing added. */
export class Description<T> extends RecordField<T> {
  private readonly extras: Extras<T>;
  private surveyed?: Survey;

  constructor(members: Member[], rules: Rule[], extras: Extras<T>) {
    super(members, rules);
    this.extras = extras;
  }

  /** A field that starts a new line. */
  line<Name extends string, V>(name: Name, field: FieldFrom<T, V>): Description<With<T, Name, V>> {
    return this.withMember({ name, field, startsLine: this.members.length > 0 } as Member);
  }

  /** A field on the same line as the one before. */
  and<Name extends string, V>(name: Name, field: FieldFrom<T, V>): Description<With<T, Name, V>> {
    return this.withMember({ name, field, startsLine: false } as Member);
  }

  /** A guarantee that spans fields. Errors quote its name. */
  rule(name: string, holds: (value: T) => boolean): Description<T> {
    return new Description(this.members, [...this.rules, { name, holds } as Rule], this.extras);
  }

  /** A generator of your own. The name `random` replaces the built-in one. */
  generator(name: string, generate: (context: GeneratorContext<T>) => T): Description<T> {
    return this.withExtras({ generators: { ...this.extras.generators, [name]: generate } });
  }

  /** Shrink steps of your own, tried before the built-in ones. Those that are invalid or no smaller are passed over. */
  shrinker(shrink: (value: T) => Iterable<T>): Description<T> {
    return this.withExtras({ shrinkers: [...(this.extras.shrinkers ?? []), shrink] });
  }

  /** Sets the largest size, where the bounds of the top-level counts do not give it. */
  sizesUpTo(largestSize: number): Description<T> {
    return this.withExtras({ largestSize });
  }

  /** Makes the text a function's arguments, one JSON value a line: these fields or, with none, all that are no counts. */
  arguments(...names: (keyof T & string)[]): Description<T> {
    const unknown = names.find((name) => !this.members.some((member) => member.name === name));
    if (unknown !== undefined) throw new TypeError(`there is no field "${unknown}"`);
    return this.withExtras({ arguments: names.length > 0 ? names : (this.extras.arguments ?? this.argumentNames()) });
  }

  /** Throws an error named `InputError` that gives the line, the field and what is broken. */
  parse(text: string): T {
    return this.parseWith(text);
  }

  print(value: T): string {
    const names = this.extras.arguments;
    return names ? printArguments(names.map((name) => value[name as keyof T])) : this.printLines(value);
  }

  /** Each bound that the text's fields have, such as "n max", and whether some value is at it. Reef's own. */
  boundsReached(text: string): Map<string, boolean> {
    const bounds = new Map<string, boolean>();
    this.parseWith(text, (path, value, min, max) => {
      const name = fieldName(path);
      if (!bounds.get(`${name} min`)) bounds.set(`${name} min`, value === min);
      if (!bounds.get(`${name} max`)) bounds.set(`${name} max`, value === max);
    });
    return bounds;
  }

  get generatorNames(): string[] {
    return [...new Set(['random', ...Object.keys(this.extras.generators ?? {})])];
  }

  get largestSize(): number {
    return this.survey().largestSize;
  }

  /** The greatest bound of a count or, with no count, of a number. Reef's own. */
  get largestAllowed(): Extent | undefined {
    return this.survey().largestAllowed;
  }

  /** Whether a text that was made at the largest size reaches that bound. Reef's own. */
  isLargest(text: string): boolean {
    const { name, value: bound = 0 } = this.largestAllowed ?? {};
    let isReached = name === SIZE && this.extras.largestSize !== undefined;
    this.parseWith(text, (path, value) => {
      // A count that must be odd stops one short of an even bound.
      isReached ||= value >= bound - Number(bound > 20) && lengthLabel(path) === name;
    });
    return isReached;
  }

  /** Valid text, the same for the same options on every machine. Throws if the generator cannot make any. */
  sample(options: GenerateOptions): string {
    const { text } = this.draw(options);
    this.parse(text);
    return text;
  }

  /** The same text before it is validated, with the longest length in it. Reef's own. */
  draw({ generator = 'random', seed, size, exact = true, capped = false, shape }: GenerateOptions): Drawn {
    if (!this.generatorNames.includes(generator)) throw new RangeError(`there is no generator "${generator}"`);
    const { outerSize, largestSize, repeaters } = this.survey();
    const random = new Random(seed);
    const cap = size >= largestSize && !capped ? Number.POSITIVE_INFINITY : size;
    let longest: Drawn['longest'];
    const draft = (obeysRules: boolean) => {
      const draw = Object.assign(new Draw(random, cap, exact, obeysRules), { repeaters }, shape && { shape });
      const value = this.generate(draw, new Scope(), '');
      longest = draw.longest.value > 0 ? draw.longest : undefined;
      return value;
    };
    const own = this.extras.generators?.[generator];
    const text = this.print(
      own ? own({ random, size: Math.min(size, outerSize), draft: () => draft(false) }) : draft(true),
    );
    return { text, longest };
  }

  /** Valid, smaller texts, boldest first, from step number `from` on. */
  *smallerThan(text: string, from = 0): Generator<{ step: number; text: string }> {
    const steps = [...(this.extras.shrinkers ?? []), (value: T) => this.shrink(value, new Scope())];
    let step = -1;
    for (const shrink of steps) {
      for (const candidate of shrink(this.parse(text))) {
        if (++step < from) continue;
        const printed = this.print(candidate);
        if (isSmaller(printed, text) && this.accepts(printed)) yield { step, text: printed };
      }
    }
  }

  private survey(): Survey {
    if (this.surveyed) return this.surveyed;
    const given = this.extras.largestSize;
    const probe = new Draw(new Random(0), 1, true, false);
    let inner = 0;
    try {
      inner = this.largestInnerLength(probe);
    } catch {
      // A description that only its own generators can satisfy has no inner lengths to go by.
    }
    const counted = given ?? this.largestCount(new Draw(new Random(0), 0, true, false));
    const outerSize = given ?? (counted > 1 ? counted : 100);
    const largestSize = given ?? Math.max(outerSize, inner);
    const { widest, repeaters } = probe;
    const hasCount = widest.value === largestSize && widest.name !== '';
    const counting = hasCount ? { name: lengthLabel(widest.name), value: largestSize } : undefined;
    const largestAllowed =
      given === undefined
        ? (counting ?? (widest.value === 0 ? this.widestNumber() : undefined))
        : { name: SIZE, value: given };
    this.surveyed = { outerSize, largestSize, largestAllowed, repeaters };
    return this.surveyed;
  }

  private widestNumber(): Extent | undefined {
    const ranged = this.members.flatMap(({ name, field }) =>
      typeof field === 'function' || !field.range ? [] : { name, value: field.range.max },
    );
    return ranged.sort((a, b) => b.value - a.value)[0];
  }

  private parseWith(text: string, onBounded?: LineReader['onBounded']): T {
    const names = this.extras.arguments;
    const reader = new LineReader(names ? this.linesOfArguments(text, names) : text);
    reader.onBounded = onBounded;
    try {
      const value = this.read(reader, new Scope(), '');
      reader.finish();
      if (names && this.print(value) !== printArguments(parseArguments(text)))
        throw new InputError('an argument does not have the type that is described');
      return value;
    } catch (error) {
      // Those lines are not the ones that the user sees.
      throw names && error instanceof InputError ? new InputError(error.reason) : error;
    }
  }

  private linesOfArguments(text: string, names: string[]): string {
    try {
      return this.printLines(this.adoptAll(parseArguments(text), names, new Scope()));
    } catch (error) {
      throw new InputError(`the arguments are not (${names.join(', ')}): ${(error as Error).message}`);
    }
  }

  private printLines(value: T): string {
    const writer = new LineWriter();
    this.write(value, writer, new Scope());
    return writer.finish();
  }

  accepts(text: string): boolean {
    try {
      this.parse(text);
      return true;
    } catch (error) {
      if ((error as Error).name === 'InputError') return false;
      throw error;
    }
  }

  private withMember<U>(member: Member): Description<U> {
    if (this.members.some(({ name }) => name === member.name))
      throw new TypeError(`"${member.name}" is described twice`);
    if (this.extras.generators || this.extras.shrinkers)
      throw new TypeError('fields come before generators and shrinkers');
    return new Description([...this.members, member], this.rules, {});
  }

  private withExtras(extras: Extras<T>): Description<T> {
    return new Description(this.members, this.rules, { ...this.extras, ...extras });
  }
}
