import { readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { Cache } from '@reef/core/cache/cache';
import { hashOf } from '@reef/core/hash';
import { ancestors } from '@reef/core/paths';
import { writeScratchFile } from '@reef/core/scratch';
import { CompileError } from '@reef/languages/program';
import type { Problem } from '@reef/problem/problem';
import type { FileSolver } from '@reef/problem/solvers';
import type { BuiltSolver } from '../judge/built-solver.ts';
import type { Session } from '../judge/session.ts';
import type { LimitOptions } from '../options.ts';

/** A mutant that takes this many times as long as the original, and a moment more, is taken to hang. */
const HANG_FACTOR = 10;
const MOMENT_MS = 200;

/** Builds changed copies of a solver, away from the user's files and from their build cache. */
export class MutantBuilder {
  private readonly session: Session;
  private readonly problem: Problem;
  private readonly solver: FileSolver;
  private readonly limits: LimitOptions;

  constructor(session: Session, problem: Problem, solver: FileSolver, limits: LimitOptions = {}) {
    this.limits = limits;
    this.session = session;
    this.solver = solver;
    const nodePaths = ancestors(dirname(solver.path)).map((folder) => join(folder, 'node_modules'));
    this.problem = {
      ...problem,
      nodePaths,
      workspace: { ...problem.workspace, cache: new Cache(session.context.scratch.folder()) },
    };
  }

  get path(): string {
    return this.solver.path;
  }

  /** Nothing if it does not build. */
  async build(text: string): Promise<BuiltSolver | undefined> {
    const built = await this.buildOrSayWhy(text);
    return built instanceof CompileError ? undefined : built;
  }

  async buildOrSayWhy(text: string): Promise<BuiltSolver | CompileError> {
    return this.session
      .buildSolver(this.problem, this.copyWith(text), this.limits)
      .catch((error) => (error instanceof CompileError ? error : Promise.reject(error)));
  }

  /** The solver as a file of its own with this text, and the problem to build that in. */
  changed(text: string): { problem: Problem; solver: FileSolver } {
    return { problem: this.problem, solver: this.copyWith(text) };
  }

  private copyWith(text: string): FileSolver {
    const home = dirname(this.solver.path);
    const path = join(this.session.context.scratch.folder(), basename(this.solver.path));
    // The copy lies elsewhere, and must import what the original does.
    const located = text.replace(
      /(\bfrom\s*|\b(?:require|import)\s*\(\s*)(['"])(\.\.?\/[^'"]*)\2/g,
      (_, start, _quote, name) => start + JSON.stringify(resolve(home, name)),
    );
    writeScratchFile(path, located);
    return {
      ...this.solver,
      path,
      copyOf: this.solver.path,
      includeFolders: [home, ...(this.solver.includeFolders ?? [])],
    };
  }
}

/** The same for two builds of one program, as where a change is to code that is never used. */
export function fingerprintOf({ program }: BuiltSolver): string {
  return program.builtFile ? hashOf(readFileSync(program.builtFile)) : program.identity;
}

/** The solver with a limit that lets a hang cost little, where the original takes `originalMs`. */
export function withShortLimit({ program, limits }: BuiltSolver, originalMs: number): BuiltSolver {
  const timeMs = Math.min(limits.timeMs, HANG_FACTOR * originalMs + MOMENT_MS);
  return { program, limits: { ...limits, timeMs: Math.ceil(timeMs), outputMb: Math.min(limits.outputMb, 64) } };
}
