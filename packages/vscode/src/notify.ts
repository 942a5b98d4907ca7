import { AbortError, messageOf } from '@reef/core/errors';
import { progressText } from '@reef/report/progress-text';
import * as vscode from 'vscode';
import type { Listening } from './engine/client.ts';
import { plainText } from './plain-text.ts';
import { saveEdits } from './save-edits.ts';

const SHOW = {
  info: vscode.window.showInformationMessage,
  warning: vscode.window.showWarningMessage,
  error: vscode.window.showErrorMessage,
};

/** Shows a notification, with a button for each of `actions`. Nothing waits for the user's choice. */
export function notify(kind: keyof typeof SHOW, text: string, actions: Record<string, () => unknown> = {}): void {
  SHOW[kind](plainText(text), ...Object.keys(actions)).then((choice) =>
    choice ? reportingErrors(actions[choice]) : undefined,
  );
}

/** Runs what the user asked for. A cancellation needs no message. */
export async function reportingErrors(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof AbortError)) notify('error', messageOf(error));
  }
}

export function signalOf(token: vscode.CancellationToken): AbortSignal {
  const controller = new AbortController();
  if (token.isCancellationRequested) controller.abort();
  token.onCancellationRequested(() => controller.abort());
  return controller.signal;
}

/** Saves the edits, and shows a call's progress with a Cancel button. */
export async function withProgress<T>(title: string, call: (listening: Listening) => Promise<T>): Promise<T> {
  await saveEdits();
  const options = { location: vscode.ProgressLocation.Notification, title: plainText(title), cancellable: true };
  return vscode.window.withProgress(options, (progress, token) =>
    call({
      signal: signalOf(token),
      onEvent(event) {
        if (event.type === 'warning') notify('warning', event.message);
        if (event.type === 'progress') progress.report({ message: plainText(progressText(event.progress)) });
      },
    }),
  );
}
