import type { OutlinedCase, OutlinedProblem, OutlinedSolver } from '@reef/harness/operations/outline';
import { isSourceLike } from '@reef/languages/source-file';
import { isNamedAsHelper } from '@reef/problem/formats/loose-names';

/** A problem, with the folder that the engine works from for it. */
export interface KnownProblem extends OutlinedProblem {
  cwd: string;
}

/** What a command or an item of the Test Explorer stands for. */
export interface Target {
  problem: KnownProblem;
  solver?: OutlinedSolver;
  case?: OutlinedCase;
}

export type SolverTarget = Target & { solver: OutlinedSolver };
export type CaseTarget = SolverTarget & { case: OutlinedCase };

/** The options that name a solver to an operation. */
export function namesOf({ problem, solver }: SolverTarget): { problem: string; solver: string } {
  return { problem: problem.path, solver: solver.path };
}

/** Whether the problem is one source file with the cases that lie near it. */
export function isLoose({ path, folder }: OutlinedProblem): boolean {
  return path !== folder;
}

export function labelOf({ problem, solver }: SolverTarget): string {
  return isLoose(problem) ? problem.id : `${problem.id} ${solver.name}`;
}

/** The id of its item. The manifest's menus tell the kinds apart by the first word. */
export function idOf({ problem, solver, case: one }: Target): string {
  if (solver === undefined) return `problem:${problem.path}`;
  return one === undefined ? `solver:${solver.path}` : `case:${solver.path}\n${one.name}`;
}

/** Whether a file that no problem lists may still be a solver. */
export function maySolve(path: string): boolean {
  return isSourceLike(path) && !isNamedAsHelper(path);
}
