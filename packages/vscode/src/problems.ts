import { basename, dirname, join } from 'node:path';
import { messageOf, ReefError } from '@reef/core/errors';
import { isFile, isInside, realPath } from '@reef/core/paths';
import * as vscode from 'vscode';
import type { EngineClient } from './engine/client.ts';
import { isLoose, type KnownProblem, maySolve, type SolverTarget } from './target.ts';

/** Files often change several at once. */
const SETTLE_MS = 200;
const SETTINGS_FILE = /\.(json|ya?ml|toml|xml|prob)$/;
const NOT_A_PART = /[\\/](node_modules|\.git|\.reef|\.turbo)([\\/]|$)/;

/** The problems that the editor knows: those of its Reef workspaces, and each open source file that has cases. */
export class Problems implements vscode.Disposable {
  private readonly engine: EngineClient;
  private readonly log: vscode.LogOutputChannel;
  private readonly byPath = new Map<string, KnownProblem>();
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly fileChanged = new vscode.EventEmitter<string>();
  /** Gives the real path of a file that was made, written or deleted. */
  readonly onDidChangeFile = this.fileChanged.event;
  private readonly listeners: vscode.Disposable[];
  private readonly changedPaths = new Set<string>();
  private timer?: NodeJS.Timeout;
  private loading?: Promise<void>;

  constructor(engine: EngineClient, log: vscode.LogOutputChannel) {
    this.engine = engine;
    this.log = log;
    const watcher = vscode.workspace.createFileSystemWatcher('**');
    const note = ({ fsPath }: vscode.Uri) => this.noteChange(fsPath, true);
    this.listeners = [
      watcher,
      watcher.onDidCreate(note),
      watcher.onDidDelete(note),
      watcher.onDidChange(({ fsPath }) => this.noteChange(fsPath, SETTINGS_FILE.test(fsPath))),
      vscode.workspace.onDidChangeWorkspaceFolders(() => this.load()),
      vscode.window.onDidChangeVisibleTextEditors(() => this.loading?.then(() => this.loadVisibleFiles())),
    ];
  }

  get all(): KnownProblem[] {
    return [...this.byPath.values()];
  }

  /** Finds them all anew. */
  load(): Promise<void> {
    const start = () => this.findAll();
    this.loading = (this.loading ?? Promise.resolve()).then(start, start);
    return this.loading;
  }

  /** Reads one problem again, or for the first time. Rejects if the engine cannot tell which problem that is. */
  async refresh({ path, cwd }: Pick<KnownProblem, 'path' | 'cwd'>): Promise<KnownProblem> {
    const [problem] = await this.outline(cwd, [path]);
    this.keep([problem]);
    return problem;
  }

  /** The solver in a file, which is a problem of its own if it belongs to no other. */
  async solverIn(file: string): Promise<SolverTarget | undefined> {
    await this.loading;
    const path = realPath(file);
    const known = this.solverAt(path);
    if (known || !maySolve(path)) return known;
    const { error, solvers } = await this.refresh({ path, cwd: folderFor(file) });
    if (error !== undefined && solvers.length === 0) throw new ReefError(error);
    return this.solverAt(path);
  }

  dispose(): void {
    clearTimeout(this.timer);
    for (const listener of this.listeners) listener.dispose();
  }

  private solverAt(path: string): SolverTarget | undefined {
    return this.all.flatMap((problem) =>
      problem.solvers.flatMap((solver) => (solver.path === path ? { problem, solver } : [])),
    )[0];
  }

  private async findAll(): Promise<void> {
    const loose = this.all.filter((problem) => isLoose(problem) && isFile(problem.path));
    const found = await Promise.all([
      ...workspaceRoots().map((root) => this.tryOutline(root)),
      ...loose.map(({ cwd, path }) => this.tryOutline(cwd, [path])),
    ]);
    const kept = new Set(found.flat().map(({ path }) => path));
    for (const path of this.byPath.keys()) if (!kept.has(path)) this.byPath.delete(path);
    this.keep(found.flat());
    await this.loadVisibleFiles();
  }

  /** A file with no cases stays out, since most source files are no solvers. */
  private async loadVisibleFiles(): Promise<void> {
    for (const { document } of vscode.window.visibleTextEditors) {
      const path = realPath(document.uri.fsPath);
      const isKnown = this.all.some((problem) =>
        isLoose(problem) ? problem.path === path : isInside(problem.folder, path),
      );
      if (document.uri.scheme !== 'file' || isKnown || !maySolve(path)) continue;
      this.keep(
        (await this.tryOutline(folderFor(document.uri.fsPath), [path])).filter(({ cases }) => cases.length > 0),
      );
    }
  }

  private noteChange(file: string, changesOutline: boolean): void {
    if (NOT_A_PART.test(file)) return;
    const path = join(realPath(dirname(file)), basename(file));
    this.fileChanged.fire(path);
    if (!changesOutline) return;
    this.changedPaths.add(path);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.followChanges(), SETTLE_MS);
  }

  /** Only a new or a deleted problem, or a new config, needs everything to be read again. */
  private async followChanges(): Promise<void> {
    const paths = [...this.changedPaths];
    this.changedPaths.clear();
    await this.loading;
    const holds = ({ folder }: KnownProblem, path: string) => path !== folder && isInside(folder, path);
    const isOfNewProblem = (path: string) =>
      workspaceRoots().some((root) => isInside(join(realPath(root), 'problems'), path)) &&
      !this.all.some((problem) => holds(problem, path));
    if (paths.some((path) => this.byPath.has(path) || basename(path) === 'reef.config.json' || isOfNewProblem(path)))
      return this.load();
    const touched = this.all.filter((problem) => paths.some((path) => holds(problem, path)));
    this.keep((await Promise.all(touched.map(({ cwd, path }) => this.tryOutline(cwd, [path])))).flat());
    await this.loadVisibleFiles();
  }

  private async outline(cwd: string, problems?: string[]): Promise<KnownProblem[]> {
    return (await this.engine.call('outline', cwd, { problems })).map((problem) => ({
      ...problem,
      cwd: realPath(cwd),
    }));
  }

  /** The user has not asked for anything, so a failure only goes to the log. */
  private tryOutline(cwd: string, problems?: string[]): Promise<KnownProblem[]> {
    return this.outline(cwd, problems).catch((error) => {
      this.log.warn(messageOf(error));
      return [];
    });
  }

  private keep(problems: KnownProblem[]): void {
    for (const problem of problems) this.byPath.set(problem.path, problem);
    // A new solver of a problem may have been opened before the problem was read again.
    const owned = this.all.flatMap((problem) => (isLoose(problem) ? [] : problem.solvers));
    for (const { path } of owned) this.byPath.delete(path);
    this.changed.fire();
  }
}

/** The editor's folders that are a Reef workspace, or one problem. */
function workspaceRoots(): string[] {
  const folders = (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath);
  return folders.filter((folder) => ['reef.config.json', 'problem.json'].some((name) => isFile(join(folder, name))));
}

/** The editor's folder that holds the file or, if it lies in none, its own. */
export function folderFor(file: string): string {
  return vscode.workspace.getWorkspaceFolder(vscode.Uri.file(file))?.uri.fsPath ?? dirname(file);
}
