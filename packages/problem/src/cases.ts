import { basename, dirname, join } from 'node:path';
import type { Context } from '@reef/core/context';
import { ReefError, type ShowPath } from '@reef/core/errors';
import { listEntries, listFiles, listFilesDeep } from '@reef/core/list-files';
import { groupBy } from '@reef/core/memo';
import { compareNaturally } from '@reef/core/natural-order';
import { relativePath } from '@reef/core/paths';
import { readRange } from '@reef/core/read-file';
import type { Case, CaseSpec } from './case-spec.ts';

export const CASE_LIMIT_MB = 1024;
export const CASE_FOLDERS = ['cases', 'test', 'tests', 'testcases', 'data'];

const MAY_BE_A_CASE = /(^|\/)[^./]+$|\.(txt|dat|inp|input|output|answer|expected|sol|a|\d+)$/i;
const NOT_A_CASE = /^(readme|licen[cs]e|makefile|notes?|statement|problem|cmakelists|requirements)\b/i;

/** Lets a new problem be judged at once. It stops counting when there is any other case. */
export const STARTER = { name: 'starter-sum', input: '20 22\n', answer: '42\n' };

export interface FoundCases {
  cases: Case[];
  warnings: string[];
}

interface CaseFile {
  name: string;
  role: 'in' | 'out' | 'ans';
  path: string;
  /** Its name is also that of other things, so it only counts as half of a pair. */
  loose?: boolean;
}

/** The cases of a problem folder, in every layout that it uses. A name carries its folder only where it would clash. */
export function findStoredCases({ show }: Context, folder: string): FoundCases {
  const files: CaseFile[][] = [];
  const taken = new Set<string>();
  const strays: string[] = [];
  const present = listEntries(folder).flatMap(({ name, isFolder }) => (isFolder ? name : []));
  const places = CASE_FOLDERS.flatMap((known) => present.filter((name) => name.toLowerCase() === known));
  for (const place of [...places, '.']) {
    const own = caseFiles(join(folder, place), place === '.' ? listFiles : listFilesDeep, place === '.' ? [] : strays);
    files.push(own.map((file) => (taken.has(file.name) ? { ...file, name: `${place}/${file.name}` } : file)));
    for (const { name } of own) taken.add(name);
  }
  const found = pair(files.flat(), strays, show);
  return found.cases.length > 1 ? { ...found, cases: found.cases.filter((stored) => !isStarter(stored)) } : found;
}

/** Whether this is the example that `reef new` wrote, untouched. It belongs to no real problem. */
export function isStarter({ name, inputPath, answerPath }: Case): boolean {
  const holds = (path: string | undefined, text: string) =>
    path !== undefined &&
    String(readRange(path, 0, 64))
      .replaceAll('\r', '')
      .replace(/\n(?=.)/, ' ') === text;
  return name === STARTER.name && holds(inputPath, STARTER.input) && holds(answerPath, STARTER.answer);
}

/** The cases at any depth of a folder. */
export function findCasesIn(
  { show }: Context,
  folder: string,
  list: (folder: string) => string[] = listFilesDeep,
): FoundCases {
  const strays: string[] = [];
  return pair(caseFiles(folder, list, strays), strays, show);
}

/** Files that may have been meant as cases, and whose names are not understood, go to `strays`. */
function caseFiles(folder: string, list: (folder: string) => string[], strays: string[]): CaseFile[] {
  const routes = list(folder).map((path) => {
    const route = path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : relativePath(folder, path);
    return { path, route: route.normalize() };
  });
  const files = routes.flatMap(({ path, route }) => ({ path, route, ...(plainName(route) ?? looseName(route)) }));
  const roles = groupBy(files, ({ name }) => name);
  return files.flatMap(({ path, route, name, role, loose }) => {
    const isPaired = () => roles.get(name)?.some((other) => (other.role === 'in') !== (role === 'in'));
    if (name !== undefined && role !== undefined && (!loose || isPaired())) return { name, role, path };
    if (MAY_BE_A_CASE.test(route) && !NOT_A_CASE.test(basename(route))) strays.push(path);
    return [];
  });
}

function plainName(route: string): Omit<CaseFile, 'path'> | undefined {
  // Notepad adds .txt to whatever name it is given.
  const byExtension = /^(.+)\.(in|out|ans)(?:\.txt)?$/is.exec(route);
  if (byExtension) return { name: byExtension[1], role: roleOf(byExtension[2]) };
  const [, parent = '', role, number] = /^(.*\/)?(in|out)put[-_ ]?(\d*)\.txt$/is.exec(route) ?? [];
  return role ? { name: number ? parent + number : parent.slice(0, -1) || 'input', role: roleOf(role) } : undefined;
}

/** in4.txt, input_b.txt, sample_input.txt, b.in.1, and 03 with 03.a. */
function looseName(route: string): Omit<CaseFile, 'path'> | undefined {
  const [, parent = '', file] = /^(.*\/)?(.*?)(?:\.txt)?$/is.exec(route) as RegExpExecArray;
  if (!MAY_BE_A_CASE.test(route)) return undefined;
  const worded = /^(?:(.*?)[-_. ]|(.*\d))?(input|output|answer|expected|in|out|ans)(?:[-_. ](.*)|(\d.*))?$/is.exec(
    file,
  );
  if (worded) {
    const name = [worded[1] ?? worded[2], worded[4] ?? worded[5]].filter(Boolean).join('-');
    return { name: name ? parent + name : parent.slice(0, -1) || 'in', role: roleOf(worded[3]), loose: true };
  }
  const [, stem, ending] = /^([^.]+)(\.a)?$/is.exec(file) ?? [];
  return stem && file === basename(route)
    ? { name: parent + stem, role: ending ? 'ans' : 'in', loose: true }
    : undefined;
}

function roleOf(word: string): CaseFile['role'] {
  return /^in/i.test(word) ? 'in' : /^out/i.test(word) ? 'out' : 'ans';
}

function pair(files: CaseFile[], strays: string[], show: ShowPath): FoundCases {
  const cases: Case[] = [];
  const named = strays.slice(0, 5).map(show).join(', ') + (strays.length > 5 ? ` and ${strays.length - 5} more` : '');
  const warnings = strays.length > 0 ? [`Not used: ${named}. A case is a pair such as NAME.in and NAME.out.`] : [];
  for (const [name, group] of groupBy(files, (file) => file.name)) {
    const [inputPath, out, ans] = (['in', 'out', 'ans'] as const).map((role) => {
      const [first, second] = group.filter((file) => file.role === role).map(({ path }) => path);
      if (second) throw new ReefError(`${show(first)} and ${show(second)} both claim the case "${name}". Rename one.`);
      return first as string | undefined;
    });
    const answerPath = ans ?? out;
    if (ans && out) warnings.push(`${show(out)} is ignored, because ${basename(ans)} is the answer.`);
    if (inputPath) cases.push({ name, inputPath, answerPath });
    else if (answerPath && basename(answerPath) !== 'a.out')
      warnings.push(`${show(answerPath)} is an answer with no input.`);
  }
  return { cases: cases.sort((a, b) => compareNaturally(a.name, b.name)), warnings };
}

/** Whether it is the case that a new problem starts with, which is about another problem. */
export function isStarterSpec({ name, input, answer }: CaseSpec): boolean {
  return (
    input.kind === 'file' &&
    answer?.kind === 'file' &&
    isStarter({ name, inputPath: input.path, answerPath: answer.path })
  );
}

/** Whether its name says that it comes from the statement. */
export function isSampleCase({ name }: { name: string }): boolean {
  return /(?<!counter)(sample|example)/i.test(name);
}

/** Where the answer of a stored input belongs: 1.out for 1.in, and output1.txt for input1.txt. */
export function answerPathFor(inputPath: string): string {
  const name = basename(inputPath);
  const ending = /\.in(\.txt)?$/i;
  return join(dirname(inputPath), ending.test(name) ? name.replace(ending, '.out$1') : name.replace(/^in/i, 'out'));
}
