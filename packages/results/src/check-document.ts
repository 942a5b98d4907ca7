import { counted } from '@reef/core/units';
import { type CounterexampleRecord, type CoverageRecord, coverageText, reachText } from './stress-document.ts';
import { firstCompileError } from './test-document.ts';

/** In the order that they need attention. */
export const CHECK_OUTCOMES = ['differs', 'broken', 'inconclusive', 'unchecked', 'agrees'] as const;

/** Results hold this much of each text, so that memory does not grow with the inputs. The file has all of it. */
export const KEPT_CHARACTERS = 64 * 1024;

export interface CheckedSolution extends CoverageRecord {
  file: string;
  /** Its id on its site. */
  problem: string | null;
  site?: string;
  title?: string;
  outcome: (typeof CHECK_OUTCOMES)[number];
  /** Why it is neither `agrees` nor `differs`. */
  message?: string;
  counterexample: CounterexampleRecord | null;
  notes: string[];
  /** The files that it uses in place of its standard streams. Reef supplied them, and a judge would not. */
  localFiles?: string[];
  /** Set if it is too slow on CPython, so that the result is PyPy's. */
  needsPyPy?: boolean;
  /** The command that looks for the wrong line, if the solution fails and Reef can do that in its language. */
  explain?: string;
  /** Whether this is the result of an earlier run. */
  remembered: boolean;
}

export interface CheckDocument {
  version: 1;
  ok: boolean;
  solutions: CheckedSolution[];
  /** How many were not reached, after an abort. */
  left: number;
  /** Set if it was aborted: while its runner was being built, or later. */
  interruptedIn?: 'build' | 'search';
}

export const SOLE_REFERENCE_HEADING = 'Against a sole reference, which may itself be wrong';

export function restsOnSoleReference({ counterexample }: CheckedSolution): boolean {
  return counterexample?.soleReference !== undefined;
}

/** In order of urgency, with those whose expected answer nothing confirms set apart. */
export function splitBySoleReference(
  solutions: CheckedSolution[],
): [others: CheckedSolution[], sole: CheckedSolution[]] {
  const ordered = byUrgency(solutions);
  return [ordered.filter((one) => !restsOnSoleReference(one)), ordered.filter(restsOnSoleReference)];
}

export function problemLabel({ site, problem, title }: Pick<CheckedSolution, 'site' | 'problem' | 'title'>): string {
  return [site, problem, title].filter(Boolean).join(' ');
}

/** In the order that they need attention: wrong answers and crashes, too slow, and then the rest. */
export function byUrgency(solutions: CheckedSolution[]): CheckedSolution[] {
  const rank = ({ outcome, counterexample }: CheckedSolution) =>
    2 * CHECK_OUTCOMES.indexOf(outcome) + Number(counterexample?.verdict === 'TLE');
  return solutions.toSorted((a, b) => rank(a) - rank(b));
}

/** A solution's line in any format: its verdict or outcome, and what that rests on. */
export function solutionFacts(one: CheckedSolution): [status: string, facts: string] {
  const { counterexample, outcome, message, localFiles, needsPyPy } = one;
  const status = counterexample?.verdict === 'TLE' ? 'too slow on this machine' : (counterexample?.verdict ?? outcome);
  const coverage = [coverageText(one), reachText(one)].filter(Boolean).join('. ');
  const error = counterexample && firstCompileError(counterexample);
  const [facts] = (error?.message ?? counterexample?.message ?? message ?? coverage).split('\n');
  return [
    needsPyPy ? `${status} on PyPy` : status,
    localFiles ? `${facts} (with ${localFiles.join(' and ')}, which the judge would not supply)` : facts,
  ];
}

export function checkHeadline({ solutions, left }: CheckDocument): string {
  const count = (test: (one: CheckedSolution) => boolean) => solutions.filter(test).length;
  const slow = count(({ counterexample }) => counterexample?.verdict === 'TLE');
  const onlyStored = count(
    ({ outcome, runs, storedRuns }) => outcome === 'inconclusive' && runs === 0 && storedRuns > 0,
  );
  const of = (wanted: string) => count(({ outcome }) => outcome === wanted);
  const sole = count(restsOnSoleReference);
  const counts: [number, string][] = [
    [of('differs') - slow, sole > 0 ? `wrong (${sole} against a sole reference)` : 'wrong'],
    [slow, 'too slow on this machine'],
    [of('agrees'), `with no difference found${reachOfAgreeing(solutions)}`],
    [onlyStored, 'inconclusive (passed the examples or stored cases, with nothing more to try)'],
    [of('inconclusive') - onlyStored, 'inconclusive'],
    [of('unchecked'), 'unchecked'],
    [of('broken'), 'with a broken problem'],
    [left, 'not reached'],
  ];
  return `${counted(solutions.length + left, 'solution')}: ${counts.flatMap(([number, what]) => (number > 0 ? `${number} ${what}` : [])).join(', ')}.`;
}

function reachOfAgreeing(solutions: CheckedSolution[]): string {
  const agreeing = solutions.filter(
    ({ outcome, runs, reachedLargest }) => outcome === 'agrees' && runs > 0 && reachedLargest !== undefined,
  );
  const whole = agreeing.filter(({ reachedLargest }) => reachedLargest).length;
  const kinds: [number, string][] = [
    [whole, 'up to the largest size'],
    [agreeing.length - whole, 'on smaller inputs only'],
    [agreeing.filter(({ needsPyPy }) => needsPyPy).length, 'only on PyPy'],
  ];
  const texts = kinds.flatMap(([number, what]) => (number > 0 ? `${number} ${what}` : []));
  return texts.length > 0 ? ` (${texts.join(', ')})` : '';
}
