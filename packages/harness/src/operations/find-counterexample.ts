import { isDeepStrictEqual } from 'node:util';
import { ReefError } from '@reef/core/errors';
import { isPlainFolder } from '@reef/problem/formats/loose';
import { writeLooseSettings } from '@reef/problem/formats/loose-settings';
import { loadOneProblem } from '@reef/problem/locate';
import type { Problem } from '@reef/problem/problem';
import type { StressDocument } from '@reef/results/stress-document';
import { isOverLimit, type Verdict } from '@reef/results/verdict';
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
    const loadOwn = () => loadOneProblem(operation.workspaces, options.problem);
    const written = lendSettings(await loadOwn(), problem);
    const own = await loadOwn();
    const notes = [...document.notes];
    if (written) notes.push(`Reef wrote the problem's limits to ${operation.context.show(written)}.`);
    if (!judgesAlike(own, problem, failure.verdict)) {
      notes.push("The counterexample is not saved as a case, because it needs the collection's checker or settings.");
      return { ...document, notes };
    }
    const saving = { ...setup, problem: { ...own, references: setup.problem.references } };
    return { ...document, notes, kept: { ...document.kept, ...(await keepCase(saving, 'stress', failure, true)) } };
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

/** A loose file with no settings of its own gets the collection's. Returns the path that was written. */
function lendSettings({ looseFile, folder, saveTo, settings }: Problem, theirs: Problem): string | undefined {
  const isBare = saveTo !== undefined && isPlainFolder(folder) && Object.keys(settings).length === 0;
  if (looseFile === undefined || !isBare || (theirs.checker ?? theirs.interactor)) return undefined;
  try {
    return writeLooseSettings(looseFile, theirs);
  } catch (error) {
    // A folder that cannot be written to must not cost the user the counterexample.
    if (error instanceof ReefError) return undefined;
    throw error;
  }
}

/** Whether the input, as a case of `own`, would still fail this solver and pass a right one. */
function judgesAlike(own: Problem, theirs: Problem, verdict: Verdict): boolean {
  const rulesOf = ({ comparison, settings, workspace }: Problem) => {
    const { timeLimitMs, memoryLimitMb, outputLimitMb, allowances = workspace.allowances } = settings;
    const limits =
      isOverLimit(verdict) || verdict === 'OLE' ? [timeLimitMs, memoryLimitMb, outputLimitMb, allowances] : [];
    return [comparison, settings.function, settings.inputFile, settings.outputFile, limits];
  };
  return !(theirs.checker ?? theirs.interactor) && isDeepStrictEqual(rulesOf(own), rulesOf(theirs));
}
