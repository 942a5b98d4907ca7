import { join } from 'node:path';
import { messageOf, ReefError } from '../core/errors.ts';
import { remembered } from '../core/memo.ts';
import { relativePath, shownPath } from '../core/paths.ts';
import type { BuildOptions } from '../language/adapter.ts';
import { Builder } from '../language/builder.ts';
import { commandProgram } from '../language/command.ts';
import { type Program, rethrowAsReefError } from '../language/program.ts';
import type { Problem } from '../problem/problem.ts';
import type { Solver } from '../problem/solvers.ts';
import { currentWorkspace, type Workspace } from '../problem/workspace.ts';
import { loadModule } from '../process/load-module.ts';
import { openRunner } from '../process/open-runner.ts';
import type { Runner } from '../process/run.ts';

/** What one command builds and runs programs with. */
export class Session {
  readonly runner: Runner;
  private readonly builders = new Map<Workspace, Builder>();

  static async open(workspace?: Workspace): Promise<Session> {
    return new Session(await openRunner((workspace ?? (await currentWorkspace())).sharedCache));
  }

  constructor(runner: Runner) {
    this.runner = runner;
  }

  builder(workspace: Workspace): Builder {
    return remembered(this.builders, workspace, () => new Builder(workspace));
  }

  build(
    { folder, workspace, settings, nodePaths }: Problem,
    path: string,
    options: BuildOptions = {},
  ): Promise<Program> {
    const includeFolders = [join(folder, 'src'), ...(workspace.root ? [join(workspace.root, 'include')] : [])];
    const standard = settings.standards?.[relativePath(folder, path)];
    return this.builder(workspace).build({ path, includeFolders, standard }, { nodePaths, ...options });
  }

  async buildSolver(problem: Problem, solver: Solver, options?: BuildOptions): Promise<Program> {
    return solver.kind === 'file' ? this.build(problem, solver.path, options) : commandProgram(solver.command);
  }

  /** For a file that is part of the problem, where a compile error means a broken problem. */
  buildPart(problem: Problem, path: string, options?: BuildOptions): Promise<Program> {
    return this.build(problem, path, options).catch(rethrowAsReefError(`${shownPath(path)} does not compile:`));
  }

  /** The default export of one of the problem's TypeScript files, loaded into this process. */
  async importDefault(problem: Problem, path: string): Promise<unknown> {
    const { modulePath } = await this.buildPart(problem, path, { role: 'helper' });
    try {
      return (await loadModule(modulePath as string)).default;
    } catch (error) {
      throw new ReefError(`${shownPath(path)} failed while loading: ${messageOf(error)}`);
    }
  }
}
