import { ReefError } from '@reef/core/errors';
import * as vscode from 'vscode';

let savesForRuns = 0;

export function isSavingForARun(): boolean {
  return savesForRuns > 0;
}

/** The engine reads files from the disk, so a verdict on an unsaved one would be about other code. */
export async function saveEdits(): Promise<void> {
  savesForRuns++;
  await Promise.resolve(vscode.workspace.saveAll(false)).finally(() => savesForRuns--);
  const unsaved = vscode.workspace.textDocuments.find(({ isDirty, uri }) => isDirty && uri.scheme === 'file');
  if (unsaved)
    throw new ReefError(`${vscode.workspace.asRelativePath(unsaved.uri)} could not be saved, so nothing was run.`);
}
