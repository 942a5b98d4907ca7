import { ReefError } from '@reef/core/errors';
import { isFile, realPath } from '@reef/core/paths';
import { Collections } from '@reef/problem/collection';
import { loadOneProblem } from '@reef/problem/locate';
import type { Problem } from '@reef/problem/problem';
import type { FileSolver } from '@reef/problem/solvers';
import type { ExplainDocument } from '@reef/results/explain-document';
import { findProblem } from '../check/find-problem.ts';
import { DEFAULTS } from '../defaults.ts';
import { explainFailure } from '../explain/explain-failure.ts';
import type { Operation } from '../operation.ts';
import type { ExplainOptions } from '../options.ts';
import { runStress, type StressTarget, stressTarget } from '../stress/run-stress.ts';

/** Finds a failure as `stress` and `check` do, and then the line that causes it. */
export async function explain(operation: Operation, options: ExplainOptions): Promise<ExplainDocument> {
  const { seconds = DEFAULTS.explain.seconds, hint, maxSize } = options;
  const target = await findTarget(operation, options);
  const { problem, solver } = target;
  const searching = {
    ...options,
    input:
      isStoredInput(operation, problem, options.input) && problem.references.length === 0 ? undefined : options.input,
    seconds: Math.min(seconds, DEFAULTS.stress.seconds),
    shrinkSeconds: options.shrinkSeconds ?? Math.min(seconds, DEFAULTS.explain.shrinkSeconds),
    save: false,
  };
  const { document, setup, failure } = await runStress(operation, target, searching, ({ inputs }) => {
    for (const name of target.generators ?? []) inputs.chooseGenerator(name);
    if (
      problem.references.length === 0 &&
      options.input === undefined &&
      problem.cases().cases.length + problem.validators.length === 0
    )
      throw new ReefError(
        `${problem.id} has no case and no reference, so nothing can show that it is wrong. Add a case, or give --reference or --collection.`,
      );
  });
  try {
    if (setup === undefined || failure === undefined || operation.signal.aborted)
      return { ...document, fixes: [], suspects: [] };
    const task = { kind: 'edits', problem: problem.id, solver: solver.name } as const;
    operation.emit({ type: 'planned', tasks: [task] });
    operation.emit({ type: 'started', task });
    const { notes, ...explanation } = await explainFailure(setup, solver as FileSolver, failure, {
      seed: document.seed,
      generators: target.generators ?? setup.inputs.generatorNames,
      maxSize,
      hint,
      limits: options,
      deadline: performance.now() + seconds * 1000,
      signal: operation.signal,
      onProgress: (tried, total) => operation.progressOf(task)({ stage: 'trying-edits', tried, total }),
    });
    operation.emit({ type: 'finished', task });
    const interruptedIn = operation.signal.aborted ? 'search' : undefined;
    return { ...document, ...explanation, notes: [...document.notes, ...notes], interruptedIn };
  } finally {
    setup?.inputs.close();
  }
}

/** With no reference, only the answer that is stored beside such an input can judge it. */
function isStoredInput({ context }: Operation, problem: Problem, input: string | undefined): boolean {
  const path = input === undefined ? undefined : realPath(context.resolve(input));
  return problem.cases().cases.some((spec) => spec.input.kind === 'file' && realPath(spec.input.path) === path);
}

/** A collection is asked if one is named, or if nothing near the file says what is right. */
async function findTarget(operation: Operation, options: ExplainOptions): Promise<StressTarget> {
  const { context, workspaces } = operation;
  const file = [options.solver, options.problem].find((word) => word !== undefined && isFile(context.resolve(word)));
  const word = file === options.problem ? undefined : options.problem;
  const local = await loadOneProblem(workspaces, options.problem).then(
    (loaded) => stressTarget(loaded, options),
    (error) => (error instanceof ReefError && file !== undefined && word !== undefined ? error : Promise.reject(error)),
  );
  if (!(local instanceof ReefError)) {
    const { references, looseFile } = local.problem;
    const isSettled =
      looseFile === undefined || options.reference !== undefined || (references.length > 0 && !options.collections);
    if (file === undefined || isSettled) return local;
  }
  const collections = new Collections(await workspaces.current(), options.collections);
  const path = context.resolve(file as string);
  const lookup = await findProblem(workspaces, path, word, collections);
  // The user's own cases count for more than a number in a file's name.
  const isUnsure = lookup.problem === undefined || (lookup.doubt !== undefined && !options.collections);
  if (
    !(local instanceof ReefError) &&
    isUnsure &&
    (local.problem.cases().cases.length > 0 || (!options.collections && lookup.problem === undefined))
  )
    return local;
  if (lookup.problem === undefined) throw new ReefError(`${context.show(path)}: ${lookup.reason}`);
  const target = stressTarget(lookup.problem, { ...options, solver: file });
  return { ...target, isChecked: true };
}
