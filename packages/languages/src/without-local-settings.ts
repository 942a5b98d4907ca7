import { join, resolve } from 'node:path';
import type { Context } from '@reef/core/context';
import { isFile } from '@reef/core/paths';
import type { BuildSettings } from './build-settings.ts';
import { INCLUDE_VARIABLES, withAbsolutePaths } from './c/flags.ts';
import type { Language } from './languages.ts';

const C_VARIABLES = [...INCLUDE_VARIABLES, 'LIBRARY_PATH'];
const PYTHON_VARIABLES = ['PYTHONPATH'];
/** Each takes its value in the same word or in the next. */
const NAMING_FLAG =
  /^(?:-[DUIL]|-i(?:nclude|macros|system|quote|dirafter)|--include|-Xpreprocessor|\/(?:[DI]|FI))(.*)$/s;
/** These change what a source means, or whether it compiles. The rest choose the standard or make the toolchain work. */
const DIALECT_FLAG = /^(?:-f(?!use-ld|ramework)|-m(?!32$|64$|acos|llvm)|-W(?!l,)|-pedantic|@)/;

/** The settings as an online judge has them, and the flags and variables of `language` that were left out for that. */
export function withoutLocalSettings<Settings extends BuildSettings>(
  settings: Settings,
  language: Language,
): { settings: Settings; leftOut: string[] } {
  const isC = language.kind === 'c' || language.kind === 'cpp';
  const { flags = [], compile } = language;
  const own = isC ? sortFlags(flags, language, settings) : { kept: [], local: flags };
  const command = isC && compile ? sortFlags(compile.slice(1), language, settings) : undefined;
  const plain = { ...language, flags: own.kept, compile: compile && command ? [compile[0], ...command.kept] : compile };
  const variables = isC ? C_VARIABLES : language.kind === 'python' ? PYTHON_VARIABLES : [];
  const { env } = settings.context;
  const cleanEnv = { ...env, ...Object.fromEntries(variables.map((name) => [name, undefined])) };
  // The same context in all else, so that closing the operation still ends whatever this one starts.
  const context: Context = Object.create(settings.context, { env: { value: cleanEnv } });
  return {
    settings: { ...settings, context, languages: settings.languages.map((one) => (one === language ? plain : one)) },
    leftOut: [...own.local, ...(command?.local ?? []), ...variables.filter((name) => env[name])],
  };
}

function sortFlags(words: string[], language: Language, settings: BuildSettings): { kept: string[]; local: string[] } {
  const { libraryFolders } = withAbsolutePaths(language, settings).paths;
  const isOwnLibrary = (name: string) =>
    libraryFolders.some((folder) =>
      ['a', 'so', 'dylib'].some((ending) => isFile(join(folder, `lib${name}.${ending}`))),
    );
  const isLocal = (word: string) =>
    NAMING_FLAG.test(word) ||
    DIALECT_FLAG.test(word) ||
    (word.startsWith('-l') && isOwnLibrary(word.slice(2))) ||
    (/\.(c|cc|cpp|cxx|o|a|so|dylib)$/.test(word) && isFile(resolve(settings.configFolder, word)));
  const [kept, local]: string[][] = [[], []];
  for (let at = 0; at < words.length; at++) {
    const flag = words.slice(at, at + (NAMING_FLAG.exec(words[at])?.[1] === '' ? 2 : 1));
    at += flag.length - 1;
    // A placeholder is Reef's own part of the command.
    if (isLocal(flag[0]) && !flag.some((word) => /\{\w+\}/.test(word))) local.push(flag.join(' '));
    else kept.push(...flag);
  }
  return { kept, local };
}
