import { isAbsolute } from 'node:path';
import { ReefError } from '@reef/core/errors';
import * as vscode from 'vscode';

/** The engine reads files from the disk, so a verdict on an unsaved one would be about other code. */
export async function saveEdits(): Promise<void> {
  await vscode.workspace.saveAll(false);
  // A new answer has its path already, but the editor counts it as untitled until it is saved.
  for (const document of vscode.workspace.textDocuments)
    if (document.isUntitled && document.isDirty && isAbsolute(document.uri.fsPath)) await document.save();
  const unsaved = vscode.workspace.textDocuments.find(({ isDirty, uri }) => isDirty && uri.scheme === 'file');
  if (unsaved)
    throw new ReefError(`${vscode.workspace.asRelativePath(unsaved.uri)} could not be saved, so nothing was run.`);
}
