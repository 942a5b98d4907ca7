import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ReefError } from '../../core/errors.ts';
import { formatJson } from '../../core/json-file.ts';
import { writeAtomically } from '../../core/write-file.ts';
import { Session } from '../../judge/session.ts';
import { findStoredCases } from '../../problem/cases.ts';
import { loadProblem } from '../../problem/problem.ts';
import type { RootedWorkspace } from '../../problem/workspace.ts';
import { takenName } from '../new-problem.ts';
import { createFolder, isSafeId, manifestFor, updateLockfile } from '../problem-package.ts';
import { starterSolver } from '../templates.ts';
import { importCases } from './import-cases.ts';
import type { Imported } from './imported.ts';
import { Ledger } from './ledger.ts';
import { Merge } from './merge.ts';

export interface ImportResult {
  id: string;
  isNew: boolean;
  added: { solvers: number; cases: number; files: number };
  hasCases: boolean;
  skipped: string[];
}

/** Turns imported problems into problem packages, one at a time. */
export class Importer {
  private readonly workspace: RootedWorkspace;
  private readonly starterLanguage: string;
  private session?: Promise<Session>;
  private needsInstall = false;

  /** A problem that comes with no solver gets a starter in `starterLanguage`. */
  constructor(workspace: RootedWorkspace, starterLanguage: string) {
    this.workspace = workspace;
    this.starterLanguage = starterLanguage;
    starterSolver(workspace, starterLanguage, { id: '' });
  }

  async add(imported: Imported): Promise<ImportResult> {
    const { root, languages } = this.workspace;
    if (!isSafeId(imported.id))
      throw new ReefError(`Its name makes no usable id (${JSON.stringify(imported.id)}). Give one with --id.`);
    const existing = takenName(root, imported.id);
    const id = existing ?? imported.id;
    const folder = join(root, 'problems', id);
    if (existing === undefined) {
      createFolder(join(root, 'problems'), id, [
        ['package.json', manifestFor(id)],
        ['problem.json', formatJson({ version: 1 })],
      ]);
      this.needsInstall = true;
    }
    const undo = () => existing === undefined && rmSync(folder, { recursive: true, force: true });
    process.once('exit', undo);
    try {
      for (const [name, content] of Object.entries(imported.headers ?? {})) {
        if (!existsSync(join(root, 'include', name))) writeAtomically(join(root, 'include', name), content());
      }
      const ledger = await Ledger.open(folder);
      const merge = new Merge(folder, ledger, this.withStarter(imported));
      await merge.run(languages);
      const cases = await importCases(() => this.openSession(), await loadProblem(folder), ledger, imported).finally(
        () => ledger.save(),
      );
      const hasCases = findStoredCases(folder).cases.length > 0;
      return {
        id,
        isNew: existing === undefined,
        added: { ...merge.added, cases },
        hasCases,
        skipped: [...new Set(imported.skipped)],
      };
    } catch (error) {
      undo();
      throw error;
    } finally {
      process.off('exit', undo);
    }
  }

  /** One install for all the packages made so far. */
  async finish(): Promise<void> {
    if (!this.needsInstall) return;
    this.needsInstall = false;
    await updateLockfile(this.workspace.root);
  }

  /** The starter is not named `reference`, which would make it the source of missing answers. */
  private withStarter(imported: Imported): Imported {
    if (imported.items.some(({ kind }) => kind === 'solver')) return imported;
    const { extension, content } = starterSolver(this.workspace, this.starterLanguage, {
      id: imported.id,
      ...imported.settings,
    });
    return {
      ...imported,
      items: [
        ...imported.items,
        { kind: 'solver', fileName: `mine${extension}`, content: () => Buffer.from(content), starter: true },
      ],
    };
  }

  private openSession(): Promise<Session> {
    this.session ??= Session.open(this.workspace);
    return this.session;
  }
}
