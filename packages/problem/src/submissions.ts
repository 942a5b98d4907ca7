import { ReefError } from '@reef/core/errors';
import { listEntries, listFilesDeep } from '@reef/core/list-files';
import { relativePath, stemOf } from '@reef/core/paths';
import { languageOf } from '@reef/languages/languages';
import { isSourceLike, type SourceFile } from '@reef/languages/source-file';
import { namesAmong } from './names.ts';
import type { Workspace } from './workspace.ts';

/**
 * The programs in a folder of submissions: each source file, and each folder with one source or one named "main".
 * Where a folder has no such file, each of its sources is judged, so that no submission is left out. One that Reef
 * cannot build is among them, and will be FAIL.
 */
export function submissionsIn({ context, languages }: Workspace, home: string): (SourceFile & { name: string })[] {
  const isSource = (path: string) => languageOf(path, languages) !== undefined || isSourceLike(path);
  const entries = listEntries(home);
  const files = entries.flatMap(({ path, isFolder }) => (!isFolder && isSource(path) ? path : []));
  const nameOf = namesAmong(files);
  const inFolders = entries.flatMap(({ name, path: folder, isFolder }) => {
    const all = isFolder ? listFilesDeep(folder) : [];
    const sources = all.some(isSource) ? all.filter(isSource) : all.slice(0, 1);
    const mains = sources.length === 1 ? sources : sources.filter((path) => /^(__)?main(__)?$/i.test(stemOf(path)));
    if (mains.length !== 1) return sources.map((path) => ({ path, name: relativePath(home, path) }));
    return [{ path: mains[0], name, parts: sources.filter((path) => path !== mains[0]) }];
  });
  const found = [...files.map((path) => ({ path, name: nameOf(path) })), ...inFolders];
  if (found.length === 0) throw new ReefError(`There are no source files in ${context.show(home)}.`);
  return found;
}
