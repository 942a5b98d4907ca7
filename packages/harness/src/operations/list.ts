import { ReefError } from '@reef/core/errors';
import { loadPlace } from '@reef/problem/load';
import { locateProblems } from '@reef/problem/locate';
import type { Problem } from '@reef/problem/problem';
import { warningsOf } from '@reef/problem/problem';
import type { ListDocument, ListedProblem } from '@reef/results/list-document';
import type { Notice } from '@reef/results/test-document';
import { limitsFor } from '../judge/limits.ts';
import type { Operation } from '../operation.ts';
import type { ListOptions } from '../options.ts';

/** Finds problems with their solvers and cases, and runs nothing. */
export async function list({ context, workspaces }: Operation, options: ListOptions): Promise<ListDocument> {
  const problems: ListedProblem[] = [];
  const warnings: Notice[] = [];
  const errors: Notice[] = [];
  for (const place of locateProblems(context, options.problems ?? [])) {
    const { id } = place;
    try {
      const problem = await loadPlace(workspaces, place);
      const found = problem.cases();
      if (problem.timeLimitRule)
        warnings.push({
          problem: id,
          message: `${id} gives no time limit. "reef test" measures one, but this list shows the default.`,
        });
      problems.push(
        describe(
          problem,
          found.cases.map(({ name }) => name),
        ),
      );
      warnings.push(...[...warningsOf(problem), ...found.warnings].map((message) => ({ problem: id, message })));
    } catch (error) {
      if (!(error instanceof ReefError)) throw error;
      errors.push({ problem: id, message: context.messageOf(error) });
    }
  }
  return { version: 1, ok: errors.length === 0, problems, errors, warnings };
}

function describe(problem: Problem, cases: string[]): ListedProblem {
  const {
    id,
    settings,
    checker,
    interactor,
    validators: [validator],
    descriptionPath: input,
    benchPath: bench,
  } = problem;
  const { timeMs, memoryMb } = limitsFor(problem, undefined);
  const parts = Object.entries({ input, bench, checker, interactor, validator, generators: problem.generators[0] });
  return {
    id,
    title: settings.title ?? null,
    timeLimitMs: timeMs,
    memoryLimitMb: memoryMb,
    solvers: problem.solvers.map(({ name }) => name),
    cases,
    parts: parts.flatMap(([name, part]) => (part ? [name] : [])),
  };
}
