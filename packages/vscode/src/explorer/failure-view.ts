import * as vscode from 'vscode';
import type { Failure } from './failure.ts';

const SCHEME = 'reef-output';

/** Shows a failure in read-only editors: the input, and beside it a diff of the answer against the output. */
export class FailureView implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly provider = vscode.workspace.registerTextDocumentContentProvider(SCHEME, this);
  private readonly texts = new Map<string, string>();
  private shown = 0;

  async show(name: string, { message, input, diff }: Failure): Promise<void> {
    const earlier = vscode.window.tabGroups.all
      .flatMap(({ tabs }) => tabs)
      .filter(({ input: own }) => (Object(own).uri ?? Object(own).modified)?.scheme === SCHEME);
    await vscode.window.tabGroups.close(earlier, true);
    this.texts.clear();
    // The editor keeps the text of an address for a while, so each showing has addresses of its own.
    const query = String(++this.shown);
    const uriOf = (part: string, text: string) => {
      const uri = vscode.Uri.from({ scheme: SCHEME, path: `/${name.replaceAll('/', '-')} ${part}`, query });
      this.texts.set(uri.toString(), text);
      return uri;
    };
    if (input !== undefined)
      await vscode.window.showTextDocument(uriOf('input', input), { viewColumn: vscode.ViewColumn.Two });
    const beside = { viewColumn: input === undefined ? vscode.ViewColumn.Two : vscode.ViewColumn.Three };
    if (diff === undefined) await vscode.window.showTextDocument(uriOf('message', message), beside);
    else {
      const sides = [uriOf('expected', diff.expected), uriOf('actual', diff.actual)];
      await vscode.commands.executeCommand('vscode.diff', ...sides, `${name}: expected ↔ actual`, beside);
    }
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    return this.texts.get(uri.toString()) ?? 'Run the case again to see this text.';
  }

  dispose(): void {
    this.provider.dispose();
  }
}
