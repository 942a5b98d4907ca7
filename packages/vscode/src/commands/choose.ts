// What a command is about: the item or the file that it was called on, or else what the user picks.
import { AbortError, ReefError } from '@reef/core/errors';
import { realPath } from '@reef/core/paths';
import * as vscode from 'vscode';
import { plainText } from '../plain-text.ts';
import { type CaseTarget, labelOf, type SolverTarget } from '../target.ts';
import type { Parts } from './parts.ts';

/** From a case's file or from an output, a command means the solver that was judged last. */
export async function chooseSolver({ tree, problems, runner }: Parts, calledOn: unknown): Promise<SolverTarget> {
  const item = typeof Object(calledOn).id === 'string' ? tree.targetOf(calledOn as vscode.TestItem) : undefined;
  if (item?.solver) return item as SolverTarget;
  const uri = calledOn instanceof vscode.Uri ? calledOn : vscode.window.activeTextEditor?.document.uri;
  if (uri?.scheme === 'untitled') throw new ReefError('Save this file first, with a name such as a.cpp.');
  const path = uri?.scheme === 'file' ? realPath(uri.fsPath) : undefined;
  const own = uri?.scheme === 'file' ? await problems.solverIn(uri.fsPath) : undefined;
  if (own) return own;
  const owners = problems.all.filter(({ cases }) =>
    cases.some(({ files }) => files && [files.input, files.answer].includes(path as string)),
  );
  const candidates = owners.flatMap((problem) => problem.solvers.map((solver) => ({ problem, solver })));
  const lastPath = runner.lastSolver?.solver.path;
  if (candidates.length > 0)
    return candidates.find(({ solver }) => solver.path === lastPath) ?? pick(candidates, labelOf, 'Which solver?');
  const last = lastPath === undefined ? undefined : await problems.solverIn(lastPath);
  if (last) return last;
  throw new ReefError("Open a solver's file, such as a.cpp, and try again.");
}

export async function chooseCase(
  target: SolverTarget,
  question: string,
  cases = target.problem.cases,
): Promise<CaseTarget> {
  if (target.case)
    return { ...target, case: target.problem.cases.find(({ name }) => name === target.case?.name) ?? target.case };
  if (cases.length === 0) throw new ReefError(`${target.problem.id} has no cases. Run "Reef: Add a case".`);
  return { ...target, case: await pick(cases, ({ name }) => name, question) };
}

/** One choice needs no question. Escape is an `AbortError`. */
export async function pick<T>(choices: T[], nameOf: (choice: T) => string, placeHolder: string): Promise<T> {
  const items = choices.map((choice) => ({ label: plainText(nameOf(choice)), choice }));
  const picked = items.length === 1 ? items[0] : await vscode.window.showQuickPick(items, { placeHolder });
  if (picked === undefined) throw new AbortError();
  return picked.choice;
}

/** Whole paths. Cancel is an `AbortError`. */
export async function pickFiles({ problem }: SolverTarget, options: vscode.OpenDialogOptions): Promise<string[]> {
  const picked = await vscode.window.showOpenDialog({ defaultUri: vscode.Uri.file(problem.folder), ...options });
  if (picked === undefined) throw new AbortError();
  return picked.map(({ fsPath }) => fsPath);
}
