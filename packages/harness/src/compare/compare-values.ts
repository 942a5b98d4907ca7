import { ReefError } from '@reef/core/errors';
import { counted } from '@reef/core/units';
import type { JsonValue } from '@reef/input/json-values';
import { parseValue, printValue } from '@reef/input/json-values';
import type { ComparisonRules } from '@reef/problem/comparison';
import type { ByteSource } from './byte-source.ts';
import type { Mismatch } from './compare-text.ts';
import { excerptOfStart } from './excerpt.ts';
import { withinTolerance } from './tolerance.ts';

const SHOWN_CHARACTERS = 60;

/** A function's result against its answer, as JSON values. A difference names its place. */
export function compareResults(expected: ByteSource, actual: ByteSource, rules: ComparisonRules): Mismatch | undefined {
  const [wanted, found] = [expected, actual].map((source) => source.read(0, source.size).toString().trim());
  const answer = parsed(wanted);
  if (answer === undefined)
    throw new ReefError(`A function's answer must be one JSON value, but it is ${cut(wanted) || 'empty'}.`);
  const result = parsed(found);
  const message =
    result === undefined
      ? `expected ${cut(wanted)}, but the function ${found ? `returned ${cut(found)}` : 'did not return'}`
      : firstDifference(answer, result, '', rules);
  return message === undefined
    ? undefined
    : { verdict: 'WA', message, expected: excerptOfStart(expected), actual: excerptOfStart(actual) };
}

function firstDifference(
  wanted: JsonValue,
  found: JsonValue,
  place: string,
  rules: ComparisonRules,
): string | undefined {
  const where = place ? `at ${place}: ` : '';
  if (!Array.isArray(wanted) || !Array.isArray(found))
    return isSame(wanted, found, rules)
      ? undefined
      : `${where}expected ${cut(printValue(wanted))}, found ${cut(printValue(found))}`;
  for (let at = 0; at < wanted.length && at < found.length; at++) {
    const difference =
      wanted[at] === found[at] ? undefined : firstDifference(wanted[at], found[at], `${place}[${at}]`, rules);
    if (difference !== undefined) return difference;
  }
  return wanted.length === found.length
    ? undefined
    : `${where}expected ${counted(wanted.length, 'item')}, found ${found.length}`;
}

function isSame(
  wanted: JsonValue,
  found: JsonValue,
  { absolute, relative, ignoreCase, unquoted }: ComparisonRules,
): boolean {
  const isNumber = (value: JsonValue) => typeof value === 'number' || typeof value === 'bigint';
  if (wanted === found || (unquoted && isNumber(wanted) && String(wanted) === found)) return true;
  if (typeof wanted === 'string' && typeof found === 'string')
    return ignoreCase === true && wanted.toLowerCase() === found.toLowerCase();
  return isNumber(wanted) && isNumber(found) && withinTolerance(String(wanted), String(found), absolute, relative);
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
