import { type Field, halvings } from './field.ts';
import type { Scope } from './size.ts';
import { fieldName, type LineReader, quoted } from './text-layout.ts';

const INTEGER = /^(0|-?[1-9]\d*)$/;

/**
 * An integer in min..max. Use `bigint` beyond 2^53. One that `drivesWork`, as a number of rounds does, is at its
 * maximum in inputs of the largest size.
 */
export function int(min: number, max: number, { drivesWork = false } = {}): Field<number> {
  if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max)) {
    throw new RangeError(`the bounds ${min} and ${max} must be whole numbers within 2^53; bigint() takes larger ones`);
  }
  const simplest = Math.max(min, Math.min(max, 0));
  return {
    range: { min, max },
    read: (reader, _scope, path) => readInteger(reader, path, Number, min, max),
    write: (value, writer) => writer.token(String(value)),
    generate(draw, _scope, name) {
      if (min > max) return min;
      if (drivesWork && draw.exact && draw.size === Number.POSITIVE_INFINITY) return max;
      return draw.scalar(min, max) ?? draw.value(name, min, max);
    },
    *shrink(value) {
      for (const step of halvings(Math.abs(value - simplest))) yield value - Math.sign(value - simplest) * step;
    },
    fit: (value) => Math.max(min, Math.min(max, value)),
  };
}

/**
 * An integer that later fields name as their size. It grows with the generator's size, and shrinks with them. `total`
 * bounds its sum over all its repeats.
 */
export function count(min: number, max: number, { total }: { total?: number } = {}): Field<number> {
  const base = { ...int(min, max), countBounds: { min, max } };
  if (total === undefined) return { ...base, generate: (draw, _scope, name) => draw.count(min, max, name) };
  return {
    ...base,
    read(reader, scope, path) {
      const value = base.read(reader, scope, path);
      const sum = (reader.totals.get(fieldName(path)) ?? 0) + value;
      if (sum > total)
        reader.fail(`${path} brings the sum of ${fieldName(path)} to ${sum}, above its total of ${total}`);
      reader.totals.set(fieldName(path), sum);
      return value;
    },
    generate: (draw, _scope, name) => draw.share(name, min, max, total),
  };
}

/** An `int` or a `count` that is a multiple of `step`, plus `remainder`. */
export function multipleOf(step: number, base: Field<number>, { remainder = 0 } = {}): Field<number> {
  const excess = (value: number) => (((value - remainder) % step) + step) % step;
  const nearest = (value: number, scope: Scope) => {
    const below = value - excess(value);
    return base.fit(below, scope) === below ? below : below + step;
  };
  return {
    ...base,
    range: undefined,
    countBounds: base.countBounds && { ...base.countBounds, step },
    read(reader, scope, path) {
      const value = base.read(reader, scope, path);
      if (excess(value) !== 0)
        reader.fail(`${path} is ${value}, but must leave ${remainder} when it is divided by ${step}`);
      return value;
    },
    generate(draw, scope, name) {
      const { longest } = draw;
      const value = nearest(base.generate(draw, scope, name), scope);
      if (draw.longest !== longest) draw.longest = { name, value };
      return value;
    },
    *shrink(value, scope) {
      for (const simpler of base.shrink(value, scope)) yield nearest(simpler, scope);
    },
    fit: (value, scope) => nearest(base.fit(value, scope), scope),
  };
}

/** An `int` or a `count` that is odd. */
export function odd(base: Field<number>): Field<number> {
  return multipleOf(2, base, { remainder: 1 });
}

/** A number in min..max with up to `places` digits after the point. It is written with all of them. */
export function decimal(min: number, max: number, places: number): Field<number> {
  const unit = 10 ** places;
  const units = int(Math.round(min * unit), Math.round(max * unit));
  const form = new RegExp(`^-?(0|[1-9]\\d*)${places > 0 ? `(\\.\\d{1,${places}})?` : ''}$`);
  return {
    read(reader, _scope, path) {
      const token = reader.token(path);
      if (!form.test(token))
        reader.fail(`${path} must be a number with up to ${places} places, but it is ${quoted(token)}`);
      return within(reader, path, token, Number(token), min, max);
    },
    write: (value, writer) => writer.token(value.toFixed(places)),
    generate: (draw, scope, name) => units.generate(draw, scope, name) / unit,
    *shrink(value, scope) {
      if (!Number.isInteger(value)) yield Math.trunc(value);
      for (const simpler of units.shrink(Math.round(value * unit), scope)) yield simpler / unit;
    },
    fit: (value) => Math.max(min, Math.min(max, value)),
  };
}

/** An integer of any size in min..max. */
export function bigint(min: bigint, max: bigint): Field<bigint> {
  const clamp = (value: bigint) => (value < min ? min : value > max ? max : value);
  const simplest = clamp(0n);
  return {
    read: (reader, _scope, path) => readInteger(reader, path, BigInt, min, max),
    write: (value, writer) => writer.token(String(value)),
    generate(draw, _scope, name) {
      const pinned = draw.pinned(name, min, max);
      if (pinned !== undefined) return pinned;
      const scalar = draw.scalar(Number(min), Number(max));
      if (scalar !== undefined) return scalar === Number(max) ? max : clamp(BigInt(scalar));
      if (draw.shape.values === 'highest') return max;
      if (draw.shape.values === 'lowest') return min;
      const near = BigInt(draw.random.int(-3, 3));
      const anywhere = draw.random.bigint(min, max);
      const anyMagnitude = anywhere >> BigInt(draw.random.int(0, anywhere.toString(2).length));
      return clamp([simplest + near, anywhere, anyMagnitude, min + near, max + near][draw.value(name, 0, 4)]);
    },
    *shrink(value) {
      for (let step = value - simplest; step !== 0n; step /= 2n) yield value - step;
    },
    fit: clamp,
    adopt: (json) => (Number.isInteger(json) ? BigInt(json as number) : (json as bigint)),
  };
}

function readInteger<T extends number | bigint>(
  reader: LineReader,
  path: string,
  parse: (token: string) => T,
  min: T,
  max: T,
): T {
  const token = reader.token(path);
  if (!INTEGER.test(token)) reader.fail(`${path} must be an integer, but it is ${quoted(token)}`);
  return within(reader, path, token, parse(token), min, max);
}

function within<T extends number | bigint>(
  reader: LineReader,
  path: string,
  token: string,
  value: T,
  min: T,
  max: T,
): T {
  reader.onBounded?.(path, value, min, max);
  if (value < min) reader.fail(`${path} is ${token.slice(0, 40)}, below its minimum of ${min}`);
  if (value > max) reader.fail(`${path} is ${token.slice(0, 40)}, above its maximum of ${max}`);
  return value;
}
