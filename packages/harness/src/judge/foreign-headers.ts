import { listEntries } from '@reef/core/list-files';
import { stemOf } from '@reef/core/paths';
import { escapeRegExp } from '@reef/core/regexp';
import { readSource, type SourceFile } from '@reef/languages/source-file';
import { isForeign } from '@reef/problem/foreign-programs';
import type { Problem } from '@reef/problem/problem';

/**
 * The problem's include folders for one source. A collection could put its own <iostream> into its folder, and so run
 * inside the user's solver. So the user's source only gets such a folder if it names a file there, and is then confined.
 */
export async function includeFoldersFor(problem: Problem, source: SourceFile) {
  const { includeFolders } = problem;
  const theirs = isForeign(problem, source) ? [] : includeFolders.filter((path) => isForeign(problem, { path }));
  const names = theirs.flatMap((folder) => listEntries(folder).map(({ name }) => escapeRegExp(stemOf(name))));
  const naming = new RegExp(`\\b(include|import|from)\\b.*\\b(${names.join('|')})\\b`);
  const usesForeignCode = names.length > 0 && naming.test(await readSource(source.path));
  return { usesForeignCode, folders: includeFolders.filter((folder) => usesForeignCode || !theirs.includes(folder)) };
}
