import { halvings } from './field.ts';
import { type JsonValue, parseArguments, printArguments } from './json-values.ts';

/** Guesses at smaller arguments of the same types, boldest first. Like `shrinkText`'s, each must be validated. */
export function* shrinkArguments(text: string): Generator<() => string> {
  const values = parseArguments(text);
  const lengthOf = (value: JsonValue) => (Array.isArray(value) ? value.length : undefined);
  for (const length of new Set(values.flatMap((value) => lengthOf(value) ?? []))) {
    for (const [start, count] of stretchesOf(length)) {
      // Parallel arrays, and a number that gives their length, go down together.
      const cut = (value: JsonValue) =>
        value === length
          ? length - count
          : lengthOf(value) === length
            ? (value as JsonValue[]).toSpliced(start, count)
            : value;
      yield () => printArguments(values.map(cut));
    }
  }
  for (const [at, value] of values.entries())
    for (const simpler of simplerValues(value)) yield () => printArguments(values.with(at, simpler));
}

function* simplerValues(value: JsonValue): Generator<JsonValue> {
  if (typeof value === 'string') {
    for (const [start, count] of stretchesOf([...value].length)) yield [...value].toSpliced(start, count).join('');
  } else if (Array.isArray(value)) {
    for (const [start, count] of stretchesOf(value.length)) yield value.toSpliced(start, count);
    for (const [at, item] of value.entries()) for (const simpler of simplerValues(item)) yield value.with(at, simpler);
  } else if (typeof value === 'bigint' || Number.isInteger(value)) {
    const whole = BigInt(value as number);
    for (let step = whole; step !== 0n; step /= 2n) yield whole - step;
  }
}

function* stretchesOf(length: number): Generator<[start: number, count: number]> {
  for (const count of halvings(length))
    for (let start = 0; start < length; start += count) yield [Math.min(start, length - count), count];
}
