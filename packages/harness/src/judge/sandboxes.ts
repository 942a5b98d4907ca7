import { dirname, join } from 'node:path';
import { FlagError } from '@reef/core/errors';
import { isInside, realPath } from '@reef/core/paths';
import type { BuildOptions } from '@reef/languages/adapter';
import type { Sandbox } from '@reef/languages/sandbox/access';
import type { SourceFile } from '@reef/languages/source-file';
import { foreignRootOf, isForeign } from '@reef/problem/foreign-programs';
import type { Problem } from '@reef/problem/problem';
import type { Workspace } from '@reef/problem/workspace';
import type { SandboxMode } from '@reef/results/doctor-document';
import { findSandboxSupport, type SandboxSupport } from '@reef/runner/sandbox-support';
import type { Operation } from '../operation.ts';

/** Decides which of an operation's programs are confined, and what each may read. */
export class Sandboxes {
  private readonly operation: Operation;
  private support?: Promise<SandboxSupport>;
  private hasWarned = false;

  constructor(operation: Operation) {
    this.operation = operation;
  }

  /** Refuses "all" before any work, where it cannot be kept. */
  async requireSupport(workspace: Workspace): Promise<void> {
    if (workspace.sandbox === 'all') await this.supervisorFor(workspace, 'all');
  }

  /** Nothing if the program is not confined. A command has no source. */
  async sandboxFor(
    judged: Problem,
    source: SourceFile | undefined,
    role: BuildOptions['role'],
    usesForeignCode = false,
  ): Promise<Sandbox | undefined> {
    // A file of another package may be named on the command line.
    const root =
      source && !isForeign(judged, source)
        ? foreignRootOf(dirname(source.copyOf ?? source.path), judged.workspace)
        : undefined;
    const problem = root === undefined ? judged : { ...judged, foreign: { root, paths: [root] } };
    const mode = problem.workspace.sandbox;
    const isTheirs = source !== undefined && isForeign(problem, source);
    if (mode === 'none' || (mode === 'foreign' && !isTheirs && !usesForeignCode)) return undefined;
    const supervisor = await this.supervisorFor(problem.workspace, mode);
    if (supervisor === undefined) return undefined;
    const hidesAnswers = mode === 'all' && role === 'solver';
    return {
      supervisor,
      name: hidesAnswers ? 'no answers' : 'confined',
      ...pathsFor(problem, source, isTheirs, hidesAnswers),
    };
  }

  private async supervisorFor({ sharedCache }: Workspace, mode: SandboxMode): Promise<string | undefined> {
    this.support ??= findSandboxSupport(this.operation.context, sharedCache);
    const { supervisor, isWhole, detail } = await this.support;
    if (isWhole) return supervisor;
    if (mode === 'all') throw new FlagError(`This system cannot enforce --sandbox all. ${detail}`);
    if (!this.hasWarned) this.operation.warn(`${detail} To go on without this warning, pass --sandbox none.`);
    this.hasWarned = true;
    return supervisor;
  }
}

function pathsFor(problem: Problem, source: SourceFile | undefined, isTheirs: boolean, hidesAnswers: boolean) {
  const { folder, workspace, foreign, includeFolders, nodePaths = [] } = problem;
  const { root, context, cache, sharedCache } = workspace;
  const home = isTheirs && foreign ? foreign.root : folder;
  const workspaceFolders =
    root === undefined ? [] : ['include', 'packages', 'node_modules'].map((name) => join(root, name));
  // Another person's settings, or links, can name any folder.
  const mayName = (path: string) =>
    !(isTheirs || isForeign(problem, { path })) || isInside(realPath(foreign?.root ?? folder), realPath(path));
  const sourceFolders = source ? [dirname(source.copyOf ?? source.path), ...(source.includeFolders ?? [])] : [];
  const libraries = [...[...includeFolders, join(folder, 'node_modules')].filter(mayName), ...problem.libraries];
  return {
    trees: [...workspaceFolders, ...libraries, ...nodePaths, ...(hidesAnswers ? [] : [home])],
    sourceFolders: [...sourceFolders.filter(mayName), ...(isTheirs ? [] : [folder, root ?? []].flat())],
    hidden: [
      context.homeFolder,
      context.scratch.root,
      cache.folder,
      sharedCache.folder,
      ...(hidesAnswers ? [folder] : []),
    ],
  };
}
