import { stampOf } from '@reef/core/cache/file-state';
import { ReefError } from '@reef/core/errors';
import { hashOf } from '@reef/core/hash';
import { formatMs } from '@reef/core/units';
import { CompileError } from '@reef/languages/program';
import type { Case } from '@reef/problem/case-spec';
import { loadOneProblem } from '@reef/problem/locate';
import type { Problem } from '@reef/problem/problem';
import { timeOf } from '@reef/runner/run';
import pMap from 'p-map';
import { Answers } from '../cases/answers.ts';
import type { Operation } from '../operation.ts';
import type { LimitOptions } from '../options.ts';
import type { BuiltSolver } from './built-solver.ts';
import { CaseJudge } from './case-judge.ts';
import { Session } from './session.ts';

/** A solver that takes longer than this on a case sets no limit. */
const PATIENCE_MS = 30_000;

/** The problem that the options name, with a time limit. */
export async function loadProblemToJudge(
  operation: Operation,
  options: LimitOptions & { problem?: string },
): Promise<Problem> {
  return withTimeLimit(operation, await loadOneProblem(operation.workspaces, options.problem), options);
}

/** The problem itself or, if its format leaves the time limit to be measured, a copy that has one. A limit in the options spares that. */
export async function withTimeLimit(
  operation: Operation,
  problem: Problem,
  options: LimitOptions = {},
): Promise<Problem> {
  if (problem.timeLimitRule === undefined || options.timeLimitMs !== undefined) return problem;
  const { solvers, factor, stepMs } = problem.timeLimitRule;
  const session = await Session.open(operation, problem.workspace);
  const cases = await new Answers(session, problem).casesFor(problem.cases().cases);
  const measure = async (solver: (typeof solvers)[number]) => {
    const built = await session.buildSolver(problem, solver, { timeLimitMs: PATIENCE_MS }).catch((error) => {
      if (error instanceof CompileError || error instanceof ReefError) return undefined;
      throw error;
    });
    const ms = built && (await slowestRunMs(session, problem, built, cases));
    return ms === undefined ? [] : { name: solver.name, ms };
  };
  const [slowest] = (await pMap(solvers, measure, { concurrency: session.concurrency }))
    .flat()
    .sort((a, b) => b.ms - a.ms);
  const timeLimitMs = slowest && Math.max(1, Math.ceil((factor * slowest.ms) / stepMs)) * stepMs;
  const warning = slowest
    ? `${problem.id} gives no time limit, so it is ${formatMs(timeLimitMs)} here: ${factor} times the ${formatMs(slowest.ms)} of ${slowest.name}, rounded up.`
    : `${problem.id} gives no time limit, and no accepted submission ran to its end, so Reef's default applies.`;
  return {
    ...problem,
    timeLimitRule: undefined,
    settings: { ...problem.settings, timeLimitMs },
    warnings: [...problem.warnings, warning],
  };
}

/** It is cached, so that the limit stays the same from one run to the next. */
async function slowestRunMs(session: Session, problem: Problem, built: BuiltSolver, cases: Case[]) {
  const inputs = cases.map(({ inputPath }) => inputPath);
  const recipe = hashOf('slowest-run', built.program.identity, stampOf(inputs), JSON.stringify(cases));
  const { facts } = await problem.workspace.cache.entry<{ ms?: number }>(recipe, async () => {
    const judge = await CaseJudge.prepare(session, problem);
    let ms = 0;
    for (const one of cases) {
      const { verdict, run } = await session.context.scratch.borrow((runFolder) => judge.judge(built, one, runFolder));
      if (run === undefined || verdict === 'TLE' || verdict === 'FAIL')
        return { facts: {}, discard: verdict !== 'TLE' };
      ms = Math.max(ms, timeOf(run));
    }
    return { facts: { ms } };
  });
  return facts.ms;
}
