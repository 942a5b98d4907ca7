import { resolve } from 'node:path';
import { ReefError } from '@reef/core/errors';
import { isFile, statIfPresent } from '@reef/core/paths';
import { removeQuietly } from '@reef/core/scratch';
import * as vscode from 'vscode';
import { editorUri } from '../editor-uri.ts';
import { notify } from '../notify.ts';
import { plainText } from '../plain-text.ts';
import { type CaseTarget, labelOf, type SolverTarget } from '../target.ts';
import { chooseCase } from './choose.ts';
import type { Parts } from './parts.ts';

export async function runCases(parts: Parts, target: SolverTarget): Promise<void> {
  const { problem, solver } = target;
  const hasCases = problem.cases.length > 0 || (await parts.problems.refresh(problem)).cases.length > 0;
  if (hasCases) await parts.runner.run([{ problem, solver }]);
  else notify('info', `${problem.id} has no cases yet.`, { 'Add a case': () => addCase(parts, target) });
}

/** The new case is two empty files, so that pasting and saving work as in any other file. */
export async function addCase({ engine, problems }: Parts, target: SolverTarget): Promise<void> {
  const { cwd, path } = target.problem;
  const input = resolve(cwd, (await engine.call('addEmptyCase', cwd, { problem: path })).file);
  const problem = await problems.refresh(target.problem);
  const added = {
    ...target,
    problem,
    case: problem.cases.find(({ files }) => files?.input === input) ?? { name: input },
  };
  await openFiles(added);
  removeIfLeftEmpty(filesOf(added));
  notify('info', 'Paste the input into the .in file, and the answer into the .out file.');
}

export async function editCase(_: Parts, target: SolverTarget): Promise<void> {
  await openFiles(await chooseCase(target, 'Which case do you want to edit?'));
}

export async function deleteCase({ problems }: Parts, target: SolverTarget): Promise<void> {
  const chosen = await chooseCase(target, 'Which case do you want to delete?');
  const uris = Object.values(filesOf(chosen)).filter(isFile).map(editorUri);
  if (!chosen.problem.isWritable)
    throw new ReefError(`${chosen.problem.id} is in another tool's format, and Reef deletes nothing there.`);
  const detail = `This deletes ${uris.map((uri) => vscode.workspace.asRelativePath(uri)).join(' and ')}.`;
  if (
    !(await vscode.window.showWarningMessage(
      plainText(`Delete the case ${chosen.case.name}?`),
      { modal: true, detail },
      'Delete',
    ))
  )
    return;
  // As an edit, it closes the files' editors, and Undo in the Explorer brings them back.
  const edit = new vscode.WorkspaceEdit();
  for (const uri of uris) edit.deleteFile(uri);
  if (!(await vscode.workspace.applyEdit(edit)))
    throw new ReefError(`The case ${chosen.case.name} could not be deleted.`);
  await problems.refresh(chosen.problem);
}

export async function showFailure({ runner, failureView }: Parts, target: SolverTarget): Promise<void> {
  const failed = target.problem.cases.filter((one) => runner.failureOf({ ...target, case: one }));
  // A solver that does not compile fails every case in the same way.
  const choices = runner.failureOf({ ...target, case: failed[0] })?.verdict === 'CE' ? [failed[0]] : failed;
  const chosen = target.case || failed.length > 0 ? await chooseCase(target, 'Which failure?', choices) : undefined;
  const failure = chosen && runner.failureOf(chosen);
  if (failure) await failureView.show(chosen.case.name, failure);
  else notify('info', `${labelOf(target)} has not failed ${chosen?.case.name ?? 'any case'} in its last run.`);
}

async function openFiles(target: CaseTarget): Promise<void> {
  const { input, answer } = filesOf(target);
  const answerUri = isFile(answer) ? editorUri(answer) : editorUri(answer).with({ scheme: 'untitled' });
  await vscode.window.showTextDocument(editorUri(input), { viewColumn: vscode.ViewColumn.Two });
  await vscode.window.showTextDocument(answerUri, { viewColumn: vscode.ViewColumn.Three, preserveFocus: true });
}

/** A case that the user closes without filling it in would fail every solver. */
function removeIfLeftEmpty({ input, answer }: { input: string; answer: string }): void {
  const paths = [input, answer].map((path) => editorUri(path).fsPath);
  const listener = vscode.window.tabGroups.onDidChangeTabs(() => {
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    if (tabs.some((tab) => tab.input instanceof vscode.TabInputText && paths.includes(tab.input.uri.fsPath))) return;
    listener.dispose();
    if (paths.every((path) => statIfPresent(path)?.size === 0)) for (const path of paths) removeQuietly(path);
  });
}

function filesOf({ case: { name, files } }: CaseTarget): { input: string; answer: string } {
  if (files) return files;
  throw new ReefError(`The case ${name} has no files of its own, because a generator or another tool makes it.`);
}
