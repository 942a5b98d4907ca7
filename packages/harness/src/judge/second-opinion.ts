import { BrokenProblem, ReefError } from '@reef/core/errors';
import type { Case } from '@reef/problem/case-spec';
import type { Problem } from '@reef/problem/problem';
import { isOverLimit, isRejection } from '@reef/results/verdict';
import type { CaseJudge } from './case-judge.ts';
import { disagreement, Reference } from './reference.ts';
import type { Session } from './session.ts';

/**
 * Whether a reference other than `first` passes the case. It is false if there is none that builds and finishes in time.
 * One that is rejected makes the problem broken.
 */
export async function isConfirmed(
  { session, problem, judge }: { session: Session; problem: Problem; judge: CaseJudge },
  first: Reference | undefined,
  files: Omit<Case, 'name'>,
): Promise<boolean> {
  const others = problem.references.filter((other) => other !== first?.solver);
  if (others.length === 0) return false;
  const second = await Reference.open(session, problem, others).catch((error) =>
    error instanceof ReefError ? undefined : Promise.reject(error),
  );
  if (second === undefined) return false;
  const outcome = await session.context.scratch.borrow((runFolder) => judge.judge(second.built, files, runFolder));
  if (outcome.verdict === 'FAIL') throw new BrokenProblem(`${outcome.detail?.message}`);
  if (isOverLimit(outcome.verdict)) return false;
  if (isRejection(outcome.verdict)) throw disagreement(second, outcome, `the reference ${first?.solver.name}`);
  return true;
}
