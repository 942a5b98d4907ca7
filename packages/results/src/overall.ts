import { EXIT, type ExitCode } from '@reef/core/exit-status';
import { counted } from '@reef/core/units';
import { type BenchDocument, historySummary, nothingComparedText } from './bench-document.ts';
import { checkHeadline } from './check-document.ts';
import {
  benchExitCode,
  checkExitCode,
  overallExitCode,
  profileExitCode,
  storedExitCode,
  strengthExitCode,
  stressExitCode,
  testExitCode,
} from './exit-codes.ts';
import { profileSummary } from './profile-document.ts';
import type { Results } from './read-results.ts';
import { strengthSummary } from './strength-document.ts';
import { coverageText, outcomeText } from './stress-document.ts';
import type { TestDocument } from './test-document.ts';
/** What each document of a report comes to. */
export interface Conclusion {
  code: ExitCode;
  text: string;
  /** Set if the exit code is 0, and the text is no good news all the same. */
  isNeutral?: boolean;
}

export function conclusionsOf(
  { test, benches, checks, stresses, explains, strengths, profiles }: Results,
  testHeadline: (test: TestDocument) => string,
): Conclusion[] {
  return [
    ...(test ? [{ code: testExitCode(test), text: testHeadline(test) }] : []),
    ...benches.map(benchConclusion),
    ...checks.map((check) => ({ code: checkExitCode(check), text: checkHeadline(check) })),
    ...[...stresses, ...explains].map((stress) => ({
      code: storedExitCode(stress, stressExitCode(stress)),
      text: `${stress.problem} ${stress.solver}: ${outcomeText(stress)} after ${coverageText(stress)}.`,
    })),
    ...strengths.map((strength) => ({
      code: storedExitCode(strength, strengthExitCode(strength)),
      text: strengthSummary(strength)[0],
    })),
    ...profiles.map((profile) => ({ code: profileExitCode(profile), text: profileSummary(profile), isNeutral: true })),
  ];
}

export function resultsExitCode(results: Results): ExitCode {
  return overallExitCode(conclusionsOf(results, () => '').map(({ code }) => code));
}

/** What `reef report --json` prints: the merged matrix, with the comparisons and the checked solutions. */
export function mergedDocument(results: Results) {
  const { test, benches, checks } = results;
  const comparisons = benches.length > 0 ? benches.flatMap((bench) => bench.comparisons) : undefined;
  const solutions = checks.length > 0 ? checks.flatMap((check) => check.solutions) : undefined;
  return { version: 1, ...test, ok: resultsExitCode(results) === EXIT.ok, comparisons, solutions };
}

function benchConclusion(bench: BenchDocument): Conclusion {
  const { errors, rejected, against, comparisons, measurements, growth } = bench;
  const code = benchExitCode(bench);
  const slower = against === undefined ? [] : comparisons.filter(({ change }) => change === 'slower');
  const faults = [
    slower.length > 0 &&
      `${[...new Set(slower.map(({ problem, solver }) => `${problem} ${solver}`))].join(', ')} slower than at ${against}`,
    rejected.length > 0 && `${counted(rejected.length, 'solver')} not ranked`,
    errors.length > 0 && counted(errors.length, 'error'),
  ].filter(Boolean);
  if (code === EXIT.ok && bench.history) return { code, text: historySummary(bench), isNeutral: true };
  if (code === EXIT.ok && against !== undefined && comparisons.length === 0)
    return { code, text: nothingComparedText(against), isNeutral: true };
  if (code === EXIT.ok)
    return {
      code,
      text: `Benchmarks: ${counted(measurements.length + growth.length, 'measurement')}${against ? `, none slower than at ${against}` : ''}.`,
    };
  return {
    code,
    text: `Benchmarks failed${faults.length > 0 ? `: ${faults.join('; ')}` : ''}.`,
  };
}
