import { extname, join } from 'node:path';
import { type Entry, listEntries } from '@reef/core/list-files';
import { stemOf } from '@reef/core/paths';
import type { Language } from '@reef/languages/languages';
import { languageOf } from '@reef/languages/languages';
import { isSourceLike } from '@reef/languages/source-file';
import { HELPER_ROLES } from '../settings.ts';

const FIXED_NAMES: [meant: string, lookalike: RegExp][] = [
  ['problem.json', /^problem\.(jsonc?|json5)(\.txt)?$/i],
  ['input.ts', /^input\.[cm]?[jt]s(\.txt)?$/i],
  ['bench.ts', /^bench\.[cm]?[jt]s(\.txt)?$/i],
  ['solvers', /^(solvers?|solutions)$/i],
  ['generators', /^generators?$/i],
  ['cases', /^(case|samples?|testcase|test[-_ ]cases)$/i],
];
const HELPER = new RegExp(`^(${HELPER_ROLES.join('|')})\\.`, 'i');
const NOT_SOURCE = /^(|\.(h|hh|hpp|inc|md|txt|json|ya?ml|in|out|ans|o|exe|class|pyc|log))$/i;

/** A file or folder that looks like a part of the problem, and is none. */
export interface MisnamedFile {
  path: string;
  /** What would have happened to it under the right name. */
  use: 'used' | 'judged' | 'run';
  cause: { kind: 'other-name'; name: string } | { kind: 'ends-in-txt' } | { kind: 'no-language' } | { kind: 'folder' };
}

/** The files that look like parts of the problem, and are not among those that are `used`. */
export function misnamedFiles(folder: string, languages: Language[], used: string[]): MisnamedFile[] {
  const whyNoProgram = (path: string): MisnamedFile['cause'] | undefined => {
    if (/\.txt$/i.test(path) && languageOf(path.slice(0, -4), languages)) return { kind: 'ends-in-txt' };
    return languageOf(path, languages) || NOT_SOURCE.test(extname(path)) ? undefined : { kind: 'no-language' };
  };
  const usedPaths = new Set(used);
  const entries = listEntries(folder).filter(({ path }) => !usedPaths.has(path));
  const hasSolvers = entries.some(({ name }) => name === 'solvers');
  const whyNotUsed = ({ name, path, isFolder }: Entry): MisnamedFile['cause'] | undefined => {
    const [meant] = FIXED_NAMES.find(([known, like]) => like.test(name) && isFolder !== known.includes('.')) ?? [];
    if (meant !== undefined) return meant === name ? undefined : { kind: 'other-name', name: meant };
    if (isFolder) return undefined;
    const role = HELPER.exec(name)?.[1].toLowerCase();
    if (role && languageOf(path, languages) && stemOf(path) !== role)
      return { kind: 'other-name', name: role + extname(path) };
    return role || (!hasSolvers && isSourceLike(path)) ? whyNoProgram(path) : undefined;
  };
  const whyNotRun = ({ path, isFolder }: Entry) => (isFolder ? ({ kind: 'folder' } as const) : whyNoProgram(path));
  const among = (own: Entry[], use: MisnamedFile['use'], why: typeof whyNotUsed) =>
    own.flatMap((entry) => {
      const cause = why(entry);
      return cause ? { path: entry.path, use, cause } : [];
    });
  return [
    ...among(entries, 'used', whyNotUsed),
    ...among(listEntries(join(folder, 'solvers')), 'judged', whyNotRun),
    ...among(listEntries(join(folder, 'generators')), 'run', whyNotRun),
  ];
}

export function misnamedFileText({ path, use, cause }: MisnamedFile, name: string): string {
  switch (cause.kind) {
    case 'other-name':
      return `${name} is not ${use}: Reef looks for ${cause.name}.`;
    case 'ends-in-txt':
      return `${name} is not ${use}: its name ends in .txt.`;
    case 'no-language':
      return `${name} is not ${use}: no language has the extension ${extname(path)}. Add one in reef.config.json.`;
    case 'folder':
      return `${name} is a folder, so nothing in it is ${use}.`;
  }
}
