import { ignoreAbort, ReefError } from '@reef/core/errors';
import { folderToSaveIn, warningsOf } from '@reef/problem/problem';
import type { StrengthDocument } from '@reef/results/strength-document';
import { DEFAULTS } from '../defaults.ts';
import { loadProblemToJudge } from '../judge/measured-time-limit.ts';
import { oneSolver } from '../judge/naming.ts';
import { Session } from '../judge/session.ts';
import type { Operation } from '../operation.ts';
import type { StrengthOptions } from '../options.ts';
import { emptyStrengthDocument, Strength } from '../strength/strength.ts';

/** Finds the mistakes that a problem's stored cases would miss. */
export async function strength(operation: Operation, options: StrengthOptions): Promise<StrengthDocument> {
  const problem = await loadProblemToJudge(operation, options);
  const usual = problem.looseFile ? problem.solvers[0] : problem.references.at(0);
  const solver = options.solver === undefined ? usual : oneSolver(problem, options.solver);
  if (solver === undefined) throw new ReefError(`${problem.id} has no reference. Name a right solver with --solver.`);
  if (options.save) folderToSaveIn(problem);
  operation.warn(...new Set([...warningsOf(problem), ...problem.cases().warnings]));
  const settings = {
    save: options.save,
    seconds: options.seconds ?? DEFAULTS.strengthSeconds,
    signal: operation.signal,
  };
  const task = { kind: 'build', problem: problem.id, solver: solver.name } as const;
  operation.emit({ type: 'planned', tasks: [task] });
  operation.emit({ type: 'started', task });
  const opened = await Session.open(operation, problem.workspace)
    .then((session) => Strength.open(session, problem, solver, settings))
    .catch(ignoreAbort);
  if (opened === undefined) return { ...emptyStrengthDocument(problem, solver), interruptedIn: 'build' };
  operation.emit({ type: 'finished', task, built: true });
  return opened.run();
}
