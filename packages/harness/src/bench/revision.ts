import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { FlagError, ReefError } from '@reef/core/errors';
import { listEntries } from '@reef/core/list-files';
import { remembered } from '@reef/core/memo';
import { isFile, isInside, realPath, relativePath, statIfPresent } from '@reef/core/paths';
import { foreignRootOf } from '@reef/problem/foreign-programs';
import { loadProblem } from '@reef/problem/load';
import { loadOneProblem } from '@reef/problem/locate';
import type { Problem } from '@reef/problem/problem';
import type { Workspaces } from '@reef/problem/workspace';
import { git, repositoryOf } from './git.ts';

/** A git revision, written out to a scratch folder. The working tree, the index and the list of worktrees stay as they are. */
export class Revision {
  readonly name: string;
  private readonly workspaces: Workspaces;
  private readonly checkouts = new Map<string, Promise<string>>();

  constructor(workspaces: Workspaces, name: string) {
    this.workspaces = workspaces;
    this.name = name;
  }

  /** Writes out the repository around the problem, once. */
  async writeOut({ folder }: Problem): Promise<{ top: string; checkout: string }> {
    const top = await repositoryOf(this.workspaces.context, folder, '--against');
    return { top, checkout: await remembered(this.checkouts, top, () => this.checkOut(top)) };
  }

  /** The problem as it was then, in that revision's workspace; nothing if it did not exist. */
  async problemThen(problem: Problem): Promise<Problem | undefined> {
    const { top, checkout } = await this.writeOut(problem);
    const then = (path: string) => join(checkout, relative(realPath(top), realPath(path)));
    const { looseFile } = problem;
    if (!statIfPresent(then(looseFile ?? problem.folder))) return undefined;
    const { root } = problem.workspace;
    if (root !== undefined) linkPackages(then(root));
    const nodePaths = [problem.folder, root ?? top].map((folder) => join(folder, 'node_modules'));
    // What is foreign today was so then.
    const collections = problem.foreign && foreignRootOf(problem.folder, problem.workspace) ? [checkout] : [];
    const past =
      looseFile && collections.length === 0
        ? await loadOneProblem(this.workspaces, then(looseFile))
        : await loadProblem(this.workspaces, then(problem.folder), problem.id, collections);
    const { function: called } = problem.settings;
    const workspace = { ...past.workspace, sandbox: problem.workspace.sandbox };
    return { ...past, id: problem.id, workspace, settings: { function: called, ...past.settings }, nodePaths };
  }

  /** Where a file that `problemThen` wrote out lies in the repository. Nothing for any other file. */
  async pathInRepository(file: string): Promise<string | undefined> {
    const checkout = (await Promise.all(this.checkouts.values()))
      .map(realPath)
      .find((folder) => isInside(folder, realPath(file)));
    return checkout && relativePath(checkout, realPath(file));
  }

  private async checkOut(top: string): Promise<string> {
    const commit = await git(this.workspaces.context, top, [
      'rev-parse',
      '--verify',
      '--quiet',
      '--end-of-options',
      `${this.name}^{commit}`,
    ]);
    if (commit === undefined) {
      throw new FlagError(
        `--against: "${this.name}" is not a commit in ${this.workspaces.context.show(top)}. In a shallow clone, fetch it first.`,
      );
    }
    const folder = this.workspaces.context.scratch.folder();
    const env = { GIT_INDEX_FILE: join(folder, 'index') };
    const checkout = join(folder, 'tree');
    const written = await git(this.workspaces.context, top, ['read-tree', commit], env);
    if (
      written === undefined ||
      (await git(this.workspaces.context, top, ['checkout-index', '--all', `--prefix=${checkout}/`], env)) === undefined
    ) {
      throw new ReefError(`git could not write out "${this.name}".`);
    }
    return checkout;
  }
}

/** Lets the old solvers import that revision's own workspace packages by name. */
function linkPackages(root: string): void {
  for (const { path } of listEntries(join(root, 'packages'))) {
    const manifest = join(path, 'package.json');
    const name =
      isFile(manifest) && /"name"\s*:\s*"((?:@[\w-]+\/)?\w[\w.-]*)"/.exec(readFileSync(manifest, 'utf8'))?.[1];
    if (!name || statIfPresent(join(root, 'node_modules', name))) continue;
    mkdirSync(dirname(join(root, 'node_modules', name)), { recursive: true });
    try {
      symlinkSync(path, join(root, 'node_modules', name), 'junction');
    } catch {
      cpSync(path, join(root, 'node_modules', name), { recursive: true });
    }
  }
}
