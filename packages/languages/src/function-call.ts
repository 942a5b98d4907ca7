// What the adapters share when they wrap a function. The wrapped program reads one JSON argument a line, and writes the
// result as JSON. Whatever the function prints goes to standard error.

import { FileError, type ReefError } from '@reef/core/errors';
import type { Run } from '@reef/runner/run';
import { codeOf, definesType } from './signature.ts';

/** A wrapper ends with this, after a line that starts "reef: ", for what is not the solver's fault. */
const REFUSED = 86;

export const FUNCTION_NAME = /^[A-Za-z_]\w*$/;

/** Programmers' name for every function. That site adds nothing to a source, and always wants a result. */
export const PROGRAMMERS_FUNCTION = 'solution';

export const NODE_TYPES = ['ListNode', 'TreeNode'] as const;

/** What LeetCode defines for single problems. Its sources show such a definition in a comment, if at all. */
const SITE_TYPES = /^(_?Node|NestedInteger|Employee|Interval|ArrayReader|MountainArray|BinaryMatrix)$/;
const SITE_FUNCTIONS = ['isBadVersion', 'guess', 'knows', 'read4', 'rand7'];

export function refusalIn({ ending, stderr }: Run): string | undefined {
  return ending.kind === 'exit' && ending.code === REFUSED ? /^reef: (.*)/m.exec(stderr.toString())?.[1] : undefined;
}

/** A type or a function that only LeetCode defines would look like the solver's own mistake. */
export function requirePlainSignature(text: string, name: string, path: string): void {
  if (name === PROGRAMMERS_FUNCTION) return;
  const code = codeOf(text, /^\s*def\s+\w+\(/m.test(text) ? 'hash' : 'slashes');
  const signature = new RegExp(`^.*\\b${name}\\s*\\([^)]*\\).*$`, 'm').exec(code);
  const words = signature ? text.slice(signature.index, signature.index + signature[0].length) : '';
  const isImported = (word: string) => new RegExp(`\\b(import|using|typedef)\\b.*\\b${word}\\b`).test(code);
  const isMissing = (type: string) =>
    !NODE_TYPES.some((node) => node === type) &&
    (SITE_TYPES.test(type) || definesType(text, type)) &&
    !definesType(code, type) &&
    !isImported(type);
  const type = words.match(/\b_?[A-Z]\w+/g)?.find(isMissing);
  if (type) throw unsupportedType(path, type);
  const isDefined = (word: string) =>
    new RegExp(`\\b(?!return|if|while|and|or|not|else)\\w+[ \\t]+${word}\\b|\\b${word}\\s*[=,):]`).test(code);
  const called = SITE_FUNCTIONS.find((word) => new RegExp(`(?<![\\w.])${word}\\(`).test(code) && !isDefined(word));
  if (called)
    throw new FileError(path, (file) => `${file} calls ${called}, which LeetCode defines and Reef does not have.`);
}

export function unsupportedType(path: string, type: string): ReefError {
  return new FileError(
    path,
    (name) =>
      `${name}: ${type} is not a supported type. Arguments and results are integers, decimals, booleans, strings, ListNode, TreeNode and arrays of these.`,
  );
}
