import { EXIT, type ExitCode } from '@reef/core/exit-status';
import { counted } from '@reef/core/units';
import type { BenchDocument } from './bench-document.ts';
import { checkHeadline } from './check-document.ts';
import { benchExitCode, checkExitCode, strengthExitCode, stressExitCode, testExitCode } from './exit-codes.ts';
import type { Results } from './read-results.ts';
import { strengthSummary } from './strength-document.ts';
import { coverageText } from './stress-document.ts';
import type { TestDocument } from './test-document.ts';
/** What each document of a report comes to. */
export interface Conclusion {
  code: ExitCode;
  text: string;
}

export function conclusionsOf(
  { test, benches, checks, stresses, strengths }: Results,
  testHeadline: (test: TestDocument) => string,
): Conclusion[] {
  return [
    ...(test ? [{ code: testExitCode(test), text: testHeadline(test) }] : []),
    ...benches.map(benchConclusion),
    ...checks.map((check) => ({ code: checkExitCode(check), text: checkHeadline(check) })),
    ...stresses.map((stress) => ({
      code: stressExitCode(stress),
      text: `${stress.problem} ${stress.solver}: ${stress.counterexample?.verdict ?? stress.outcome} after ${coverageText(stress)}.`,
    })),
    ...strengths.map((strength) => ({ code: strengthExitCode(strength), text: strengthSummary(strength)[0] })),
  ];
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
