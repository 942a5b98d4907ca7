import { join } from 'node:path';
import { ReefError } from '@reef/core/errors';
import { isInside } from '@reef/core/paths';
import { CASE_FOLDERS } from '@reef/problem/cases';
import type { ExportDocument } from '@reef/results/export-document';
import { KattisPackage } from '../export/kattis-package.ts';
import { PackageDraft } from '../export/package-draft.ts';
import { loadProblemToJudge } from '../judge/measured-time-limit.ts';
import { Session } from '../judge/session.ts';
import type { Operation } from '../operation.ts';
import type { CallOptions } from '../options.ts';

export interface ExportOptions extends CallOptions {
  problem?: string;
  /** A folder, or a file that ends in .zip. Nothing may be there yet. */
  out: string;
}

/** Writes a problem as a package for a judge. */
export async function exportProblem(operation: Operation, options: ExportOptions): Promise<ExportDocument> {
  const { context } = operation;
  const problem = await loadProblemToJudge(operation, options);
  const out = context.resolve(options.out);
  if (CASE_FOLDERS.some((name) => isInside(join(problem.folder, name), out)))
    throw new ReefError(
      `${options.out} lies among the cases of ${problem.id}, which would then count twice. Choose another --out.`,
    );
  const draft = new PackageDraft(out);
  try {
    const contents = await new KattisPackage(await Session.open(operation, problem.workspace), problem, draft).write();
    await operation.checkpoint();
    await draft.finish();
    return { version: 1, ok: true, problem: problem.id, out: context.show(out), ...contents };
  } finally {
    draft.close();
  }
}
