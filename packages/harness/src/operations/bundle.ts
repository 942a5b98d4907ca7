import { isUtf8 } from 'node:buffer';
import { ReefError } from '@reef/core/errors';
import { checkWritable } from '@reef/core/write-file';
import { withOverrides } from '@reef/problem/overrides';
import type { Problem } from '@reef/problem/problem';
import type { FileSolver } from '@reef/problem/solvers';
import { type Bundle, bundleSolver } from '../authoring/bundle.ts';
import { checkUnused, isEarlierBundle, writeBundle } from '../authoring/bundle-output.ts';
import { loadProblemToJudge } from '../judge/measured-time-limit.ts';
import { oneSolver } from '../judge/naming.ts';
import { Session } from '../judge/session.ts';
import type { Operation } from '../operation.ts';
import type { CallOptions } from '../options.ts';

export interface BundleOptions extends CallOptions {
  problem?: string;
  /** Not needed where the problem has only one. */
  solver?: string;
  function?: string;
  /** The file to write, if the bundle passes. */
  out?: string;
  /** Whether to write a bundle that fails, too. */
  force?: boolean;
}

/** Turns a solver into one file for an online judge, and judges that file. */
export async function bundle(operation: Operation, options: BundleOptions): Promise<Bundle> {
  const { problem } = withOverrides(await loadProblemToJudge(operation, options), {
    function: options.function,
  });
  const solver = options.solver === undefined ? onlySolver(problem) : oneSolver(problem, options.solver);
  const out = options.out === undefined ? undefined : operation.context.resolve(options.out);
  if (out !== undefined) checkWritable(out);
  const session = await Session.open(operation, problem.workspace);
  if (out !== undefined) await checkUnused(session, problem, solver, out);
  const made = await bundleSolver(session, problem, solver, options.force);
  if (!isUtf8(Buffer.from(made.code)))
    made.judged.warnings.push({
      message:
        'The bundle is not UTF-8, because its source is not. Most judges expect UTF-8, so paste it from an editor.',
    });
  if (out !== undefined && (made.judged.ok || options.force)) await writeBundle(problem.workspace, out, made.code);
  return made;
}

function onlySolver({ id, solvers, workspace }: Problem): FileSolver {
  const own = solvers.length > 1 ? solvers.filter(({ path }) => !isEarlierBundle(workspace, path)) : solvers;
  if (own.length === 1) return own[0];
  const has = solvers.length === 0 ? 'no solver' : `the solvers ${solvers.map(({ name }) => name).join(', ')}`;
  throw new ReefError(`${id} has ${has}. Name a solver with --solver, or give its file in place of the problem.`);
}
