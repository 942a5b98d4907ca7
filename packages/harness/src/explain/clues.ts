import type { Clues } from '../edits/literal-repairs.ts';
import type { Counterexample } from '../stress/probe.ts';

const SHRUNK_BYTES = 200;
const MOST_WORDS = 8;
const READ_BYTES = 64 * 1024;

/** The first token of the output that is not the answer's, and where it starts. A missing one has no `actual`. */
export function firstWrongToken({ expected, actual }: Pick<Counterexample, 'expected' | 'actual'>) {
  if (expected === undefined) return undefined;
  const [wanted, got] = [expected, actual].map((bytes) => [
    ...bytes.toString('latin1', 0, 16 * READ_BYTES).matchAll(/[^ \t\r\n]+/g),
  ]);
  const textOf = (token?: RegExpExecArray) => token && Buffer.from(token[0], 'latin1').toString();
  for (let at = 0; at < Math.max(wanted.length, got.length); at++)
    if (wanted[at]?.[0] !== got[at]?.[0])
      return { expected: textOf(wanted[at]), actual: textOf(got[at]), offset: got[at]?.index ?? actual.length };
  return undefined;
}

export function cluesOf(failure: Counterexample): Clues {
  const words = failure.expected?.toString('utf8', 0, READ_BYTES).match(/\S*\p{L}\S*|-1\b/gu) ?? [];
  return { ...firstWrongToken(failure), words: [...new Set(words)].slice(0, MOST_WORDS) };
}

/** Whether an overflow or a small array is the likely cause: the failure could not be made small, or it is a crash. */
export function mayLackRoom({ input, expected, verdict }: Counterexample): boolean {
  return (
    verdict === 'RE' ||
    input.length > SHRUNK_BYTES ||
    /\d{10}/.test(`${input} ${expected?.toString('latin1', 0, READ_BYTES)}`)
  );
}
