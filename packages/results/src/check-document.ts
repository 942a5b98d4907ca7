import { counted } from '@reef/core/units';
import * as z from 'zod';
import { counterexample, coverage, coverageText } from './stress-document.ts';

const OUTCOMES = ['differs', 'broken', 'inconclusive', 'unchecked', 'agrees'] as const;

const solution = coverage.extend({
  file: z.string(),
  /** Its id on its site. */
  problem: z.string().nullable(),
  site: z.string().optional(),
  title: z.string().optional(),
  outcome: z.enum(OUTCOMES),
  /** Why it is neither `agrees` nor `differs`. */
  message: z.string().optional(),
  counterexample: counterexample.nullable(),
  notes: z.array(z.string()).default([]),
  /** Whether this is the result of an earlier run. */
  remembered: z.boolean().default(false),
});

export const checkDocument = z.object({
  version: z.literal(1),
  ok: z.boolean(),
  solutions: z.array(solution),
  /** How many were not reached, after Ctrl-C. */
  left: z.number().default(0),
});

export type CheckedSolution = z.infer<typeof solution>;
export type CheckDocument = z.infer<typeof checkDocument>;

export function checkExitCode({ solutions, left }: Pick<CheckDocument, 'solutions' | 'left'>): 0 | 1 | 2 | 3 {
  const has = (outcome: string) => solutions.some((one) => one.outcome === outcome);
  return has('differs') ? 1 : has('broken') ? 2 : has('inconclusive') || has('unchecked') || left > 0 ? 3 : 0;
}

export function problemLabel({ site, problem, title }: CheckedSolution): string {
  return [site, problem, title].filter(Boolean).join(' ');
}

/** In the order that they need attention: wrong answers and crashes, too slow, and then the rest. */
export function byUrgency(solutions: CheckedSolution[]): CheckedSolution[] {
  const rank = ({ outcome, counterexample }: CheckedSolution) =>
    2 * OUTCOMES.indexOf(outcome) + Number(counterexample?.verdict === 'TLE');
  return solutions.toSorted((a, b) => rank(a) - rank(b));
}

/** A solution's line in any format: its verdict or outcome, and what that rests on. */
export function solutionFacts(one: CheckedSolution): [status: string, facts: string] {
  const { counterexample, outcome, message } = one;
  const status = counterexample?.verdict === 'TLE' ? 'too slow on this machine' : (counterexample?.verdict ?? outcome);
  return [status, (counterexample?.message ?? message ?? coverageText(one)).split('\n')[0]];
}

export function checkHeadline({ solutions, left }: CheckDocument): string {
  const count = (test: (one: CheckedSolution) => boolean) => solutions.filter(test).length;
  const slow = count(({ counterexample }) => counterexample?.verdict === 'TLE');
  const onlyStored = count(
    ({ outcome, runs, storedRuns }) => outcome === 'inconclusive' && runs === 0 && storedRuns > 0,
  );
  const of = (wanted: string) => count(({ outcome }) => outcome === wanted);
  const counts: [number, string][] = [
    [of('differs') - slow, 'wrong'],
    [slow, 'too slow on this machine'],
    [of('agrees'), 'with no difference found'],
    [onlyStored, 'inconclusive (passed the examples or stored cases, with nothing more to try)'],
    [of('inconclusive') - onlyStored, 'inconclusive'],
    [of('unchecked'), 'unchecked'],
    [of('broken'), 'with a broken problem'],
    [left, 'not reached'],
  ];
  return `${counted(solutions.length + left, 'solution')}: ${counts.flatMap(([number, what]) => (number > 0 ? `${number} ${what}` : [])).join(', ')}.`;
}
