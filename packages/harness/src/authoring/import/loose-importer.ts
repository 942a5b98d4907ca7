import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ReefError } from '@reef/core/errors';
import { hashOf } from '@reef/core/hash';
import { listEntries } from '@reef/core/list-files';
import { writeAtomically } from '@reef/core/write-file';
import { findStoredCases } from '@reef/problem/cases';
import { isPlainFolder } from '@reef/problem/formats/loose';
import { looseRoleOf, SourceNames } from '@reef/problem/formats/loose-names';
import { writeLooseSettings } from '@reef/problem/formats/loose-settings';
import type { Problem } from '@reef/problem/problem';
import type { Workspace } from '@reef/problem/workspace';
import type { ImportResult } from '@reef/results/import-document';
import { Session } from '../../judge/session.ts';
import type { Operation } from '../../operation.ts';
import { starterSolver } from '../templates.ts';
import { importCases } from './import-cases.ts';
import { ImportRecord } from './import-record.ts';

/** A file or a folder of one of these names would be taken for a part of every problem beside it. */
const PART_NAME =
  /^(cases|tests?|testcases|data|src|solvers|generators|problems|input|bench|checker|interactor|validator)$/i;

/**
 * Writes posted problems into the user's folder, as `ID.EXT` with its cases and limits below `ID/`. Only a source of that name
 * looks into that folder, so no neighbour takes them.
 */
export class LooseImporter {
  private readonly operation: Operation;
  private readonly workspace: Workspace;
  private readonly starterLanguage: string;

  constructor(operation: Operation, workspace: Workspace, starterLanguage: string) {
    this.operation = operation;
    this.workspace = workspace;
    this.starterLanguage = starterLanguage;
    starterSolver(workspace, starterLanguage, { id: '' });
    if (!isPlainFolder(workspace.context.cwd))
      throw new ReefError(
        'This folder is one problem, so it cannot take others. Listen in a plain folder, or in a workspace.',
      );
  }

  async add(problem: Problem): Promise<ImportResult> {
    const { context } = this.workspace;
    const originKey = hashOf('origin', JSON.stringify(problem.origin));
    const { stem, isNew } = await this.stemFor(problem, originKey);
    const folder = join(context.cwd, stem);
    const { extension, content } = starterSolver(this.workspace, this.starterLanguage, {
      id: stem,
      ...problem.settings,
    });
    const record = await ImportRecord.open(folder);
    await record.once(originKey, () => true);
    record.save();
    let solvers = 0;
    await record.once(hashOf('starter', extension), () => {
      if (existsSync(folder + extension)) return true;
      writeAtomically(folder + extension, content);
      solvers++;
      return true;
    });
    await record.once(hashOf('settings'), () => {
      writeLooseSettings(folder + extension, problem);
      return true;
    });
    const notes = { skipped: [...problem.skipped], warnings: [] };
    const openSession = () => Session.open(this.operation, this.workspace);
    const cases = await importCases({ problem, folder, record, notes, openSession }).finally(() => record.save());
    return {
      id: basename(folder + extension),
      isNew,
      added: { solvers, cases, files: 0 },
      hasCases: findStoredCases(context, folder).cases.length > 0,
      ...notes,
    };
  }

  /** Loose files need no install. */
  async finish(): Promise<void> {}

  /** The name that the problem has here already or, if it is new, one that none of the user's files is named for. */
  private async stemFor({ id }: Problem, originKey: string): Promise<{ stem: string; isNew: boolean }> {
    const entries = listEntries(this.workspace.context.cwd);
    const plain = id.replace(/[.-]+/g, '-');
    const wanted = PART_NAME.test(plain) || looseRoleOf(plain) ? `problem-${plain}-1` : plain;
    for (const { name, path, isFolder } of entries)
      if (isFolder && name.startsWith(wanted) && (await ImportRecord.open(path)).has(originKey))
        return { stem: name, isNew: false };
    const cases = findStoredCases(this.workspace.context, this.workspace.context.cwd).cases;
    for (let copy = 1; ; copy++) {
      const stem = copy === 1 ? wanted : `${wanted}-${copy}`;
      const names = new SourceNames([stem]);
      if ([...entries, ...cases].every(({ name }) => names.namedIn(name).length === 0)) return { stem, isNew: true };
    }
  }
}
