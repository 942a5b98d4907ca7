import { isAbsolute, join, resolve } from 'node:path';
import type { Context } from '@reef/core/context';
import { isFile } from '@reef/core/paths';
import type { BuildSettings } from '../build-settings.ts';
import type { Language } from '../languages.ts';
import type { SearchPath } from './includes.ts';

const PATH_FLAG = /^(-I|-L|-isystem|-iquote|-idirafter|-include|-imacros)(.*)$/s;
export const INCLUDE_VARIABLES = ['CPATH', 'C_INCLUDE_PATH', 'CPLUS_INCLUDE_PATH'];

/** What a C or C++ command line and the environment name. */
export interface FlagPaths {
  search: SearchPath;
  libraryFolders: string[];
  /** Forced includes, objects and the places where libraries are looked for. */
  files: string[];
  forced: string[];
}

/** Compilers run in the build's folder, so relative paths in flags are made absolute from the config's. */
function absoluteFlags(words: string[], base: string): string[] {
  return words.map((word, at) => {
    const [, flag, path] = PATH_FLAG.exec(word) ?? [];
    const before = PATH_FLAG.exec(words[at - 1] ?? '');
    if (word.includes('{') || at === 0) return word;
    if (path) return flag + resolve(base, path);
    const isFolderArgument = before?.[2] === '' && !/^-i(nclude|macros)$/.test(before[1]);
    return isFolderArgument || (!word.startsWith('-') && isFile(resolve(base, word))) ? resolve(base, word) : word;
  });
}

/** `words` have been through `absoluteFlags`. */
function pathsIn(context: Context, words: string[]): FlagPaths {
  const after = (...flags: string[]) =>
    words.flatMap((word, at) => {
      const [, flag, path] = PATH_FLAG.exec(word) ?? [];
      return flags.includes(flag) ? [path || words[at + 1]].filter((value) => value && isAbsolute(value)) : [];
    });
  const inVariables = (...names: string[]) => names.flatMap((name) => context.foldersIn(name));
  const libraryFolders = [...after('-L'), ...inVariables('LIBRARY_PATH')];
  const libraries = words
    .flatMap((word) => /^-l(.+)/.exec(word)?.[1] ?? [])
    .flatMap((name) =>
      libraryFolders.flatMap((folder) => ['a', 'so', 'dylib'].map((ending) => join(folder, `lib${name}.${ending}`))),
    );
  return {
    search: {
      quoted: after('-iquote'),
      angled: [...after('-I'), ...after('-isystem'), ...inVariables(...INCLUDE_VARIABLES), ...after('-idirafter')],
    },
    libraryFolders,
    forced: after('-include', '-imacros'),
    files: [...words.slice(1).filter((word) => isAbsolute(word) && isFile(word)), ...libraries],
  };
}

/** The language with absolute paths in its flags and its command, and all that those name. */
export function withAbsolutePaths(
  language: Language,
  { context, configFolder: base }: BuildSettings,
): { language: Language; paths: FlagPaths } {
  const flags = absoluteFlags(['', ...(language.flags ?? [])], base).slice(1);
  const compile = absoluteFlags(language.compile ?? [], base);
  return { language: { ...language, flags, compile }, paths: pathsIn(context, [...compile, ...flags]) };
}
