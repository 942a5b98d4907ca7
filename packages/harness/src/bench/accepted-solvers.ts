import { devNull } from 'node:os';
import { join } from 'node:path';
import { ReefError } from '@reef/core/errors';
import type { Case } from '@reef/problem/case-spec';
import { specOf } from '@reef/problem/case-spec';
import type { Problem } from '@reef/problem/problem';
import type { Solver } from '@reef/problem/solvers';
import type { Cell } from '@reef/results/test-document';
import { timeOf } from '@reef/runner/run';
import type { BuiltSolver } from '../judge/built-solver.ts';
import { limitsFor } from '../judge/limits.ts';
import type { Session } from '../judge/session.ts';
import { runMatrix } from '../matrix/run-matrix.ts';
import type { LimitOptions } from '../options.ts';
import { profileCommand } from '../profile/profile-command.ts';

/** A solver that has passed every case. */
export interface AcceptedSolver extends BuiltSolver {
  name: string;
  cells: Cell[];
}

/** A solver, and the problem that it is built in: today's, or an earlier revision's. */
export interface ChosenSolver {
  name: string;
  solver: Solver;
  home: Problem;
}

/** Judges the solvers by today's rules. Only those with nothing but AC may be timed. */
export async function judgeBeforeTiming(
  session: Session,
  problem: Problem,
  chosen: ChosenSolver[],
  cases: Case[],
  limits: LimitOptions,
) {
  const rows = chosen.map(({ name, solver, home }) => ({
    problem,
    home,
    solver: { ...solver, name },
    cases: cases.map(specOf),
    caseCount: cases.length,
    stored: false,
  }));
  const { results } = await runMatrix(
    session,
    { rows, errors: [], warnings: [] },
    {
      ...limits,
      commandsFor: ({ solver, home }, { name }, verdict) => ({
        profile:
          home === problem
            ? profileCommand(
                problem,
                chosen.find((one) => one.name === solver.name)?.solver ?? solver,
                verdict,
                caseFlags(cases, name, problem),
                problem.settings,
              )
            : undefined,
      }),
    },
  );
  const solvers: AcceptedSolver[] = [];
  const failures: Cell[] = [];
  for (const { name, solver, home } of chosen) {
    const cells = results.filter((cell) => cell.solver === name);
    const failed = cells.find(({ verdict }) => verdict !== 'AC');
    if (failed) failures.push(failed);
    else {
      const program = await session.buildProgram(home, solver);
      solvers.push({ name, cells, program, limits: limitsFor(problem, program.language, limits) });
    }
  }
  return { solvers, failures };
}

function caseFlags(cases: Case[], name: string, { workspace }: Problem): string[] {
  return ['--input', workspace.context.show((cases.find((one) => one.name === name) as Case).inputPath)];
}

/** Why a solver is not timed. */
export function refusalText({ verdict, case: name, detail }: Cell): string {
  const remedy =
    verdict === 'TLE' ? '\nTo time a solver that is right but slow, raise the limit with --time-limit MS.' : '';
  const profile = detail?.profile ? `\nprofile: ${detail.profile}` : '';
  return `${verdict} on ${name}: ${detail?.message}${remedy}${profile}`;
}

/** Returns a function that times one run of an empty program in the solver's language, if there is such a program. */
export async function startupTimer(session: Session, problem: Problem, { program, limits }: BuiltSolver) {
  const empty = program.language && (await session.builder(problem.workspace).buildEmpty(program.language));
  if (empty === undefined) return undefined;
  const stdoutPath = join(session.context.scratch.folder(), 'output');
  return async () => {
    const run = await session.runner.run({ program: empty, limits, stdinPath: devNull, stdoutPath });
    if (run.exceeded)
      throw new ReefError(`An empty ${program.language?.name} program does not fit the problem's limits.`);
    return timeOf(run);
  };
}
