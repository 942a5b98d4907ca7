import { devNull } from 'node:os';
import { join } from 'node:path';
import type { Runner } from '../process/run.ts';
import { HELPER_LIMITS } from './limits.ts';
import type { Outcome } from './outcome.ts';
import { type BuiltHelper, decisionOf, freshFeedbackFolder } from './protocol.ts';

export interface CaseFiles {
  input: string;
  expected: string;
  actual: string;
}

/** Asks the problem's checker about one output. `slot` is a scratch folder. */
export async function runChecker(
  runner: Runner,
  checker: BuiltHelper,
  files: CaseFiles,
  slot: string,
): Promise<Outcome> {
  const feedback = freshFeedbackFolder(slot);
  const testlib = checker.protocol === 'testlib';
  const run = await runner.run({
    program: checker.program,
    args: [files.input, ...(testlib ? [files.actual, files.expected] : [files.expected, feedback]), ...checker.args],
    limits: HELPER_LIMITS,
    stdinPath: testlib ? devNull : files.actual,
    stdoutPath: join(slot, 'checker-output'),
  });
  return decisionOf(checker, run, HELPER_LIMITS, feedback);
}
