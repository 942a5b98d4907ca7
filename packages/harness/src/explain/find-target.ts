import { ReefError } from '@reef/core/errors';
import { isFile } from '@reef/core/paths';
import { Collections } from '@reef/problem/collection';
import type { Problem } from '@reef/problem/problem';
import { findProblem } from '../check/find-problem.ts';
import { loadProblemToJudge } from '../judge/measured-time-limit.ts';
import type { Operation } from '../operation.ts';
import type { ExplainOptions } from '../options.ts';
import { type StressTarget, stressTarget } from '../stress/run-stress.ts';

export interface TargetOptions extends ExplainOptions {
  /** Collections from a front end's own settings. Like the config's, they count only if nothing near the file is a reference. */
  standingCollections?: readonly string[];
}

/** The solver to explain, and its problem. A collection is asked if one is named, or if nothing near the file says what is right. */
export async function findTarget(operation: Operation, options: TargetOptions): Promise<StressTarget> {
  const { context, workspaces } = operation;
  const file = [options.solver, options.problem].find((word) => word !== undefined && isFile(context.resolve(word)));
  const word = file === options.problem ? undefined : options.problem;
  // A word beside a file may be the id of a collection's problem.
  const mayBeElsewhere = file !== undefined && word !== undefined;
  const loaded = await loadProblemToJudge(operation, options).catch((error) => {
    if (error instanceof ReefError && mayBeElsewhere) return undefined;
    throw error;
  });
  const local = loaded && stressTarget(loaded, options);
  if (local && (file === undefined || isSettled(local.problem, options))) return local;

  const path = context.resolve(file as string);
  const collections = new Collections(await workspaces.current(), [
    ...(options.collections ?? []),
    ...(options.standingCollections ?? []),
  ]);
  const lookup = await findProblem(operation, path, word, collections);
  // The user's own cases count for more than a number in a file's name.
  const isUnsure = lookup.problem === undefined || (lookup.doubt !== undefined && !options.collections);
  if (local && isUnsure && local.problem.cases().cases.length > 0) return local;
  if (lookup.problem) return { ...stressTarget(lookup.problem, { ...options, solver: file }), isChecked: true };
  if (local && !options.collections) return local;
  throw new ReefError(`${context.show(path)}: ${lookup.reason}`);
}

function isSettled({ references, looseFile }: Problem, { reference, collections }: ExplainOptions): boolean {
  return looseFile === undefined || reference !== undefined || (references.length > 0 && !collections);
}
