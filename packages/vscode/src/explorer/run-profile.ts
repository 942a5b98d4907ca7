import { realPath } from '@reef/core/paths';
import * as vscode from 'vscode';
import { reportingErrors } from '../notify.ts';
import type { TestRunner } from './runner.ts';
import { affectedBy, select } from './selection.ts';
import type { TestTree } from './tree.ts';

/** Connects the Test Explorer's Run button, and its continuous run, which judges on every save. */
export function addRunProfile(controller: vscode.TestController, tree: TestTree, runner: TestRunner): void {
  const targetsOf = (items: readonly vscode.TestItem[] = []) => items.flatMap((item) => tree.targetOf(item) ?? []);
  const includedIn = ({ include }: vscode.TestRunRequest) => (include ? targetsOf(include) : tree.tops());
  const selectedBy = (request: vscode.TestRunRequest) => select(includedIn(request), targetsOf(request.exclude));
  const runOnce = (request: vscode.TestRunRequest) => {
    const unreadable = includedIn(request).flatMap(({ problem }) => (problem.error === undefined ? [] : problem));
    return runner.run(selectedBy(request), { request, unreadable });
  };
  const runOnSave = (path: string, watched: vscode.TestRunRequest) => {
    const affected = affectedBy(realPath(path), selectedBy(watched), tree.tops());
    // The editor merges the runs of one request, and an old failure would then outweigh a new pass.
    const items = affected.map((one) => tree.itemOf(one));
    const request = new vscode.TestRunRequest(items, watched.exclude, watched.profile, true);
    return affected.length > 0 && runner.run(affected, { request });
  };
  const handler = async (request: vscode.TestRunRequest, token: vscode.CancellationToken) => {
    if (!request.continuous) return reportingErrors(() => runOnce(request));
    const listener = vscode.workspace.onDidSaveTextDocument(({ uri }) =>
      reportingErrors(() => runOnSave(uri.fsPath, request)),
    );
    token.onCancellationRequested(() => listener.dispose());
  };
  controller.createRunProfile('Judge', vscode.TestRunProfileKind.Run, handler, true, undefined, true);
}
