import { basename, dirname } from 'node:path';
import { AbortError, ReefError } from '@reef/core/errors';
import { listFiles } from '@reef/core/list-files';
import * as vscode from 'vscode';
import { withProgress } from '../notify.ts';
import { plainText } from '../plain-text.ts';
import { isLoose, labelOf, maySolve, type SolverTarget } from '../target.ts';
import { chooseCase, pick } from './choose.ts';
import type { Parts } from './parts.ts';

export async function compare({ engine }: Parts, target: SolverTarget): Promise<void> {
  const { problem, solver } = target;
  const items = rivalsOf(target).map((path) => ({ label: plainText(basename(path)), path }));
  if (items.length === 0)
    throw new ReefError(`There is no other solver to compare ${labelOf(target)} with. Put one beside it.`);
  const placeHolder = `Which solvers should race ${labelOf(target)}?`;
  const rivals =
    items.length === 1 ? items : await vscode.window.showQuickPick(items, { placeHolder, canPickMany: true });
  if (!rivals?.length) throw new AbortError();
  const options = { problems: [problem.path], solvers: [solver.path, ...rivals.map(({ path }) => path)] };
  const html = await withProgress(`Comparing ${problem.id}`, (listening) =>
    engine.call('benchPage', problem.cwd, options, listening),
  );
  showPage(`Speed of ${problem.id}`, html);
}

export async function replay({ engine }: Parts, target: SolverTarget): Promise<void> {
  const { problem, solver, case: chosen } = await chooseCase(target, 'Which case do you want to replay?');
  const rival = await pick(
    [undefined, ...rivalsOf(target)],
    (path) => (path ? `Beside ${basename(path)}` : 'Alone'),
    'Replay it beside another solver?',
  );
  const options = { problem: problem.path, solvers: rival ? [rival, solver.path] : [solver.path], case: chosen.name };
  const html = await withProgress(`Recording ${labelOf(target)}`, (listening) =>
    engine.call('replayPage', problem.cwd, options, listening),
  );
  showPage(`Replay of ${chosen.name}`, html);
}

/** The problem's other solvers or, for a loose file, the other source files in its folder. */
function rivalsOf({ problem, solver }: SolverTarget): string[] {
  const paths = isLoose(problem)
    ? listFiles(dirname(solver.path)).filter(maySolve)
    : problem.solvers.map(({ path }) => path);
  return paths.filter((path) => path !== solver.path);
}

/** The page has its own policy, which allows no other script and no network. It may read no file either. */
function showPage(title: string, html: string): void {
  const options = { enableScripts: true, localResourceRoots: [], retainContextWhenHidden: true };
  vscode.window.createWebviewPanel('reef.page', title, vscode.ViewColumn.Active, options).webview.html = html;
}
