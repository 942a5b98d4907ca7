import { isDeepStrictEqual } from 'node:util';
import { isPlainFolder } from '@reef/problem/formats/loose';
import { writeLooseSettings } from '@reef/problem/formats/loose-settings';
import { loadOneProblem } from '@reef/problem/locate';
import type { Problem } from '@reef/problem/problem';
import type { StressDocument } from '@reef/results/stress-document';
import { findTarget, type TargetOptions } from '../explain/find-target.ts';
import type { Operation } from '../operation.ts';
import { keepCase } from '../stress/keep-case.ts';
import { runStress, type StressTarget } from '../stress/run-stress.ts';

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
  if (!canBeRefuted(target)) return undefined;
  const { document, setup, failure } = await runStress(operation, target, { ...options, save: !isChecked }, () => {});
  try {
    if (!isChecked || !setup || !failure || !document.kept) return document;
    const own = await ownProblemLike(problem, operation, options);
    if (own === undefined) {
      const note =
        "The counterexample is not saved as a case, because the collection's checker or comparison is needed to judge it.";
      return { ...document, notes: [...document.notes, note] };
    }
    const saving = { ...setup, problem: { ...own, references: setup.problem.references } };
    return { ...document, kept: { ...document.kept, ...(await keepCase(saving, 'stress', failure, true)) } };
  } finally {
    setup?.inputs.close();
  }
}

/** A solver that is the reference itself would always agree. */
function canBeRefuted({ problem: { references, validators, interactor }, solver }: StressTarget): boolean {
  if (interactor) return true;
  if (references.length === 0) return validators.length > 0;
  return references.some(({ path }) => solver.kind !== 'file' || path !== solver.path);
}

/** The user's own problem, with the collection's limits if it had none. Nothing if it could reject a right output. */
async function ownProblemLike(
  theirs: Problem,
  { workspaces }: Operation,
  options: TargetOptions,
): Promise<Problem | undefined> {
  if (theirs.checker ?? theirs.interactor) return undefined;
  const { looseFile, folder, saveTo } = await loadOneProblem(workspaces, options.problem);
  if (looseFile !== undefined && saveTo !== undefined && isPlainFolder(folder)) writeLooseSettings(looseFile, theirs);
  const own = await loadOneProblem(workspaces, options.problem);
  return isDeepStrictEqual(own.comparison, theirs.comparison) ? own : undefined;
}
