// The setters' formats, which judging in place and importing recognise alike.
import type { Problem } from '../problem.ts';
import type { Workspace } from '../workspace.ts';
import type { ForeignFolder } from './foreign-folder.ts';
import { readKattis } from './kattis.ts';
import { readLibraryChecker } from './library-checker.ts';
import { readPolygon } from './polygon.ts';
import { unreadFormatError, unreadFormatOf } from './unread-formats.ts';

export interface ForeignFormat {
  name: 'kattis' | 'polygon' | 'library checker' | 'testcase.ac' | 'unread';
  read(source: ForeignFolder, folder: string, workspace: Workspace): Promise<Problem>;
}

/** The format of a folder that has entries of these names, if it is a setter's package. */
export function packageFormatOf(names: string[]): ForeignFormat | undefined {
  const unread = unreadFormatOf(names);
  if (unread) return { name: 'unread', read: (_, folder) => Promise.reject(unreadFormatError(folder, unread)) };
  if (names.includes('problem.yaml')) return { name: 'kattis', read: readKattis };
  if (names.includes('problem.xml')) return { name: 'polygon', read: (_, ...place) => readPolygon(...place) };
  if (names.includes('info.toml') && (names.includes('gen') || names.includes('verifier.cpp')))
    return { name: 'library checker', read: (_, ...place) => readLibraryChecker(...place) };
  return undefined;
}
