import { realPath } from '@reef/core/paths';
import * as vscode from 'vscode';

/** Tells which files the user edits, since a verdict or a mark is only true of the text that was run. */
export class Edits implements vscode.Disposable {
  private readonly edited = new vscode.EventEmitter<string>();
  /** Gives the file's real path. */
  readonly onDidEdit = this.edited.event;
  private readonly listener = vscode.workspace.onDidChangeTextDocument((change) => this.note(change));
  private readonly lastEditOf = new Map<string, number>();
  private count = 0;

  /** Gives a way to ask, later, which files have been edited since this call. */
  watch(): () => string[] {
    const start = this.count;
    return () => [...this.lastEditOf].flatMap(([path, last]) => (last > start ? path : []));
  }

  dispose(): void {
    this.listener.dispose();
  }

  private note({ document: { uri }, contentChanges }: vscode.TextDocumentChangeEvent): void {
    if (uri.scheme !== 'file' || contentChanges.length === 0) return;
    const path = realPath(uri.fsPath);
    this.lastEditOf.set(path, ++this.count);
    this.edited.fire(path);
  }
}
