import { basename, dirname, extname, resolve } from 'node:path';
import { ReefError } from '@reef/core/errors';
import { listFilesDeep } from '@reef/core/list-files';
import { isFile, isFolder, stemOf } from '@reef/core/paths';
import type { Language } from '@reef/languages/languages';
import { languageOf } from '@reef/languages/languages';
import { isSourceLike } from '@reef/languages/source-file';
import { looseRoleOf } from '@reef/problem/formats/loose';

const NOT_A_SOLUTION =
  /^(generator|singlegen|validator|checker|interactor)|\.(test|spec|d|config)\.[cm]?[jt]s$|^(input|bench)\.ts$/;

/** The source files at and below these paths, in order and each once. */
export function findSolutions(paths: string[], languages: Language[]): string[] {
  const files = paths.flatMap((path) => {
    if (isFile(path)) return [resolve(path)];
    if (!isFolder(path)) throw new ReefError(`Cannot check ${path}: no such file or folder.`);
    return listFilesDeep(resolve(path)).filter((file) => {
      if (
        NOT_A_SOLUTION.test(basename(file)) ||
        looseRoleOf(file) === 'generator' ||
        basename(dirname(file)) === 'generators'
      )
        return false;
      // An archive keeps an answer in the language "Text" under its problem's title.
      const isText = extname(file) === '.txt' && basename(dirname(file)).endsWith(stemOf(file));
      return languageOf(file, languages) || isSourceLike(file) || isText;
    });
  });
  if (files.length === 0) throw new ReefError(`There are no source files in ${paths.join(', ')}.`);
  return [...new Set(files)];
}
