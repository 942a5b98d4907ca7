import { ReefError } from '@reef/core/errors';
import type { FileSolver } from '@reef/problem/solvers';
import type { ExplainDocument } from '@reef/results/explain-document';
import { DEFAULTS } from '../defaults.ts';
import { explainFailure } from '../explain/explain-failure.ts';
import { findTarget, type TargetOptions } from '../explain/find-target.ts';
import type { Operation } from '../operation.ts';
import { runStress } from '../stress/run-stress.ts';

/** Finds a failure as `stress` and `check` do, and then the line that causes it. */
export async function explain(operation: Operation, options: TargetOptions): Promise<ExplainDocument> {
  const { seconds = DEFAULTS.explain.seconds, hint, maxSize } = options;
  const target = await findTarget(operation, options);
  const { problem, solver } = target;
  const searching = {
    ...options,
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

export type { TargetOptions };
