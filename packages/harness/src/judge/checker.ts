import { readFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { writeScratchFile } from '@reef/core/scratch';
import { allowing } from '@reef/runner/confinement';
import type { Runner } from '@reef/runner/run';
import { type BuiltHelper, decisionOf, freshFeedbackFolder } from './helper-protocol.ts';
import { HELPER_LIMITS } from './limits.ts';
import type { Outcome } from './outcome.ts';
import type { WarmProgram } from './warm-program.ts';

export interface CaseFiles {
  input: string;
  expected: string;
  actual: string;
}

/** Asks the problem's checker about one output. `runFolder` is a scratch folder. */
export async function runChecker(
  runner: Runner,
  checker: BuiltHelper & { warm?: WarmProgram },
  given: CaseFiles,
  runFolder: string,
): Promise<Outcome> {
  const feedback = freshFeedbackFolder(runFolder);
  const files = checker.trim ? trimmed(given, runFolder) : given;
  const testlib = checker.protocol === 'testlib';
  const args = [
    files.input,
    ...(testlib ? [files.actual, files.expected] : [files.expected, feedback]),
    ...checker.args,
  ];
  const warm = await checker.warm?.warm(testlib ? Buffer.alloc(0) : readFileSync(files.actual), args);
  if (warm && decisionOf(checker, warm.run, HELPER_LIMITS, feedback).verdict === 'AC') return { verdict: 'AC' };
  const run = await runner.run({
    program: allowing(checker.program, { reads: Object.values(files), writes: [feedback] }),
    args,
    limits: HELPER_LIMITS,
    stdinPath: testlib ? devNull : files.actual,
    stdoutPath: join(runFolder, 'checker-output'),
  });
  return decisionOf(checker, run, HELPER_LIMITS, feedback);
}

function trimmed({ input, expected, actual }: CaseFiles, runFolder: string): CaseFiles {
  const copy = (from: string, name: string) => {
    writeScratchFile(join(runFolder, name), trimLines(readFileSync(from)));
    return join(runFolder, name);
  };
  return { input, expected: copy(expected, 'answer-trimmed'), actual: copy(actual, 'output-trimmed') };
}

/** Drops the white space at each line's end, and at the text's own end. */
function trimLines(bytes: Buffer): Buffer {
  const result = Buffer.allocUnsafe(bytes.length);
  let [length, lineEnd, textEnd] = [0, 0, 0];
  for (const byte of bytes) {
    if (byte === 10) length = lineEnd;
    result[length++] = byte;
    if (byte === 32 || byte === 9 || byte === 13) continue;
    lineEnd = length;
    if (byte !== 10) textEnd = length;
  }
  return result.subarray(0, textEnd);
}
