import { basename, dirname } from 'node:path';
import { FileError, ReefError } from '@reef/core/errors';
import type { Entry } from '@reef/core/list-files';
import { isFile, isFolder, isInside, realPath } from '@reef/core/paths';
import type { Problem } from '../problem.ts';
import type { Workspace } from '../workspace.ts';
import { hubProblemAt, readBaekjoonHub } from './baekjoon-hub.ts';
import { readTaskFile, taskFilesOf } from './companion.ts';
import { contestRootOf } from './contest.ts';
import { ForeignFolder } from './foreign-folder.ts';
import { packageFormatOf } from './packages.ts';
import { isTestcaseAc, readTestcaseAc, testcaseRootOf } from './testcase-ac.ts';

const MAX_DEPTH = 8;

export interface Found {
  path: string;
  read(): Promise<Problem> | Problem;
}

/** The problems at or below a path, in any other tool's format. `foreign` are those of sites that Reef cannot judge. */
export function discover(
  word: string,
  workspace: Workspace,
): { source: ForeignFolder; found: Found[]; foreign: string[] } {
  const path = workspace.context.resolve(word);
  if (isFile(path)) {
    const folder = dirname(path);
    const source = new ForeignFolder(basename(folder) === '.cph' ? dirname(folder) : folder);
    return { source, found: [{ path, read: () => readTaskFile(source, path, workspace) }], foreign: [] };
  }
  if (!isFolder(path)) throw new ReefError(`Cannot import ${word}: no such file or folder.`);
  const source = foreignFolderAround(path);
  const foreign: string[] = [];
  const visit = (folder: string, above: string[]): Found[] => {
    const entries = source.entries(folder);
    const has = (wanted: string) => entries.some(({ name }) => name === wanted);
    const fileNames = entries.flatMap(({ name, isFolder }) => (isFolder ? [] : name));
    const found = (read: Found['read']) => [{ path: folder, read }];
    const hub = hubProblemAt(folder);
    if (hub && hub.origin.site !== 'goorm') return found(() => readBaekjoonHub(source, folder, workspace, hub));
    if (hub) {
      foreign.push(folder);
      return [];
    }
    const format = packageFormatOf(entries.map(({ name }) => name));
    if (format) return found(() => format.read(source, folder, workspace));
    if (isTestcaseAc(folder, fileNames, true) && !has('testcase'))
      return found(() => readTestcaseAc(source, folder, workspace));
    // In a testcase.ac checkout, the other folders hold the site's own code, and a link is a problem of its own.
    const below = has('testcase') && has('third_party') ? entries.filter(({ name }) => name === 'testcase') : entries;
    // Library Checker's own tests are no problems.
    const isOwnTests = ({ name }: Entry) => name === 'test' && has('generate.py') && has('common');
    const here = [...above, realPath(folder)];
    const mayEnter = ({ path, isFolder, isLink }: Entry) =>
      isFolder && above.length < MAX_DEPTH && (!isLink || (testcaseRootOf(folder) && !here.includes(realPath(path))));
    return [
      ...taskFilesOf(source, folder).map((file) => ({ path: file, read: () => readTaskFile(source, file, workspace) })),
      ...below.filter((entry) => mayEnter(entry) && !isOwnTests(entry)).flatMap((entry) => visit(entry.path, here)),
    ];
  };
  const found = visit(path, []);
  if (found.length > 0) return { source, found, foreign };
  throw new FileError(
    path,
    (name) =>
      `${name} holds nothing that Reef can import: a testcase.ac folder, a Kattis or Polygon package, a Library Checker problem, a BaekjoonHub archive, or a Competitive Companion or cph file.`,
  );
}

/** Links may lead anywhere in the folder or, if it is part of a testcase.ac collection or of a contest, anywhere in that. */
export function foreignFolderAround(folder: string): ForeignFolder {
  const root = testcaseRootOf(folder) ?? contestRootOf(folder);
  return new ForeignFolder(root !== undefined && isInside(realPath(root), realPath(folder)) ? root : folder);
}
