import { ReefError } from '@reef/core/errors';
import { realPath } from '@reef/core/paths';
import { checkWritable, writeAtomically } from '@reef/core/write-file';
import { loadOneProblem } from '@reef/problem/locate';
import type { TestDocument } from '@reef/results/test-document';
import { bundleSolver } from '../authoring/bundle.ts';
import { oneSolver } from '../judge/naming.ts';
import { Session } from '../judge/session.ts';
import type { Operation } from '../operation.ts';
import type { CallOptions } from '../options.ts';

export interface BundleOptions extends CallOptions {
  problem?: string;
  solver?: string;
  /** The file to write, if the bundle passes. */
  out?: string;
}

export interface Bundle {
  code: string;
  /** How the bundle did on the stored cases. */
  judged: TestDocument;
  /** How judging it differs from judging its source. */
  note?: string;
}

/** Turns a solver into one file for an online judge, and judges that file. */
export async function bundle(operation: Operation, options: BundleOptions): Promise<Bundle> {
  const problem = await loadOneProblem(operation.workspaces, options.problem);
  if (options.solver === undefined && !problem.looseFile)
    throw new ReefError('Name a solver with --solver, or give its file in place of the problem.');
  const solver = options.solver === undefined ? problem.solvers[0] : oneSolver(problem, options.solver);
  const out = options.out === undefined ? undefined : operation.context.resolve(options.out);
  if (out !== undefined) checkWritable(out);
  if (out !== undefined && realPath(out) === realPath(solver.path))
    throw new ReefError(`--out ${options.out} would overwrite the solver itself.`);
  const { code, asJudged, judged } = await bundleSolver(
    await Session.open(operation, problem.workspace),
    problem,
    solver,
  );
  if (judged.ok && out !== undefined) writeAtomically(out, code);
  return { code, judged, note: asJudged?.note };
}
