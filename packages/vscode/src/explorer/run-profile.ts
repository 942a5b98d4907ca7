import { realPath } from '@reef/core/paths';
import * as vscode from 'vscode';
import { reportingErrors } from '../notify.ts';
import { isSavingForARun } from '../save-edits.ts';
import type { TestRunner } from './runner.ts';
import { affectedBy, select } from './selection.ts';
import type { TestTree } from './tree.ts';

/** Connects the Test Explorer's Run button, and its continuous run, which judges on every save. */
export function addRunProfile(controller: vscode.TestController, tree: TestTree, runner: TestRunner): void {
  const targetsOf = (items: readonly vscode.TestItem[] = []) => items.flatMap((item) => tree.targetOf(item) ?? []);
  const selectedBy = ({ include, exclude }: vscode.TestRunRequest) =>
    select(include ? targetsOf(include) : tree.tops(), targetsOf(exclude));
  const handler = async (request: vscode.TestRunRequest, token: vscode.CancellationToken) => {
    if (!request.continuous) return reportingErrors(() => runner.run(selectedBy(request), request));
    const listener = vscode.workspace.onDidSaveTextDocument(({ uri }) => {
      const affected = affectedBy(realPath(uri.fsPath), selectedBy(request), tree.tops());
      // A run that the user has asked for saves the edits itself, and must not be replaced because of that.
      if (affected.length > 0 && !isSavingForARun()) reportingErrors(() => runner.run(affected, request));
    });
    token.onCancellationRequested(() => listener.dispose());
  };
  controller.createRunProfile('Judge', vscode.TestRunProfileKind.Run, handler, true, undefined, true);
}
