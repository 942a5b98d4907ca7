// For the commands whose results are about lines of a source.
import { ReefError } from '@reef/core/errors';
import * as vscode from 'vscode';
import type { Edits } from '../edits.ts';
import type { Listening } from '../engine/client.ts';
import { withProgress } from '../notify.ts';
import { saveEdits } from '../save-edits.ts';
import { labelOf, type SolverTarget } from '../target.ts';

/** Makes a call with progress, and refuses its result if the solver's lines have moved in the meantime. */
export async function whileUnedited<T>(
  edits: Edits,
  target: SolverTarget,
  title: string,
  call: (listening: Listening) => Promise<T>,
): Promise<T> {
  // Saving can format the file, which is an edit too.
  await saveEdits();
  const savedAt = Date.now();
  const result = await withProgress(title, call);
  if (edits.changesSince(savedAt).some(({ path }) => path === target.solver.path))
    throw new ReefError(`${labelOf(target)} was edited while Reef worked on it. Run the command again.`);
  return result;
}

/** Puts the cursor on a line, in the editor that shows the file already if there is one. */
export async function showLine(uri: vscode.Uri, line: number): Promise<void> {
  const start = new vscode.Position(line - 1, 0);
  const { viewColumn = vscode.ViewColumn.One } =
    vscode.window.visibleTextEditors.find(({ document }) => document.uri.fsPath === uri.fsPath) ?? {};
  await vscode.window.showTextDocument(uri, { viewColumn, selection: new vscode.Range(start, start) });
}
