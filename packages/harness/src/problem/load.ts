import { basename } from 'node:path';
import { listEntries } from '../core/list-files.ts';
import { foreignFolderAround } from './formats/discover.ts';
import { readKattis } from './formats/kattis.ts';
import { readReef } from './formats/reef.ts';
import { isTestcaseAc, readTestcaseAc } from './formats/testcase-ac.ts';
import type { Problem } from './problem.ts';
import type { Workspace } from './workspace.ts';
import { currentWorkspace, findWorkspaceRoot, openWorkspace } from './workspace.ts';

/** Reads the problem in a folder, where it lies, in whichever format it is. */
export async function loadProblem(
  folder: string,
  id = basename(folder).normalize(),
  workspace?: Workspace,
): Promise<Problem> {
  const root = findWorkspaceRoot(folder);
  const home = root === undefined ? (workspace ?? (await currentWorkspace())) : await openWorkspace(root);
  const format = foreignFormatOf(folder);
  if (format === undefined) return readReef(folder, id, home);
  const source = foreignFolderAround(folder);
  const problem = await (format === 'kattis' ? readKattis : readTestcaseAc)(source, folder, home);
  const ownId = id === basename(folder).normalize() ? problem.id : id;
  return { ...problem, id: ownId, skipped: [...problem.skipped, ...source.refusals] };
}

export function foreignFormatOf(folder: string): 'kattis' | 'testcase.ac' | undefined {
  const names = listEntries(folder).map(({ name }) => name);
  if (['problem.json', 'solvers', 'cases'].some((name) => names.includes(name))) return undefined;
  if (names.includes('problem.yaml')) return 'kattis';
  return isTestcaseAc(folder, names, false) ? 'testcase.ac' : undefined;
}
