import { visible } from '@reef/core/visible';
import type { RunTexts } from '@reef/harness/events';
import { failureText } from '@reef/report/failure-text';
import { plain } from '@reef/report/paint';
import type { Cell } from '@reef/results/test-document';

/** An error with no stack, since a stack would only show Reef's own code. */
export function plainFailure(message: string): Error {
  return Object.assign(new Error(message), { name: 'AssertionError', stack: '' });
}

/**
 * The error for a case that failed. vitest draws a diff from `expected` and `actual`, so they are the whole outputs.
 * Where those are too large, or a diff would mislead, the message has the lines around the first difference.
 */
export function caseFailure({ verdict, case: name, detail = { message: '' } }: Cell, texts: RunTexts = {}): Error {
  const { expected, actual } = texts;
  const diff = expected !== undefined && actual !== undefined ? diffOf(verdict, detail, expected, actual) : undefined;
  const shown = diff ? { ...detail, expected: undefined, actual: undefined } : detail;
  const error = plainFailure(`${verdict} on ${visible(name)}: ${failureText(shown, plain)}\n`);
  return diff ? Object.assign(error, { ...diff, showDiff: true }) : error;
}

function diffOf(verdict: Cell['verdict'], detail: NonNullable<Cell['detail']>, ...texts: [string, string]) {
  if (verdict !== 'WA' && verdict !== 'PE') return undefined;
  // Trailing spaces are no cause of a WA, and would mark every line as different.
  const [expected, actual] = texts.map((text) =>
    visible(verdict === 'WA' ? text.replace(/[ \t\r]+$/gm, '').trimEnd() : text),
  );
  const [wanted, found] = [expected, actual].map((text) => text.split('\n'));
  const accepted = Math.min((detail.actual?.mark ?? 1) - 1, wanted.length, found.length);
  // Under a tolerance, a diff would also mark the lines that were accepted.
  return wanted.slice(0, accepted).every((line, at) => line === found[at]) ? { expected, actual } : undefined;
}
