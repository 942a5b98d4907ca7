import { realPath } from '@reef/core/paths';
import { namedComparison } from '@reef/problem/comparison';
import type { Problem } from '@reef/problem/problem';
import type { FileSolver, Solver } from '@reef/problem/solvers';
import { Inputs } from '../inputs/inputs.ts';
import { CaseJudge } from '../judge/case-judge.ts';
import { Reference } from '../judge/reference.ts';
import type { Session } from '../judge/session.ts';
import type { LimitOptions } from '../options.ts';
import { Probe } from './probe.ts';

/** Everything that sets one solver against a problem. */
export interface SearchSetup {
  session: Session;
  /** The solver itself is not among its references, unless that was asked for. */
  problem: Problem;
  probe: Probe;
  inputs: Inputs;
}

export interface SetupOptions extends LimitOptions {
  generators?: readonly string[];
  mayBeReference?: boolean;
  compare?: string;
  /** Set if Reef is to add a generator of its own, where it can. */
  learn?: Parameters<Inputs['learn']>[0];
}

/** Whether new inputs can show anything. With no reference, those that a validator accepts can still show a crash. */
export function canSearch({ probe, problem }: SearchSetup): boolean {
  return probe.canJudgeNewInputs || problem.validators.length > 0;
}

/** Builds the solver, the reference, the checker and the generators side by side. A `CompileError` is the solver's. */
export async function prepareSearch(
  session: Session,
  given: Problem,
  solver: Solver,
  options: SetupOptions = {},
): Promise<SearchSetup> {
  const isItself = (other: FileSolver) => solver.kind === 'file' && realPath(other.path) === realPath(solver.path);
  const problem = {
    ...given,
    references: given.references.filter((other) => options.mayBeReference || !isItself(other)),
  };
  const comparison = namedComparison(options.compare);
  const opening = Inputs.open(session, problem);
  const preparing = opening.then(async (inputs) => {
    await inputs.prepare([...(options.generators ?? inputs.generatorNames)]);
    if (options.learn) await inputs.learn(options.learn);
    return inputs;
  });
  const parts = [
    CaseJudge.prepare(session, problem, comparison),
    session.buildSolver(problem, solver, options),
    problem.references.length > 0 ? Reference.open(session, problem) : undefined,
    preparing,
  ] as const;
  if ((await Promise.allSettled(parts)).some(({ status }) => status === 'rejected'))
    (await opening.catch(() => undefined))?.close();
  const [judge, built, reference, inputs] = await Promise.all(parts);
  return { session, problem, inputs, probe: new Probe(session, judge, built, reference) };
}
