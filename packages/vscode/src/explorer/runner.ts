import { resolve } from 'node:path';
import { AbortError, messageOf } from '@reef/core/errors';
import { visible } from '@reef/core/visible';
import type { RunTexts } from '@reef/harness/events';
import { summarise } from '@reef/report/summary';
import { solverResultsOf } from '@reef/results/solver-results';
import type { Cell, Place, TestDocument } from '@reef/results/test-document';
import { isRejection } from '@reef/results/verdict';
import * as vscode from 'vscode';
import { editorUri } from '../editor-uri.ts';
import type { EngineClient } from '../engine/client.ts';
import type { Marks } from '../marks.ts';
import { notify, signalOf } from '../notify.ts';
import { plainText } from '../plain-text.ts';
import { saveEdits } from '../save-edits.ts';
import { idOf, labelOf, type SolverTarget, type Target } from '../target.ts';
import { costText, type Failure, failureOf } from './failure.ts';
import type { Selected } from './selection.ts';
import type { TestTree } from './tree.ts';

/** Judges solvers, and reports each verdict to the Test Explorer and the status bar. */
export class TestRunner implements vscode.Disposable {
  private readonly controller: vscode.TestController;
  private readonly tree: TestTree;
  private readonly engine: EngineClient;
  private readonly marks: Marks;
  private readonly failures = new Map<string, Failure>();
  private readonly status = vscode.window.createStatusBarItem('reef.verdict', vscode.StatusBarAlignment.Left);
  private latest?: AbortController;
  private finished: Promise<void> = Promise.resolve();
  /** The solver that was judged last. */
  lastSolver?: SolverTarget;

  constructor(controller: vscode.TestController, tree: TestTree, engine: EngineClient, marks: Marks) {
    this.controller = controller;
    this.tree = tree;
    this.engine = engine;
    this.marks = marks;
    this.status.name = 'Reef verdict';
  }

  /** A new run ends the one before it, since runs side by side would disturb each other's times and results. */
  async run(selected: Selected[], request?: vscode.TestRunRequest): Promise<void> {
    await saveEdits();
    this.latest?.abort();
    const controller = new AbortController();
    this.latest = controller;
    const start = () => this.runAll(selected, request, controller.signal);
    this.finished = this.finished.then(start, start);
    return this.finished;
  }

  /** How the case failed in its last run, if it did. */
  failureOf(target: Target): Failure | undefined {
    return this.failures.get(idOf(target));
  }

  dispose(): void {
    this.status.dispose();
  }

  private async runAll(
    selected: Selected[],
    request: vscode.TestRunRequest | undefined,
    replaced: AbortSignal,
  ): Promise<void> {
    if (replaced.aborted) return;
    const run = this.controller.createTestRun(
      request ?? new vscode.TestRunRequest(selected.map((one) => this.tree.itemOf(one))),
    );
    const signal = AbortSignal.any([replaced, signalOf(run.token)]);
    const faults = new Set<string>();
    let failed = 0;
    this.show('$(loading~spin) Reef');
    try {
      for (const one of selected) {
        const { ok, summary, fault } = await this.runSolver(run, one, signal);
        if (!ok) failed++;
        if (fault) faults.add(fault);
        if (selected.length === 1)
          this.show(
            `${ok ? '$(pass)' : '$(error)'} ${plainText(`${labelOf(one)}: ${summary}`)}`,
            ok ? undefined : this.tree.itemOf(one),
          );
      }
      if (selected.length !== 1)
        this.show(
          `${failed > 0 ? '$(error)' : '$(pass)'} ${selected.length - failed} of ${selected.length} solvers as expected`,
        );
      for (const fault of [...faults].slice(0, 1)) notify('error', fault);
    } catch (error) {
      this.status.hide();
      throw error;
    } finally {
      run.end();
    }
  }

  /** `fault` is what kept it from being judged, such as a missing compiler. */
  private async runSolver(run: vscode.TestRun, selected: Selected, signal: AbortSignal) {
    const { problem, solver, cases } = selected;
    const item = this.tree.itemOf({ problem, solver });
    const options = { problems: [problem.path], solvers: [solver.path], cases };
    const held = new Map<string, RunTexts | undefined>();
    this.lastSolver = { problem, solver };
    item.description = undefined;
    let document: TestDocument;
    try {
      document = await this.engine.call('test', problem.cwd, options, {
        signal,
        onEvent: (event) => {
          if (event.type === 'planned')
            for (const task of event.tasks) if (task.kind === 'run') this.enqueue(run, selected, task.case);
          if (event.type !== 'finished' || event.cell === undefined) return;
          // Whether a rejection of such a solver is as expected is only known at the end.
          if (solver.mayFail) held.set(event.cell.case, event.texts);
          else this.report(run, selected, event.cell, event.texts, event.cell.verdict === 'AC');
        },
      });
    } catch (error) {
      if (error instanceof AbortError) throw error;
      run.errored(item, new vscode.TestMessage(messageOf(error)));
      return { ok: false, summary: 'not judged', fault: messageOf(error) };
    }
    const [result] = solverResultsOf(document);
    for (const cell of solver.mayFail ? result.cells : [])
      this.report(run, selected, cell, held.get(cell.case), !result.unexpected.includes(cell));
    if (result.unmet) run.failed(item, new vscode.TestMessage(result.unmet));
    for (const { message } of document.warnings) run.appendOutput(outputLine(`warning: ${message}`));
    const { verdicts, passed, score, note } = summarise(result);
    item.description = [`${verdicts.join(' ')} ${passed}`, score, note].filter(Boolean).join(', ');
    await this.markLines(selected, result.unexpected, signal);
    return {
      ok: document.ok,
      summary: item.description,
      fault: result.cells.find(({ verdict }) => verdict === 'FAIL')?.detail?.message,
    };
  }

  private enqueue(run: vscode.TestRun, selected: Selected, name: string): void {
    const item = this.tree.itemOf({ ...selected, case: { name } });
    item.description = undefined;
    this.failures.delete(item.id);
    run.enqueued(item);
  }

  private report(
    run: vscode.TestRun,
    selected: Selected,
    cell: Cell,
    texts: RunTexts | undefined,
    isExpected: boolean,
  ): void {
    const item = this.tree.itemOf({ ...selected, case: { name: cell.case } });
    const failure = cell.verdict === 'AC' ? undefined : failureOf(cell, texts);
    item.description = costText(cell);
    run.appendOutput(outputLine(`${labelOf(selected)}, ${cell.case}: ${item.description}`), undefined, item);
    if (failure) this.failures.set(item.id, failure);
    if (isExpected || failure === undefined) run.passed(item);
    else
      run[isRejection(cell.verdict) || cell.verdict === 'CE' ? 'failed' : 'errored'](
        item,
        messagesOf(selected, cell, failure),
      );
  }

  /** A C or C++ program names the line of its crash only in a build with run-time checks, so one such case runs again. */
  private async markLines(selected: Selected, cells: Cell[], signal: AbortSignal): Promise<void> {
    const { problem, solver } = selected;
    const placesIn = (some: Cell[]): Place[] => [
      ...new Map(
        some.flatMap(({ detail }) => detail?.places ?? []).map((place) => [`${place.line} ${place.file}`, place]),
      ).values(),
    ];
    await this.marks.set(selected, placesIn(cells));
    const crash = cells.find(({ verdict }) => verdict === 'RE');
    if (crash === undefined || !solver.needsDebugBuild || placesIn(cells).length > 0) return;
    this.show(`$(loading~spin) ${plainText(labelOf(selected))}: RE, looking for its line`);
    const options = { problems: [problem.path], solvers: [solver.path], cases: [crash.case], debug: true };
    await this.marks.set(
      selected,
      placesIn((await this.engine.call('test', problem.cwd, options, { signal })).results),
    );
  }

  private show(text: string, failedSolver?: vscode.TestItem): void {
    this.status.text = text;
    this.status.command = failedSolver
      ? { command: 'reef.showFailure', title: 'Show a failure', arguments: [failedSolver] }
      : 'workbench.view.testing.focus';
    this.status.show();
  }
}

/** A run's output goes to a terminal. */
function outputLine(text: string): string {
  return `${visible(text)}\n`.replaceAll('\n', '\r\n');
}

function messagesOf(
  { problem }: Selected,
  { verdict, detail }: Cell,
  { message, input, diff }: Failure,
): vscode.TestMessage[] {
  const isDiff = diff && (verdict === 'WA' || verdict === 'PE');
  const first = isDiff ? vscode.TestMessage.diff(message, diff.expected, diff.actual) : new vscode.TestMessage(message);
  const [place] = detail?.places ?? [];
  if (place)
    first.location = new vscode.Location(
      editorUri(resolve(problem.cwd, place.file)),
      new vscode.Position(Math.max(place.line - 1, 0), 0),
    );
  return input === undefined ? [first] : [first, new vscode.TestMessage(`Input:\n${input}`)];
}
