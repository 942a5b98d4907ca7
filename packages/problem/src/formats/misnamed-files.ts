import { extname, join } from 'node:path';
import { listEntries } from '@reef/core/list-files';
import { shownPath, stemOf } from '@reef/core/paths';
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

/** A warning for each file that looks like a part of the problem, and is not among those that are `used`. */
export function misnamedFiles(folder: string, languages: Language[], used: string[]): string[] {
  /** Why a file that is meant as a program is none. */
  const reason = (path: string) => {
    if (/\.txt$/i.test(path) && languageOf(path.slice(0, -4), languages)) return 'its name ends in .txt';
    if (languageOf(path, languages) || NOT_SOURCE.test(extname(path))) return undefined;
    return `no language has the extension ${extname(path)}. Add one in reef.config.json`;
  };
  const entries = listEntries(folder).filter(({ path }) => !used.includes(path));
  const hasSolvers = entries.some(({ name }) => name === 'solvers');
  const inFolder = entries.flatMap(({ name, path, isFolder }) => {
    const [meant] = FIXED_NAMES.find(([known, like]) => like.test(name) && isFolder !== known.includes('.')) ?? [];
    if (meant !== undefined) return meant === name ? [] : `${shownPath(path)} is not used: Reef looks for ${meant}.`;
    const role = HELPER.exec(name)?.[1].toLowerCase();
    const misnamed = role && languageOf(path, languages) && stemOf(path) !== role;
    const cause = misnamed
      ? `Reef looks for ${role}${extname(path)}`
      : (role || (!hasSolvers && isSourceLike(path))) && reason(path);
    return cause && !isFolder ? `${shownPath(path)} is not used: ${cause}.` : [];
  });
  const below = (name: string, verb: string) =>
    listEntries(join(folder, name)).flatMap(({ path, isFolder }) => {
      if (isFolder) return `${shownPath(path)} is a folder, so nothing in it is ${verb}.`;
      return reason(path) ? `${shownPath(path)} is not ${verb}: ${reason(path)}.` : [];
    });
  return [...inFolder, ...below('solvers', 'judged'), ...below('generators', 'run')];
}
