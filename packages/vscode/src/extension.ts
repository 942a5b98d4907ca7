// The editor starts this only in a workspace that the user trusts, as the manifest asks.
import * as vscode from 'vscode';
import { addCase, deleteCase, editCase, runCases, showFailure } from './commands/cases.ts';
import { chooseSolver } from './commands/choose.ts';
import { copyBundle } from './commands/copy-bundle.ts';
import { explain } from './commands/explain.ts';
import { findCounterexample } from './commands/find-counterexample.ts';
import { compare, replay } from './commands/pages.ts';
import type { Parts } from './commands/parts.ts';
import { Profiler } from './commands/profile.ts';
import { Receiver } from './commands/receive.ts';
import { chooseReference } from './commands/reference.ts';
import { Edits } from './edits.ts';
import { EngineClient } from './engine/client.ts';
import { FailureView } from './explorer/failure-view.ts';
import { addRunProfile } from './explorer/run-profile.ts';
import { TestRunner } from './explorer/runner.ts';
import { TestTree } from './explorer/tree.ts';
import { Marks } from './marks.ts';
import { reportingErrors } from './notify.ts';
import { Problems } from './problems.ts';
import type { SolverTarget } from './target.ts';

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel('Reef', { log: true });
  const engine = new EngineClient(context.asAbsolutePath('dist/editor-engine.js'), (text) => log.error(text));
  const controller = vscode.tests.createTestController('reef', 'Reef');
  const problems = new Problems(engine, log);
  const tree = new TestTree(controller, problems);
  const edits = new Edits();
  const marks = new Marks(edits);
  const runner = new TestRunner({ controller, tree, engine, marks, edits });
  const parts = { engine, problems, tree, runner, marks, edits, failureView: new FailureView() };
  const [profiler, receiver] = [new Profiler(edits), new Receiver(parts)];
  problems.onDidChangeFile((path) => edits.noteChangeOnDisk(path));
  addRunProfile(controller, tree, runner);

  const ofSolvers: Record<string, (parts: Parts, target: SolverTarget) => Promise<void>> = {
    test: runCases,
    addCase,
    editCase,
    deleteCase,
    showFailure,
    findCounterexample,
    chooseReference,
    explain,
    profile: (...given) => profiler.profile(...given),
    compare,
    replay,
    copyBundle,
  };
  context.subscriptions.push(
    ...[log, engine, controller, problems, edits, marks, runner, parts.failureView, profiler, receiver],
    ...Object.entries(ofSolvers).map(([name, command]) =>
      vscode.commands.registerCommand(`reef.${name}`, (calledOn) =>
        reportingErrors(async () => command(parts, await chooseSolver(parts, calledOn))),
      ),
    ),
    vscode.commands.registerCommand('reef.receive', () => receiver.start()),
    vscode.commands.registerCommand('reef.stopReceiving', () => receiver.stop()),
  );
  problems.load();
}
