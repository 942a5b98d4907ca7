import { join, relative } from 'node:path';
import { isInside, realPath } from '@reef/core/paths';
import * as vscode from 'vscode';

/** The engine follows links, and the editor does not. So a file in an open folder gets that folder's spelling back. */
export function editorUri(path: string): vscode.Uri {
  for (const { uri } of vscode.workspace.workspaceFolders ?? []) {
    const real = realPath(uri.fsPath);
    if (isInside(real, path)) return vscode.Uri.file(join(uri.fsPath, relative(real, path)));
  }
  return vscode.Uri.file(path);
}
