import { existsSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ReefError } from '@reef/core/errors';
import { formatJson } from '@reef/core/json-file';
import { readBytes } from '@reef/core/read-file';
import { writeAtomically } from '@reef/core/write-file';
import { SOURCE_LIMIT_MB } from '@reef/languages/program';
import { findStoredCases } from '@reef/problem/cases';
import { isSafeId } from '@reef/problem/names';
import type { Problem } from '@reef/problem/problem';
import type { RootedWorkspace } from '@reef/problem/workspace';
import type { ImportResult } from '@reef/results/import-document';
import { withTimeLimit } from '../../judge/measured-time-limit.ts';
import { Session } from '../../judge/session.ts';
import type { Operation } from '../../operation.ts';
import { takenName } from '../new-problem.ts';
import { createFolder, packageFiles, updateLockfile } from '../problem-package.ts';
import { starterSolver } from '../templates.ts';
import { importCases } from './import-cases.ts';
import { ImportRecord } from './import-record.ts';
import { Merge } from './merge.ts';
import { ProblemIds } from './problem-ids.ts';

/** Turns imported problems into problem packages, one at a time. */
export class Importer {
  private readonly operation: Operation;
  private readonly workspace: RootedWorkspace;
  private readonly starterLanguage: string;
  private session?: Promise<Session>;
  private readonly ids: ProblemIds;
  private needsInstall = false;

  /** A problem that comes with no solver gets a starter in `starterLanguage`. */
  constructor(operation: Operation, workspace: RootedWorkspace, starterLanguage: string) {
    this.operation = operation;
    this.workspace = workspace;
    this.starterLanguage = starterLanguage;
    this.ids = new ProblemIds(workspace.root);
    starterSolver(workspace, starterLanguage, { id: '' });
  }

  /** Copies a problem of any format. `givenId` says where to, in place of the problem's own origin. */
  async add(source: Problem, givenId?: string): Promise<ImportResult> {
    const problem = await withTimeLimit(this.operation, source);
    const { root, context } = this.workspace;
    const wanted = givenId ?? (await this.ids.idOf(problem));
    const existing = takenName(root, wanted);
    if (existing === undefined && !isSafeId(wanted))
      throw new ReefError(`Its name makes no usable id (${JSON.stringify(wanted)}). Give one with --id.`);
    const id = existing ?? wanted;
    const folder = join(root, 'problems', id);
    if (existing === undefined) {
      createFolder(join(root, 'problems'), id, [
        ...packageFiles(root, id),
        ['problem.json', formatJson({ version: 1 })],
      ]);
      this.needsInstall = true;
    }

    try {
      for (const path of problem.libraries) {
        const copy = join(root, 'include', basename(path));
        if (!existsSync(copy)) writeAtomically(copy, readBytes(path, SOURCE_LIMIT_MB));
      }
      const record = await ImportRecord.open(folder);
      const notes = {
        skipped: [...problem.skipped],
        warnings: problem.warnings.filter((warning) => !source.warnings.includes(warning)),
      };
      const merge = new Merge(folder, record, problem, notes);
      await merge.run();
      if (problem.solvers.length === 0)
        await merge.addStarter(starterSolver(this.workspace, this.starterLanguage, { id, ...problem.settings }));
      const copying = { problem, folder, record, notes, openSession: () => this.openSession() };
      const cases = await importCases(copying).finally(() => record.save());
      await this.ids.note(id);
      return {
        id,
        isNew: existing === undefined,
        added: { ...merge.added, cases },
        hasCases: problem.settings.plan !== undefined || findStoredCases(context, folder).cases.length > 0,
        skipped: [...new Set(notes.skipped)],
        warnings: notes.warnings,
      };
    } catch (error) {
      if (existing === undefined) rmSync(folder, { recursive: true, force: true });
      throw error;
    }
  }

  /** One install for all the packages made so far. */
  async finish(): Promise<void> {
    if (!this.needsInstall) return;
    this.needsInstall = false;
    await updateLockfile(this.workspace.context, this.workspace.root);
  }

  private openSession(): Promise<Session> {
    this.session ??= Session.open(this.operation, this.workspace);
    return this.session;
  }
}
