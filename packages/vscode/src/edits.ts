import { realPath, statIfPresent } from '@reef/core/paths';
import { isHeader, isSourceLike } from '@reef/languages/source-file';
import * as vscode from 'vscode';

/** Cases and settings. Other files, such as a built program, change without any effect on a verdict. */
const DATA_FILE = /\.(in|out|ans|a|txt|json|ya?ml|toml|xml|prob)$/i;

export interface Change {
  /** The file's real path. */
  path: string;
  /** As `Date.now` gives it. */
  at: number;
}

/** Tells which files change, since a verdict or a mark is only true of the text that was run. */
export class Edits implements vscode.Disposable {
  private readonly edited = new vscode.EventEmitter<string>();
  /** The user has typed in the file with this real path. */
  readonly onDidEdit = this.edited.event;
  private readonly changed = new vscode.EventEmitter<Change>();
  /** A file has changed, in an editor or on the disk. The news of a save can come after the run that it led to. */
  readonly onDidChange = this.changed.event;
  private readonly listener = vscode.workspace.onDidChangeTextDocument((change) => this.noteEdit(change));
  private readonly lastChangeOf = new Map<string, number>();

  changesSince(time: number): Change[] {
    return [...this.lastChangeOf].flatMap(([path, at]) => (at > time ? { path, at } : []));
  }

  noteChangeOnDisk(path: string): void {
    if (isSourceLike(path) || isHeader(path) || DATA_FILE.test(path))
      this.note({ path, at: Math.floor(statIfPresent(path)?.mtimeMs ?? Date.now()) });
  }

  dispose(): void {
    this.listener.dispose();
  }

  private noteEdit({ document: { uri }, contentChanges }: vscode.TextDocumentChangeEvent): void {
    if (uri.scheme !== 'file' || contentChanges.length === 0) return;
    const path = realPath(uri.fsPath);
    this.note({ path, at: Date.now() });
    this.edited.fire(path);
  }

  private note(change: Change): void {
    this.lastChangeOf.set(change.path, Math.max(change.at, this.lastChangeOf.get(change.path) ?? 0));
    this.changed.fire(change);
  }
}
