import { type Field, halvings } from './field.ts';
import { type LineReader, quoted } from './text-layout.ts';

const INTEGER = /^(0|-?[1-9]\d*)$/;

/** An integer in min..max. Use `bigint` beyond 2^53. */
export function int(min: number, max: number): Field<number> {
  if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max)) {
    throw new RangeError(`the bounds ${min} and ${max} must be whole numbers within 2^53; bigint() takes larger ones`);
  }
  const simplest = Math.max(min, Math.min(max, 0));
  return {
    read: (reader, _scope, path) => readInteger(reader, path, Number, min, max),
    write: (value, writer) => writer.token(String(value)),
    generate: (draw, _scope, name) => (min > max ? min : draw.value(name, min, max)),
    *shrink(value) {
      for (const step of halvings(Math.abs(value - simplest))) yield value - Math.sign(value - simplest) * step;
    },
    fit: (value) => Math.max(min, Math.min(max, value)),
  };
}

/** An integer that later fields name as their size. It grows with the generator's size, and shrinks with them. */
export function count(min: number, max: number): Field<number> {
  return { ...int(min, max), countBounds: { min, max }, generate: (draw) => draw.count(min, max) };
}

/** An integer of any size in min..max. */
export function bigint(min: bigint, max: bigint): Field<bigint> {
  const clamp = (value: bigint) => (value < min ? min : value > max ? max : value);
  const simplest = clamp(0n);
  return {
    read: (reader, _scope, path) => readInteger(reader, path, BigInt, min, max),
    write: (value, writer) => writer.token(String(value)),
    generate(draw, _scope, name) {
      const near = BigInt(draw.random.int(-3, 3));
      const anywhere = draw.random.bigint(min, max);
      const anyMagnitude = anywhere >> BigInt(draw.random.int(0, anywhere.toString(2).length));
      return clamp([simplest + near, anywhere, anyMagnitude, min + near, max + near][draw.value(name, 0, 4)]);
    },
    *shrink(value) {
      for (let step = value - simplest; step !== 0n; step /= 2n) yield value - step;
    },
    fit: clamp,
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
  const value = parse(token);
  if (value < min) reader.fail(`${path} is ${token.slice(0, 40)}, below its minimum of ${min}`);
  if (value > max) reader.fail(`${path} is ${token.slice(0, 40)}, above its maximum of ${max}`);
  return value;
}
