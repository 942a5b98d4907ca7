import { type FSWatcher, watch } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { listEntries } from '@reef/core/list-files';
import { isFolder, isInside } from '@reef/core/paths';
import { languageOf } from '@reef/languages/languages';
import { filesOfCase } from '@reef/problem/case-spec';
import { CONFIG_FILE } from '@reef/problem/workspace';
import type { PlannedRow } from './plan.ts';

/** Editors save in several steps. */
const SETTLE_MS = 30;

/** Collects the files that change in a growing set of folders, also while a run is in progress. */
export class ChangeWatcher {
  private readonly watchers = new Map<string, FSWatcher>();
  private readonly changed = new Set<string>();
  private timer?: NodeJS.Timeout;
  private wake?: () => void;

  add(folder: string): void {
    if (this.watchers.has(folder) || !isFolder(folder)) return;
    const watcher = watch(folder, (_event, name) => {
      // A folder that is replaced needs a new watcher.
      for (const gone of [folder, join(folder, name ?? '')]) if (gone !== folder || !isFolder(folder)) this.drop(gone);
      this.changed.add(join(folder, name ?? ''));
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.wake?.(), SETTLE_MS);
    });
    this.watchers.set(
      folder,
      watcher.on('error', () => this.drop(folder)),
    );
  }

  addTree(folder: string): void {
    this.add(folder);
    for (const entry of listEntries(folder)) {
      if (entry.isFolder && entry.isLink) this.add(entry.path);
      else if (entry.isFolder) this.addTree(entry.path);
    }
  }

  async nextChanges(): Promise<string[]> {
    if (this.changed.size === 0) {
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
    }
    const changes = [...this.changed];
    this.changed.clear();
    return changes;
  }

  private drop(folder: string): void {
    this.watchers.get(folder)?.close();
    this.watchers.delete(folder);
  }
}

/** What a row's verdicts were last worked out from. `watched` is absent if it did not build. */
export interface Basis {
  caseFiles: string;
  watched?: string[];
}

export function caseFilesOf({ cases }: PlannedRow): string[] {
  return cases.flatMap(filesOfCase);
}

/** Whether the changes could alter the row's verdicts. */
export function isAffected(row: PlannedRow, basis: Basis | undefined, changes: string[]): boolean {
  const caseFiles = caseFilesOf(row);
  if (basis === undefined || basis.caseFiles !== caseFiles.join('\0')) return true;
  const { folder, workspace, checker, interactor } = row.problem;
  const answering = row.cases.some(({ answer }) => answer?.kind === 'reference') ? row.problem.references : [];
  const own = [checker, interactor, ...answering].map((part) => part?.path);
  const isSettings = (path: string) => isInside(folder, path) && /(^problem\.json|\.yaml)$/.test(basename(path));
  return changes.some((path) => {
    if (basename(path) === CONFIG_FILE || isSettings(path) || own.includes(path) || caseFiles.includes(path))
      return true;
    if (basis.watched)
      return basis.watched.some((file) => isInside(path, file) || (isFolder(file) && isInside(file, path)));
    // Any source may be the one that mends a build. A log or a report of this very run is none.
    const isSource = languageOf(path, workspace.languages) !== undefined || /\.(h|hh|hpp|inc)$/.test(path);
    return isSource && (isInside(folder, path) || !isInside(dirname(folder), path));
  });
}
