// Every exit code follows from a document, and this file says how.

import { EXIT, type ExitCode } from '@reef/core/exit-status';
import type { AnswersDocument } from './answers-document.ts';
import type { BenchDocument } from './bench-document.ts';
import type { CheckDocument } from './check-document.ts';
import type { ProfileDocument } from './profile-document.ts';
import { type Matrix, solverResultsOf } from './solver-results.ts';
import type { StrengthDocument } from './strength-document.ts';
import type { StressDocument } from './stress-document.ts';
import type { Notice, TestDocument } from './test-document.ts';
import type { ValidateDocument } from './validate-document.ts';
import type { Verdict } from './verdict.ts';

export function testExitCode(matrix: Matrix): ExitCode {
  if (matrix.errors.length > 0 || matrix.results.some(({ verdict }) => verdict === 'FAIL')) return EXIT.error;
  return solverResultsOf(matrix).every(({ ok }) => ok) ? EXIT.ok : EXIT.failed;
}

export function toTestDocument(matrix: Matrix): TestDocument {
  const { results, solvers, inputs, errors, warnings, shard } = matrix;
  const scored = solverResultsOf(matrix).flatMap(({ score }) => score ?? []);
  const scores = scored.length > 0 ? scored : undefined;
  const ok = testExitCode(matrix) === EXIT.ok;
  return { version: 1, ok, results, solvers, scores, inputs, errors, warnings, shard };
}

export function stressExitCode({ outcome, interruptedIn }: StressDocument): ExitCode {
  if (interruptedIn === 'build') return EXIT.interrupted;
  if (outcome === 'differs') return EXIT.failed;
  if (outcome === 'inconclusive') return EXIT.inconclusive;
  return interruptedIn ? EXIT.interrupted : EXIT.ok;
}

export function checkExitCode({ solutions, left }: CheckDocument): ExitCode {
  const outcomes = new Set(solutions.map(({ outcome }) => outcome));
  if (outcomes.has('differs')) return EXIT.failed;
  if (outcomes.has('broken')) return EXIT.error;
  return outcomes.has('inconclusive') || outcomes.has('unchecked') || left > 0 ? EXIT.inconclusive : EXIT.ok;
}

export function strengthExitCode({
  mutants,
  unrejected,
  untried,
  unsearched,
  interruptedIn,
}: StrengthDocument): ExitCode {
  if (interruptedIn === 'build') return EXIT.interrupted;
  if (mutants.some(({ status }) => status === 'missed') || unrejected.length > 0) return EXIT.failed;
  return interruptedIn || untried + unsearched > 0 || mutants.length === 0 ? EXIT.inconclusive : EXIT.ok;
}

export function benchExitCode({ ok, errors, rejected, against, comparisons }: BenchDocument): ExitCode {
  if (errors.length > 0) return EXIT.error;
  const hasRegressed = against !== undefined && comparisons.some(({ change }) => change === 'slower');
  return ok && rejected.length === 0 && !hasRegressed ? EXIT.ok : EXIT.failed;
}

export function profileExitCode({ ok, crashed }: ProfileDocument): ExitCode {
  if (crashed) return EXIT.failed;
  return ok ? EXIT.ok : EXIT.inconclusive;
}

export function validateExitCode({ inputs, refusals = [] }: Omit<ValidateDocument, 'version' | 'ok'>): ExitCode {
  return inputs.every(({ valid }) => valid) && refusals.every(({ refused }) => refused) ? EXIT.ok : EXIT.failed;
}

export function answersExitCode({ changes }: Pick<AnswersDocument, 'changes'>): ExitCode {
  return changes.every(({ status }) => status === 'saved') ? EXIT.ok : EXIT.failed;
}

/** For `list` and `import`, which judge nothing. */
export function errorsExitCode({ errors }: { errors: Notice[] }): ExitCode {
  return errors.length > 0 ? EXIT.error : EXIT.ok;
}

/** For `run`, which checks no output. */
export function runExitCode({ verdict }: { verdict: Verdict }): ExitCode {
  if (verdict === 'FAIL') return EXIT.error;
  return verdict === 'UNCHECKED' ? EXIT.ok : EXIT.failed;
}

/** For a stored document, whose interruption is over. */
export function storedExitCode({ ok }: { ok: boolean }, code: ExitCode): ExitCode {
  if (code !== EXIT.interrupted) return code;
  return ok ? EXIT.ok : EXIT.inconclusive;
}

/** For several documents. A broken part comes before a failure, and a failure before too little having been checked. */
export function overallExitCode(codes: ExitCode[]): ExitCode {
  return [EXIT.error, EXIT.failed, EXIT.inconclusive].find((code) => codes.includes(code)) ?? EXIT.ok;
}
