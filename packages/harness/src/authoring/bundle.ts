import { extname, join } from 'node:path';
import { writeScratchFile } from '@reef/core/scratch';
import type { Submission } from '@reef/languages/adapter';
import { rethrowAsReefError } from '@reef/languages/program';
import type { Problem } from '@reef/problem/problem';
import type { FileSolver } from '@reef/problem/solvers';
import type { TestDocument } from '@reef/results/test-document';
import { chooseCases } from '../judge/plan.ts';
import { runMatrix } from '../judge/run-matrix.ts';
import type { Session } from '../judge/session.ts';
/** A solver as one file, and how that did on the stored cases, away from all of the problem's folders. */
export async function bundleSolver(
  session: Session,
  problem: Problem,
  solver: FileSolver,
): Promise<Submission & { judged: TestDocument }> {
  const includeFolders = [...(solver.includeFolders ?? []), ...problem.includeFolders];
  const submission = await session.builder(problem.workspace).bundle({ ...solver, includeFolders });
  const { cases } = problem.looseFile ? problem.cases() : chooseCases(problem, {});
  const { code = submission.code, extension = extname(solver.path) } = submission.asJudged ?? {};
  const path = join(session.context.scratch.folder(), `bundle${extension}`);
  writeScratchFile(path, code);
  const { language, standard } = solver;
  const bundled: FileSolver = {
    kind: 'file',
    name: `${solver.name} (bundled)`,
    path,
    language,
    standard,
    mayStandIn: true,
    expectedRejections: [],
  };
  const home = { ...problem, includeFolders: [] };
  if (cases.length === 0)
    await session
      .buildProgram(home, bundled)
      .catch(rethrowAsReefError('The bundle was not written, because it does not compile:'));
  const rows = [{ problem, home, solver: bundled, cases, caseCount: cases.length, stored: true }];
  return { ...submission, judged: await runMatrix(session, { rows, errors: [], warnings: [] }) };
}
