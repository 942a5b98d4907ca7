import { extname, join } from 'node:path';
import { ReefError } from '@reef/core/errors';
import { writeScratchFile } from '@reef/core/scratch';
import { CompileError } from '@reef/languages/program';
import { withoutLocalSettings } from '@reef/languages/without-local-settings';
import type { Problem } from '@reef/problem/problem';
import type { FileSolver } from '@reef/problem/solvers';
import type { TestDocument } from '@reef/results/test-document';
import { chooseCases } from '../judge/plan.ts';
import type { Session } from '../judge/session.ts';
import { runMatrix } from '../matrix/run-matrix.ts';

export interface Bundle {
  code: string | Buffer;
  /** How the bundle did on the stored cases. */
  judged: TestDocument;
  /** How judging it differs from judging its source. */
  note?: string;
}

/**
 * A solver as one file, and how that did on the stored cases: alone in an empty folder, without the user's flags and
 * search paths. With `force`, neither a lack of cases nor a compile error is thrown.
 */
export async function bundleSolver(
  session: Session,
  problem: Problem,
  solver: FileSolver,
  force = false,
): Promise<Bundle> {
  const submission = await session.bundle(problem, solver);
  const { cases } = problem.looseFile || force ? problem.cases() : chooseCases(problem, {});
  const { code = submission.code, extension = extname(solver.path) } = submission.asJudged ?? {};
  const path = join(session.context.scratch.folder(), `bundle${extension}`);
  writeScratchFile(path, code);
  const language = await session.builder(problem.workspace).languageToUse(solver);
  const bundled: FileSolver = {
    kind: 'file',
    name: `${solver.name} (bundled)`,
    copyOf: solver.path,
    path,
    language: language.name,
    standard: solver.standard,
    expectedRejections: [],
  };
  const { settings: workspace, leftOut } = withoutLocalSettings(problem.workspace, language);
  const home = { ...problem, workspace, includeFolders: [], nodePaths: undefined };
  const notes = [
    submission.asJudged?.note,
    leftOut.length > 0 && `It is judged without your ${leftOut.join(', ')}, which an online judge does not have.`,
  ].filter(Boolean);
  const rows = [{ problem, home, solver: bundled, cases, caseCount: cases.length, stored: true }];
  const errors: TestDocument['errors'] = [];
  if (cases.length === 0)
    await session.buildProgram(home, bundled).catch((error) => {
      if (!(error instanceof CompileError)) throw error;
      if (force) errors.push({ message: `The bundle does not compile:\n${error.message}` });
      else
        throw new ReefError(
          ['The bundle was not written, because it does not compile:', error.message, ...notes].join('\n'),
        );
    });
  const judged = await runMatrix(session, { rows, errors, warnings: [] });
  return { code: submission.code, judged, note: notes.join(' ') || undefined };
}
