import { ReefError } from '@reef/core/errors';
import type { StressDocument } from '@reef/results/stress-document';
import { loadProblemToJudge } from '../judge/measured-time-limit.ts';
import { noReference } from '../judge/reference.ts';
import type { Operation } from '../operation.ts';
import type { StressOptions } from '../options.ts';
import { runStress, stressTarget } from '../stress/run-stress.ts';
import { canSearch } from '../stress/search-setup.ts';

/** Looks for the smallest input that breaks a solver, or for its slowest. */
export async function stress(operation: Operation, options: StressOptions): Promise<StressDocument> {
  const target = stressTarget(await loadProblemToJudge(operation, options), options);
  const { problem, solver, generators } = target;
  const { document, setup } = await runStress(operation, target, options, (built) => {
    if (!options.slowest && !built.probe.canJudgeNewInputs) {
      if (problem.references.length > 0)
        throw new ReefError(
          `${solver.name} is the reference, so it could only agree with itself. Name another with --reference.`,
        );
      if (!canSearch(built)) throw noReference(problem);
    }
    if (options.input === undefined && !problem.settings.noInput)
      for (const name of generators ?? [undefined]) built.inputs.chooseGenerator(name);
  });
  setup?.inputs.close();
  return document;
}
