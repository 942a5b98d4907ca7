import { resolve } from 'node:path';
import { groupBy } from '@reef/core/memo';
import { isFile } from '@reef/core/paths';
import type { Place } from '@reef/results/test-document';
import * as vscode from 'vscode';
import { editorUri } from './editor-uri.ts';
import type { Edits } from './edits.ts';
import type { SolverTarget } from './target.ts';

export interface Mark extends Place {
  isSuspect?: boolean;
  /** The whole line as it is, and as it would be right. */
  fix?: { before: string; after: string };
}

/** Marks lines as diagnostics, and offers their fixes. A file's marks go when it is edited, since its lines then move. */
export class Marks implements vscode.CodeActionProvider, vscode.Disposable {
  private readonly diagnostics = vscode.languages.createDiagnosticCollection('reef');
  private readonly listeners: vscode.Disposable[];
  private marks: (Mark & { uri: vscode.Uri; path: string; owner: string })[] = [];

  constructor(edits: Edits) {
    this.listeners = [
      this.diagnostics,
      vscode.languages.registerCodeActionsProvider({ scheme: 'file' }, this, {
        providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
      }),
      edits.onDidEdit((edited) => {
        for (const { uri, path } of this.marks) if (path === edited) this.diagnostics.delete(uri);
        this.marks = this.marks.filter(({ path }) => path !== edited);
      }),
    ];
  }

  /** Replaces the marks that the same command gave for this solver. */
  async set(command: 'test' | 'explain', { problem, solver }: SolverTarget, marks: Mark[]): Promise<void> {
    const owner = `${command} ${solver.path}`;
    const others = this.marks.filter((mark) => mark.owner !== owner);
    if (marks.length === 0 && others.length === this.marks.length) return;
    const own = marks.map((mark) => {
      const path = resolve(problem.cwd, mark.file);
      return { ...mark, owner, path, uri: editorUri(path) };
    });
    this.marks = [...others, ...own].filter(({ path }) => isFile(path));
    const byFile = [...groupBy(this.marks, ({ uri }) => uri.fsPath).values()];
    const documents = await Promise.all(byFile.map(([{ uri }]) => vscode.workspace.openTextDocument(uri)));
    this.diagnostics.clear();
    for (const [at, document] of documents.entries())
      this.diagnostics.set(
        document.uri,
        byFile[at].map((mark) => diagnosticOf(mark, document)),
      );
  }

  /** Only while the line is still the one that the fix was confirmed on. */
  provideCodeActions(document: vscode.TextDocument, range: vscode.Range): vscode.CodeAction[] {
    return this.marks.flatMap((mark) => {
      const { uri, line, fix } = mark;
      if (!fix || uri.fsPath !== document.uri.fsPath || line - 1 < range.start.line || line - 1 > range.end.line)
        return [];
      const current = document.lineAt(line - 1);
      if (current.text !== fix.before) return [];
      const action = new vscode.CodeAction(`Change the line to: ${fix.after.trim()}`, vscode.CodeActionKind.QuickFix);
      action.edit = new vscode.WorkspaceEdit();
      action.edit.replace(uri, current.range, fix.after);
      action.diagnostics = [diagnosticOf(mark, document)];
      return action;
    });
  }

  dispose(): void {
    for (const listener of this.listeners) listener.dispose();
  }
}

function diagnosticOf({ line, message, isSuspect }: Mark, document: vscode.TextDocument): vscode.Diagnostic {
  const { range, firstNonWhitespaceCharacterIndex: start } = document.lineAt(
    Math.min(Math.max(line, 1), document.lineCount) - 1,
  );
  const { Warning, Error: Failure } = vscode.DiagnosticSeverity;
  const diagnostic = new vscode.Diagnostic(
    range.with(range.start.translate(0, start)),
    message,
    isSuspect ? Warning : Failure,
  );
  diagnostic.source = 'Reef';
  return diagnostic;
}
