import { AbortError, messageOf } from '@reef/core/errors';
import { counted } from '@reef/core/units';
import type { ImportResult } from '@reef/results/import-document';
import * as vscode from 'vscode';
import { editorUri } from '../editor-uri.ts';
import { notify, reportingErrors } from '../notify.ts';
import { folderFor } from '../problems.ts';
import type { Parts } from './parts.ts';

/** Receives problems from Competitive Companion, and opens a source file for each. */
export class Receiver implements vscode.Disposable {
  private readonly parts: Parts;
  private readonly status = vscode.window.createStatusBarItem('reef.receiving', vscode.StatusBarAlignment.Left);
  private controller?: AbortController;

  constructor(parts: Parts) {
    this.parts = parts;
    this.status.name = 'Reef is receiving';
    this.status.command = 'reef.stopReceiving';
    this.status.tooltip = 'Reef receives problems from Competitive Companion. Click to stop.';
  }

  start(): void {
    const file = vscode.window.activeTextEditor?.document.uri;
    const cwd = file?.scheme === 'file' ? folderFor(file.fsPath) : vscode.workspace.workspaceFolders?.[0].uri.fsPath;
    if (this.controller) notify('info', 'Reef is receiving problems already.');
    else if (cwd === undefined) notify('error', 'Open a folder first. Reef puts the problems there.');
    else this.listen(cwd);
  }

  stop(): void {
    this.controller?.abort();
  }

  dispose(): void {
    this.status.dispose();
  }

  private async listen(cwd: string): Promise<void> {
    const settings = vscode.workspace.getConfiguration('reef');
    const options = { port: settings.get('port', 0), language: settings.get('language', '') };
    this.controller = new AbortController();
    try {
      await this.parts.engine.call('listen', cwd, options, {
        signal: this.controller.signal,
        onEvent: (event) => {
          if (event.type === 'warning') notify('warning', event.message);
          if (event.type === 'received') reportingErrors(() => this.open(cwd, event.problem));
          if (event.type !== 'listening') return;
          this.status.text = `$(radio-tower) Receiving on port ${event.port}`;
          this.status.show();
        },
      });
    } catch (error) {
      const openSettings = () => vscode.commands.executeCommand('workbench.action.openSettings', '@ext:reef.reef');
      if (!(error instanceof AbortError)) notify('error', messageOf(error), { 'Open the settings': openSettings });
    } finally {
      this.controller = undefined;
      this.status.hide();
    }
  }

  private async open(cwd: string, { id, added, skipped, warnings }: ImportResult): Promise<void> {
    const { solvers } = await this.parts.problems.refresh({ path: id, cwd });
    const own = solvers.find(({ name }) => name === 'mine') ?? solvers[0];
    if (own)
      await vscode.window.showTextDocument(editorUri(own.path), { preview: false, viewColumn: vscode.ViewColumn.One });
    const notes = [...warnings, ...skipped.map((note) => `Not carried over: ${note}.`)];
    notify(
      notes.length > 0 ? 'warning' : 'info',
      [`Received ${id}, with ${counted(added.cases, 'new case')}.`, ...notes].join(' '),
    );
  }
}
