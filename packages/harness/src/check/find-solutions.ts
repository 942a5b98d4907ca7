import { basename, dirname, extname } from 'node:path';
import { ReefError } from '@reef/core/errors';
import { listFilesDeep } from '@reef/core/list-files';
import { isFile, isFolder, stemOf } from '@reef/core/paths';
import { languageOf } from '@reef/languages/languages';
import { isSourceLike } from '@reef/languages/source-file';
import { looseRoleOf } from '@reef/problem/formats/loose-names';
import type { Workspace } from '@reef/problem/workspace';

const NOT_A_SOLUTION =
  /^(generator|singlegen|validator|checker|interactor)(?![a-z])|\.(test|spec|d|config)\.[cm]?[jt]s$|^(input|bench)\.ts$/;

/** The source files at and below these paths, in order and each once. */
export function findSolutions(paths: readonly string[], { context, languages }: Workspace): string[] {
  const files = paths.flatMap((word) => {
    const path = context.resolve(word);
    if (isFile(path)) return [path];
    if (!isFolder(path)) throw new ReefError(`Cannot check ${word}: no such file or folder.`);
    return listFilesDeep(path).filter((file) => {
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
