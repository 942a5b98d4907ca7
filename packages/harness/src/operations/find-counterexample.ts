import { loadOneProblem } from '@reef/problem/locate';
import type { StressDocument } from '@reef/results/stress-document';
import { findTarget, type TargetOptions } from '../explain/find-target.ts';
import type { Operation } from '../operation.ts';
import { keepCase } from '../stress/keep-case.ts';
import { runStress } from '../stress/run-stress.ts';

/**
 * Searches as `stress` does or, where only a collection knows the problem, as `check` does. What it finds becomes a case
 * of the user's own. Nothing if there is no reference to search with.
 */
export async function findCounterexample(
  operation: Operation,
  options: TargetOptions,
): Promise<StressDocument | undefined> {
  const target = await findTarget(operation, options);
  const { problem, isChecked } = target;
  if (problem.references.length + problem.validators.length === 0 && !problem.interactor) return undefined;
  const { document, setup, failure } = await runStress(operation, target, { ...options, save: !isChecked }, () => {});
  try {
    if (!isChecked || !setup || !failure || !document.kept) return document;
    // Without the collection's checker, such a case could reject a right output.
    if (problem.checker ?? problem.interactor) {
      const note = "The counterexample is not saved as a case, because only the collection's checker can judge it.";
      return { ...document, notes: [...document.notes, note] };
    }
    const own = {
      ...(await loadOneProblem(operation.workspaces, options.problem)),
      references: setup.problem.references,
    };
    return {
      ...document,
      kept: { ...document.kept, ...(await keepCase({ ...setup, problem: own }, 'stress', failure, true)) },
    };
  } finally {
    setup?.inputs.close();
  }
}
