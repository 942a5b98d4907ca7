import { ReefError } from '@reef/core/errors';
import { counted } from '@reef/core/units';
import type { JsonValue } from '@reef/input/json-values';
import { parseValue, printValue } from '@reef/input/json-values';
import type { ComparisonRules } from '@reef/problem/comparison';
import type { ByteSource } from './byte-source.ts';
import type { Mismatch } from './compare-text.ts';
import { excerptOfStart } from './excerpt.ts';
import { withinTolerance } from './tolerance.ts';
import { sortedValues } from './value-order.ts';

const SHOWN_CHARACTERS = 60;

/** A function's result against its answer, as JSON values. A difference names its place. */
export function compareResults(expected: ByteSource, actual: ByteSource, rules: ComparisonRules): Mismatch | undefined {
  const [wanted, found] = [expected, actual].map((source) => source.read(0, source.size).toString().trim());
  const answer = parsed(wanted);
  if (answer === undefined)
    throw new ReefError(`A function's answer must be one JSON value, but it is ${cut(wanted) || 'empty'}.`);
  const result = parsed(found);
  const difference =
    result === undefined
      ? { message: `expected ${cut(wanted)}, but the function ${found ? `returned ${cut(found)}` : 'did not return'}` }
      : differenceOf(answer, result, rules);
  return (
    difference && { verdict: 'WA', ...difference, expected: excerptOfStart(expected), actual: excerptOfStart(actual) }
  );
}

type Difference = Pick<Mismatch, 'message' | 'tokens'>;

function differenceOf(answer: JsonValue, result: JsonValue, rules: ComparisonRules): Difference | undefined {
  const inOrder = firstDifference(answer, result, '', rules);
  if (!inOrder || !rules.ignoreOrder || !Array.isArray(answer) || !Array.isArray(result)) return inOrder;
  const difference = firstDifference(sorted(answer, rules), sorted(result, rules), '', rules);
  return difference && { ...difference, message: `after sorting, ${difference.message}` };
}

function sorted(value: JsonValue, rules: ComparisonRules): JsonValue {
  if (!Array.isArray(value)) return value;
  const items = rules.ignoreOrder === 'deep' ? value.map((item) => sorted(item, rules)) : value;
  return sortedValues(items, (item) => item, rules);
}

function firstDifference(
  wanted: JsonValue,
  found: JsonValue,
  place: string,
  rules: ComparisonRules,
): Difference | undefined {
  const where = place ? `at ${place}: ` : '';
  if (!Array.isArray(wanted) || !Array.isArray(found)) {
    if (isSame(wanted, found, rules)) return undefined;
    const [expected, actual] = [wanted, found].map((value) =>
      cut(isNumber(value) ? digitsOf(value) : printValue(value)),
    );
    const areExact = isNumber(wanted) && isNumber(found) && (rules.absolute ?? rules.relative) === undefined;
    return {
      message: `${where}expected ${expected}, found ${actual}`,
      tokens: areExact ? { expected, actual } : undefined,
    };
  }
  for (let at = 0; at < wanted.length && at < found.length; at++) {
    const difference =
      wanted[at] === found[at] ? undefined : firstDifference(wanted[at], found[at], `${place}[${at}]`, rules);
    if (difference !== undefined) return difference;
  }
  return wanted.length === found.length
    ? undefined
    : { message: `${where}expected ${counted(wanted.length, 'item')}, found ${found.length}` };
}

function isSame(
  wanted: JsonValue,
  found: JsonValue,
  { absolute, relative, ignoreCase, unquoted }: ComparisonRules,
): boolean {
  if (wanted === found || (unquoted && isNumber(wanted) && String(wanted) === found)) return true;
  if (typeof wanted === 'string' && typeof found === 'string')
    return ignoreCase === true && wanted.toLowerCase() === found.toLowerCase();
  return isNumber(wanted) && isNumber(found) && withinTolerance(digitsOf(wanted), digitsOf(found), absolute, relative);
}

function isNumber(value: JsonValue): value is number | bigint {
  return typeof value === 'number' || typeof value === 'bigint';
}

/** Above 2^53, a double's shortest digits are not its value. */
function digitsOf(value: number | bigint): string {
  return String(Number.isInteger(value) ? BigInt(value) : value);
}

function parsed(text: string): JsonValue | undefined {
  try {
    return parseValue(text);
  } catch {
    return undefined;
  }
}

function cut(text: string): string {
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}...` : text;
}
