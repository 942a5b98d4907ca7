import { basename, dirname } from 'node:path';
import { isFolder, isInside } from '@reef/core/paths';
import { languageOf } from '@reef/languages/languages';
import { filesOfCase } from '@reef/problem/case-spec';
import { CONFIG_FILE } from '@reef/problem/workspace';
import type { MatrixRow } from '../judge/plan.ts';

/** What a row's verdicts were last worked out from. `watched` is absent if it did not build. */
export interface Basis {
  caseFiles: string;
  watched?: string[];
}

export function caseFilesOf({ cases }: MatrixRow): string[] {
  return cases.flatMap(filesOfCase);
}

/** Whether the changes could alter the row's verdicts. */
export function isAffected(row: MatrixRow, basis: Basis | undefined, changes: string[]): boolean {
  const caseFiles = caseFilesOf(row);
  if (basis === undefined || basis.caseFiles !== caseFiles.join('\0')) return true;
  const { folder, workspace, checker, interactor } = row.problem;
  const answering = row.cases.some(({ answer }) => answer?.kind === 'reference') ? row.problem.references : [];
  const own = [checker, interactor, ...answering].map((part) => part?.path);
  const isSettings = (path: string) => isInside(folder, path) && /(^problem\.(json|xml)|\.yaml)$/.test(basename(path));
  return changes.some((path) => {
    if (basename(path) === CONFIG_FILE || isSettings(path) || own.includes(path) || caseFiles.includes(path))
      return true;
    if (basis.watched)
      return basis.watched.some((file) => isInside(path, file) || (isFolder(file) && isInside(file, path)));
    // Any source may be the one that mends a build. A log or a report of this very run is none.
    const isSource = languageOf(path, workspace.languages) !== undefined || /\.(h|hh|hpp|inc)$/i.test(path);
    return isSource && (isInside(folder, path) || !isInside(dirname(folder), path));
  });
}
