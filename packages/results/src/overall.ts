import { counted } from '@reef/core/units';
import type { BenchDocument } from './bench-document.ts';
import { checkExitCode, checkHeadline } from './check-document.ts';
import type { Results } from './merge.ts';
import { exitCodeOf } from './solver-results.ts';
import { strengthExitCode, strengthSummary } from './strength-document.ts';
import { coverageText } from './stress-document.ts';
import type { TestDocument } from './test-document.ts';
/** What each document of a report comes to. */
export interface Conclusion {
  code: number;
  text: string;
}

export function conclusionsOf(
  { test, benches, checks, stresses, strengths }: Results,
  testHeadline: (test: TestDocument) => string,
): Conclusion[] {
  return [
    ...(test ? [{ code: exitCodeOf(test), text: testHeadline(test) }] : []),
    ...benches.map(benchConclusion),
    ...checks.map((check) => ({ code: checkExitCode(check), text: checkHeadline(check) })),
    ...stresses.map((stress) => ({
      code: { agrees: 0, differs: 1, inconclusive: 3 }[stress.outcome],
      text: `${stress.problem} ${stress.solver}: ${stress.counterexample?.verdict ?? stress.outcome} after ${coverageText(stress)}.`,
    })),
    ...strengths.map((strength) => ({ code: strengthExitCode(strength), text: strengthSummary(strength)[0] })),
  ];
}

/** A broken part comes before a failure, and a failure before too little having been checked. */
export function overallCode(conclusions: Conclusion[]): number {
  return [2, 1, 3].find((code) => conclusions.some((one) => one.code === code)) ?? 0;
}

function benchConclusion({
  ok,
  errors,
  rejected,
  against,
  comparisons,
  measurements,
  growth,
}: BenchDocument): Conclusion {
  const slower = against === undefined ? [] : comparisons.filter(({ change }) => change === 'slower');
  const faults = [
    slower.length > 0 &&
      `${[...new Set(slower.map(({ problem, solver }) => `${problem} ${solver}`))].join(', ')} slower than at ${against}`,
    rejected.length > 0 && `${counted(rejected.length, 'solver')} not ranked`,
    errors.length > 0 && counted(errors.length, 'error'),
  ].filter(Boolean);
  if (ok)
    return {
      code: 0,
      text: `Benchmarks: ${counted(measurements.length + growth.length, 'measurement')}${against ? `, none slower than at ${against}` : ''}.`,
    };
  return {
    code: errors.length > 0 ? 2 : 1,
    text: `Benchmarks failed${faults.length > 0 ? `: ${faults.join('; ')}` : ''}.`,
  };
}
