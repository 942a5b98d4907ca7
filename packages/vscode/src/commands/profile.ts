import { resolve } from 'node:path';
import { realPath } from '@reef/core/paths';
import { HOT_SHARE, LEAST_SHOWN, type LineShare, profileSummary, shareText } from '@reef/results/profile-document';
import * as vscode from 'vscode';
import { editorUri } from '../editor-uri.ts';
import type { Edits } from '../edits.ts';
import { notify } from '../notify.ts';
import { labelOf, namesOf, type SolverTarget } from '../target.ts';
import { showLine, whileUnedited } from './lines.ts';
import type { Parts } from './parts.ts';

/** Shows each line's share of the time at its end, until the file is edited. */
export class Profiler implements vscode.Disposable {
  private readonly style = vscode.window.createTextEditorDecorationType({ after: { margin: '0 0 0 2em' } });
  private readonly listeners: vscode.Disposable[];
  private lines: LineShare[] = [];

  constructor(edits: Edits) {
    this.listeners = [
      this.style,
      vscode.window.onDidChangeVisibleTextEditors(() => this.show(this.lines)),
      edits.onDidEdit((path) => {
        if (this.lines.some(({ file }) => realPath(file) === path)) this.show([]);
      }),
    ];
  }

  async profile({ engine, edits }: Parts, target: SolverTarget): Promise<void> {
    const { cwd } = target.problem;
    const document = await whileUnedited(edits, target, `Profiling ${labelOf(target)}`, (listening) =>
      engine.call('profile', cwd, { ...namesOf(target), case: target.case?.name }, listening),
    );
    const lines = document.lines.filter(({ share }) => share >= LEAST_SHOWN);
    this.show(lines.map((line) => ({ ...line, file: editorUri(resolve(cwd, line.file)).fsPath })));
    const [hottest] = this.lines;
    if (hottest) await showLine(vscode.Uri.file(hottest.file), hottest.line);

    notify(document.ok ? 'info' : 'warning', [profileSummary(document), ...document.notes].join(' '));
  }

  dispose(): void {
    for (const listener of this.listeners) listener.dispose();
  }

  private show(lines: LineShare[]): void {
    this.lines = lines;
    for (const editor of vscode.window.visibleTextEditors) {
      const { document } = editor;
      const own = lines.filter(({ file, line }) => file === document.uri.fsPath && line <= document.lineCount);
      editor.setDecorations(
        this.style,
        own.map((line) => decorationOf(line, document)),
      );
    }
  }
}

function decorationOf({ line, share, advice }: LineShare, document: vscode.TextDocument): vscode.DecorationOptions {
  const color = new vscode.ThemeColor(share >= HOT_SHARE ? 'editorWarning.foreground' : 'editorCodeLens.foreground');
  return {
    range: document.lineAt(line - 1).range,
    hoverMessage: advice && new vscode.MarkdownString().appendText(advice),
    renderOptions: {
      after: { color, contentText: `${shareText(share)} of the time${advice ? ' (point here for advice)' : ''}` },
    },
  };
}
