import { locateProblems } from '@reef/problem/locate';
import type { Notice } from '@reef/results/test-document';
import { planMatrix } from '../judge/plan.ts';
import type { Operation } from '../operation.ts';
import type { ListOptions } from '../options.ts';

/** A solver with its cases. The paths name them to `test`. */
export interface PlannedSolver {
  problem: string;
  problemPath: string;
  solver: string;
  solverPath: string;
  /** Whether some case may, or must, reject it. */
  mayFail: boolean;
  cases: string[];
}

/** What `test` would judge, for a front end that shows it before anything runs. */
export async function plan(
  { context, workspaces }: Operation,
  options: ListOptions,
): Promise<{ solvers: PlannedSolver[]; errors: Notice[]; warnings: Notice[] }> {
  const { rows, errors, warnings } = await planMatrix(workspaces, locateProblems(context, options.problems ?? []), {});
  const solvers = rows.flatMap(({ problem, solver, cases }) =>
    solver.kind === 'file'
      ? {
          problem: problem.id,
          problemPath: problem.looseFile ?? problem.folder,
          solver: solver.name,
          solverPath: solver.path,
          mayFail: solver.expectedRejections.length > 0,
          cases: cases.map(({ name }) => name),
        }
      : [],
  );
  return { solvers, errors, warnings };
}
