// Which programs are other people's, and whose settings apply to them.

import { dirname, join } from 'node:path';
import { readSettings } from '@reef/core/json-file';
import { ancestors, isFile, isInside, realPath } from '@reef/core/paths';
import type { SourceFile } from '@reef/languages/source-file';
import * as z from 'zod/mini';
import { contestRootOf } from './formats/contest.ts';
import { libraryCheckerRootOf } from './formats/library-checker.ts';
import { testcaseRootOf } from './formats/testcase-ac.ts';
import type { ForeignPrograms, Problem } from './problem.ts';
import { findWorkspaceRoot, type Workspace, type Workspaces } from './workspace.ts';

export const IMPORT_RECORD = 'imported.json';

/** imported.json, version 1. `foreign` has the programs that an import has copied, from the problem's folder. */
export const importRecord = z.object({
  version: z.literal(1),
  seen: z.array(z.string()),
  foreign: z.optional(z.array(z.string())),
});

export async function importedPrograms(folder: string): Promise<ForeignPrograms | undefined> {
  const path = join(folder, IMPORT_RECORD);
  const { foreign = [] } = isFile(path) ? await readSettings(path, importRecord) : {};
  return foreign.length > 0 ? { root: folder, paths: foreign.map((route) => join(folder, route)) } : undefined;
}

/** A link counts as foreign if either it or its target is. */
export function isForeign({ foreign }: Problem, { path, copyOf = path }: SourceFile): boolean {
  return (
    foreign?.paths.some((place) => isInside(place, copyOf) || isInside(realPath(place), realPath(copyOf))) ?? false
  );
}

/** A package's programs lie up to this many folders below it, as in submissions/accepted/name/. */
const PACKAGE_DEPTH = 3;

/**
 * The collection or the package that a folder lies in, if it lies in one. That is not decided by the reader that takes
 * it, since a package could add the files of Reef's own layout. The problems of the user's workspace are their own.
 */
export function foreignRootOf(folder: string, users: Pick<Workspace, 'root' | 'collections'>): string | undefined {
  const holds = (place: string) => isInside(place, folder) || isInside(realPath(place), realPath(folder));
  if (users.root !== undefined && holds(join(users.root, 'problems'))) return undefined;
  const inPackage = ancestors(folder)
    .slice(0, 1 + PACKAGE_DEPTH)
    .find((above) => {
      const has = (name: string) => isFile(join(above, name));
      return (
        has('problem.yaml') || has('problem.xml') || (has('info.toml') && libraryCheckerRootOf(above) !== undefined)
      );
    });
  const inCheckout = isFile(join(folder, 'metadata.yaml')) ? testcaseRootOf(folder) : undefined;
  return users.collections.find(holds) ?? inPackage ?? inCheckout;
}

/** The workspace of the user's folder. A config that came with the foreign `folder` is not the user's, even there. */
export function usersWorkspace(workspaces: Workspaces, folder: string): Promise<Workspace> {
  const root = findWorkspaceRoot(workspaces.context.cwd);
  const testcases = testcaseRootOf(folder);
  const theirs =
    testcases === undefined ? (libraryCheckerRootOf(folder) ?? contestRootOf(folder) ?? folder) : dirname(testcases);
  return workspaces.open(root !== undefined && isInside(realPath(theirs), realPath(root)) ? undefined : root);
}
