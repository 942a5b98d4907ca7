import { stampOf } from '@reef/core/cache/file-state';
import { ReefError } from '@reef/core/errors';
import { hashOf } from '@reef/core/hash';
import { formatMs } from '@reef/core/units';
import { CompileError } from '@reef/languages/program';
import type { Case } from '@reef/problem/case-spec';
import { loadOneProblem } from '@reef/problem/locate';
import type { Problem } from '@reef/problem/problem';
import type { FileSolver } from '@reef/problem/solvers';
import { isRejection, type Verdict } from '@reef/results/verdict';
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
  const answers = new Answers(session, problem);
  const made = await pMap(problem.cases().cases, (spec) => answers.caseFor(spec).catch(nothingIfBroken), {
    concurrency: session.concurrency,
  });
  const cases = made.filter((one) => one !== undefined);
  const measure = async (solver: FileSolver) => {
    const built = await session.buildSolver(problem, solver, { timeLimitMs: PATIENCE_MS }).catch(nothingIfBroken);
    const ms = built && (await slowestRunMs(session, problem, solver, built, cases).catch(nothingIfBroken));
    return { name: solver.name, ms, isStandIn: built?.program.standsInFor !== undefined };
  };
  const times = await pMap(solvers, measure, { concurrency: session.concurrency });
  const [slowest] = times
    .flatMap(({ ms, ...rest }) => (ms === undefined ? [] : { ms, ...rest }))
    .sort((a, b) => b.ms - a.ms);
  const untimed = times.flatMap(({ name, ms }) => (ms === undefined ? name : []));
  const timeLimitMs = slowest && Math.max(1, Math.ceil((factor * slowest.ms) / stepMs)) * stepMs;
  const sentences = [
    slowest
      ? `${problem.id} gives no time limit, so it is ${formatMs(timeLimitMs)} here: ${factor} times the ${formatMs(slowest.ms)} of ${slowest.name}, rounded up.`
      : `${problem.id} gives no time limit, so Reef's default applies.`,
    slowest?.isStandIn && "That ran on CPython and not on PyPy, so the judge's limit may be lower.",
    untimed.length > 0 && `Reef could not time ${untimed.join(', ')}, so the judge's limit may be higher.`,
  ];
  return {
    ...problem,
    timeLimitRule: undefined,
    settings: { ...problem.settings, timeLimitMs },
    warnings: [...problem.warnings, sentences.filter(Boolean).join(' ')],
  };
}

/** Judging reports what is broken, in its own cell. */
function nothingIfBroken(error: unknown): undefined {
  if (error instanceof CompileError || error instanceof ReefError) return undefined;
  throw error;
}

/** Nothing if a run has a verdict that the solver may not get. A time is cached, so that the limit stays the same. */
async function slowestRunMs(session: Session, problem: Problem, solver: FileSolver, built: BuiltSolver, cases: Case[]) {
  const judge = await CaseJudge.prepare(session, problem);
  const identities = [built.program, ...judge.helpers].map(({ identity }) => identity);
  const stamp = stampOf(cases.map(({ inputPath }) => inputPath));
  const recipe = hashOf('slowest-run', ...identities, stamp, JSON.stringify([cases, built.limits]));
  const isPermitted = (verdict: Verdict) =>
    verdict === 'AC' ||
    (solver.expectedRejections.length > 0 && isRejection(verdict) && !solver.forbiddenRejections?.includes(verdict));
  const { facts } = await problem.workspace.cache.entry<{ ms?: number }>(recipe, async () => {
    let ms = 0;
    for (const one of cases) {
      const { verdict, run } = await session.context.scratch.borrow((runFolder) => judge.judge(built, one, runFolder));
      // Waiting so long again at every run would cost more than a stale entry can.
      if (run === undefined || !isPermitted(verdict)) return { facts: {}, discard: verdict !== 'TLE' };
      ms = Math.max(ms, timeOf(run));
    }
    return { facts: { ms } };
  });
  return facts.ms;
}
