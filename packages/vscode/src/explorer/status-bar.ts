import * as vscode from 'vscode';

/** The last verdict, in the status bar. */
export class StatusBar implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem('reef.verdict', vscode.StatusBarAlignment.Left);

  constructor() {
    this.item.name = 'Reef verdict';
  }

  /** A click shows a failure of `failedSolver`, or else the Test Explorer. */
  show(text: string, failedSolver?: vscode.TestItem): void {
    this.item.text = text;
    this.item.command = failedSolver
      ? { command: 'reef.showFailure', title: 'Show a failure', arguments: [failedSolver] }
      : 'workbench.view.testing.focus';
    this.item.show();
  }

  /** The last failure can still be opened, since the user may be fixing it. */
  showOutdated(): void {
    this.item.text = '$(history) Changed since the last run';
  }

  hide(): void {
    this.item.hide();
  }

  dispose(): void {
    this.item.dispose();
  }
}
