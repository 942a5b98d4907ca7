// What the adapters share when they wrap a function. The wrapped program reads one JSON argument a line, and writes the
// result as JSON. Whatever the function prints goes to standard error.

import { FileError, type ReefError } from '@reef/core/errors';
import type { Run } from '@reef/runner/run';

/** A wrapper ends with this, after a line that starts "reef: ", for what is not the solver's fault. */
const REFUSED = 86;

export const FUNCTION_NAME = /^[A-Za-z_]\w*$/;

export function refusalIn({ ending, stderr }: Run): string | undefined {
  return ending.kind === 'exit' && ending.code === REFUSED ? /^reef: (.*)/m.exec(stderr.toString())?.[1] : undefined;
}

/** LeetCode's linked types are not even declared in a source, so they would look like the solver's own mistake. */
export function requirePlainSignature(text: string, name: string, path: string): void {
  const [signature = ''] = new RegExp(`^.*\\b${name}\\s*\\([^)]*\\).*$`, 'm').exec(text) ?? [];
  const type = /\b(ListNode|TreeNode)\b/.exec(signature)?.[1];
  if (type) throw unsupportedType(path, type);
}

export function unsupportedType(path: string, type: string): ReefError {
  return new FileError(
    path,
    (name) =>
      `${name}: ${type} is not a supported type. Arguments and results are integers, decimals, booleans, strings and arrays of these.`,
  );
}
