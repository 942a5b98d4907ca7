import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { readRecord } from '@reef/core/cache/file-state';
import type { Context } from '@reef/core/context';
import { causeOf, FileError, ReefError } from '@reef/core/errors';
import { formatJson } from '@reef/core/json-file';
import { isFile } from '@reef/core/paths';
import { removeQuietly } from '@reef/core/scratch';
import { writeAtomically } from '@reef/core/write-file';
import { JUDGE_SCRIPT } from '@reef/problem/settings';
import { installWorkspace } from './install.ts';

export type Files = Map<string, string | Uint8Array>;

const CASES_TEST = "import { describeProblem } from 'reef/vitest';\n\nawait describeProblem(import.meta.dirname);\n";

/** What makes a problem's folder a package: its manifest, and the file that gives vitest its cases. */
export function packageFiles(root: string, id: string): Files {
  const files: Files = new Map([['package.json', manifestFor(id)]]);
  return canImportReef(root) ? files.set('cases.test.ts', CASES_TEST) : files;
}

/** A workspace from an earlier release cannot, and its type check would fail on a file that tries. */
function canImportReef(root: string): boolean {
  const manifest = readRecord<{ name?: string; dependencies?: object; devDependencies?: object }>(
    join(root, 'package.json'),
  );
  return (
    manifest === undefined ||
    manifest.name === 'reef' ||
    'reef' in { ...manifest.dependencies, ...manifest.devDependencies }
  );
}

function manifestFor(id: string): string {
  const dependencies = { '@reef/grid-utils': 'workspace:*', '@reef/harness': 'workspace:*' };
  return formatJson({
    name: `@problems/${id.toLowerCase()}`,
    private: true,
    type: 'module',
    scripts: { judge: JUDGE_SCRIPT },
    dependencies,
  });
}

/** Makes a folder with these files in one step. It must not exist. */
export function createFolder(parent: string, name: string, files: Iterable<[string, string | Uint8Array]>): string {
  const folder = join(parent, name);
  let draft: string | undefined;
  try {
    mkdirSync(parent, { recursive: true });
    draft = mkdtempSync(join(parent, '.draft-'));
    for (const [path, content] of files) writeAtomically(join(draft, name, path), content);
    if (existsSync(folder)) throw new FileError(folder, (name) => `${name} already exists.`);
    renameSync(join(draft, name), folder);
    return folder;
  } catch (error) {
    throw error instanceof ReefError
      ? error
      : new FileError(folder, (name) => `Cannot make ${name}: ${causeOf(error)}.`);
  } finally {
    if (draft !== undefined) removeQuietly(draft);
  }
}

/** Tells pnpm of new packages. A workspace that has never been installed has no lockfile to update. */
export async function updateLockfile(context: Context, root: string): Promise<void> {
  if (isFile(join(root, 'pnpm-lock.yaml'))) await installWorkspace(context, root);
}

/** Updates the lockfile for one new package. If that fails or is interrupted, the package and the change are undone. */
export async function registerOrUndo(context: Context, root: string, folder: string): Promise<void> {
  const lockfile = join(root, 'pnpm-lock.yaml');
  const before = isFile(lockfile) ? readFileSync(lockfile) : undefined;
  try {
    await updateLockfile(context, root);
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    if (before && !before.equals(readFileSync(lockfile))) writeAtomically(lockfile, before);
    throw error;
  }
}
