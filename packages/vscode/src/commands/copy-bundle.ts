import { counted } from '@reef/core/units';
import * as vscode from 'vscode';
import { editorUri } from '../editor-uri.ts';
import { notify, withProgress } from '../notify.ts';
import { labelOf, namesOf, type SolverTarget } from '../target.ts';
import type { Parts } from './parts.ts';

/** Copies the solver as one file. One that fails a case is only copied if the user insists. */
export async function copyBundle({ engine }: Parts, target: SolverTarget): Promise<void> {
  const { problem, solver } = target;
  const name = labelOf(target);
  const copy = async (code: string, standing: string) => {
    await vscode.env.clipboard.writeText(code);
    notify('info', `${name} is on the clipboard. ${standing}`);
  };
  if (!solver.canBundle)
    return copy(
      (await vscode.workspace.openTextDocument(editorUri(solver.path))).getText(),
      'Reef does not bundle this language, so it is the file as it is, and was not judged.',
    );
  const {
    code,
    judged,
    note = '',
  } = await withProgress(`Bundling ${name}`, (listening) =>
    engine.call('bundle', problem.cwd, namesOf(target), listening),
  );
  const failed = judged.results.find(({ verdict }) => verdict !== 'AC');
  if (judged.ok)
    return copy(
      code,
      judged.results.length > 0
        ? `It passes ${counted(judged.results.length, 'case')}.`
        : 'It has no cases to be judged on.',
    );
  const reason = failed?.detail?.message.split('\n')[0] ?? judged.errors[0]?.message;
  const cause =
    failed && failed.verdict !== 'FAIL'
      ? `it gets ${failed.verdict} on the case ${failed.case}.`
      : `it could not be judged. ${reason ?? ''}`;
  notify('warning', `${name} was not copied, because ${cause} ${note}`, {
    'Copy anyway': () => copy(code, 'It has not passed its cases.'),
  });
}
