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
 * Where those are too large, the message has the lines around the first difference.
 */
export function caseFailure({ verdict, case: name, detail = { message: '' } }: Cell, texts: RunTexts = {}): Error {
  const { expected, actual } = texts;
  const hasDiff = (verdict === 'WA' || verdict === 'PE') && expected !== undefined && actual !== undefined;
  const shown = hasDiff ? { ...detail, expected: undefined, actual: undefined } : detail;
  const error = plainFailure(`${verdict} on ${visible(name)}: ${failureText(shown, plain)}\n`);
  if (!hasDiff) return error;
  // Trailing spaces are no cause of a WA, and would mark every line as different.
  const forDiff = (text: string) => visible(verdict === 'WA' ? text.replace(/[ \t\r]+$/gm, '').trimEnd() : text);
  return Object.assign(error, { expected: forDiff(expected), actual: forDiff(actual), showDiff: true });
}
