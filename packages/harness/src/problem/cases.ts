import { basename, join } from 'node:path';
import { ReefError } from '../core/errors.ts';
import { listFiles, listFilesDeep } from '../core/list-files.ts';
import { groupBy } from '../core/memo.ts';
import { compareNaturally } from '../core/natural-order.ts';
import { relativePath, shownPath } from '../core/paths.ts';
import { readRange } from '../core/read-file.ts';

export const CASE_LIMIT_MB = 1024;
const CASE_FOLDERS = ['cases', 'test', 'tests', 'testcases', 'data'];

/** Lets a new problem be judged at once. It stops counting when there is any other case. */
export const STARTER = { name: 'starter-sum', input: '20 22\n', answer: '42\n' };

export interface Case {
  name: string;
  inputPath: string;
  answerPath?: string;
}

export interface FoundCases {
  cases: Case[];
  warnings: string[];
}

interface CaseFile {
  name: string;
  role: 'in' | 'out' | 'ans';
  path: string;
}

/** The cases of a problem folder, in every layout that it uses. A name carries its folder only where it would clash. */
export function findStoredCases(folder: string): FoundCases {
  const files: CaseFile[][] = [];
  const taken = new Set<string>();
  for (const place of [...CASE_FOLDERS, '.']) {
    const own = caseFiles(join(folder, place), place === '.' ? listFiles : listFilesDeep);
    files.push(own.map((file) => (taken.has(file.name) ? { ...file, name: `${place}/${file.name}` } : file)));
    for (const { name } of own) taken.add(name);
  }
  const found = pair(files.flat());
  return found.cases.length > 1 ? { ...found, cases: found.cases.filter((stored) => !isStarter(stored)) } : found;
}

/** Whether this is the example that `reef new` wrote, untouched. It belongs to no real problem. */
export function isStarter({ name, inputPath, answerPath }: Case): boolean {
  const holds = (path: string | undefined, text: string) =>
    path !== undefined && String(readRange(path, 0, 64)).replace('\r', '') === text;
  return name === STARTER.name && holds(inputPath, STARTER.input) && holds(answerPath, STARTER.answer);
}

/** The cases at any depth of a folder. */
export function findCasesIn(folder: string, list: (folder: string) => string[] = listFilesDeep): FoundCases {
  return pair(caseFiles(folder, list));
}

function caseFiles(folder: string, list: (folder: string) => string[]): CaseFile[] {
  return list(folder).flatMap((path): CaseFile[] => {
    const route = (
      path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : relativePath(folder, path)
    ).normalize();
    // Notepad adds .txt to whatever name it is given.
    const byExtension = /^(.+)\.(in|out|ans)(?:\.txt)?$/is.exec(route);
    if (byExtension) return [{ name: byExtension[1], role: byExtension[2].toLowerCase() as CaseFile['role'], path }];
    const byName = /^(.*\/)?(in|out)put[-_ ]?(\d*)\.txt$/is.exec(route);
    if (byName === null) return [];
    const [, parent = '', role, number] = byName;
    return [
      {
        name: number ? parent + number : parent.slice(0, -1) || 'input',
        role: role.toLowerCase() as CaseFile['role'],
        path,
      },
    ];
  });
}

function pair(files: CaseFile[]): FoundCases {
  const cases: Case[] = [];
  const warnings: string[] = [];
  for (const [name, group] of groupBy(files, (file) => file.name)) {
    const [inputPath, out, ans] = (['in', 'out', 'ans'] as const).map((role) => {
      const [first, second] = group.filter((file) => file.role === role).map(({ path }) => path);
      if (second)
        throw new ReefError(`${shownPath(first)} and ${shownPath(second)} both claim the case "${name}". Rename one.`);
      return first as string | undefined;
    });
    const answerPath = ans ?? out;
    if (ans && out) warnings.push(`${shownPath(out)} is ignored, because ${basename(ans)} is the answer.`);
    if (inputPath) cases.push({ name, inputPath, answerPath });
    else if (answerPath && basename(answerPath) !== 'a.out')
      warnings.push(`${shownPath(answerPath)} is an answer with no input.`);
  }
  return { cases: cases.sort((a, b) => compareNaturally(a.name, b.name)), warnings };
}
