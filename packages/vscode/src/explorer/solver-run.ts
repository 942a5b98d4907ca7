import { resolve } from 'node:path';
import { AbortError, messageOf } from '@reef/core/errors';
import { visible } from '@reef/core/visible';
import type { RunTexts } from '@reef/harness/events';
import { summarise } from '@reef/report/summary';
import { solverResultsOf } from '@reef/results/solver-results';
import type { Cell, TestDocument } from '@reef/results/test-document';
import { isRejection } from '@reef/results/verdict';
import * as vscode from 'vscode';
import { editorUri } from '../editor-uri.ts';
import type { EngineClient } from '../engine/client.ts';
import { labelOf } from '../target.ts';
import { costText, type Failure, failureOf } from './failure.ts';
import type { Selected } from './selection.ts';
import type { Judged } from './status-text.ts';
import type { TestTree } from './tree.ts';

export interface JudgedSolver extends Judged {
  /** The runs that are not as expected. */
  unexpected: Cell[];
  /** What kept it from being judged, such as a missing compiler. */
  fault?: string;
}

/** Judges one solver, and reports each verdict to the Test Explorer as it comes. */
export class SolverRun {
  private readonly run: vscode.TestRun;
  private readonly tree: TestTree;
  private readonly selected: Selected;
  private readonly failures: Map<string, Failure>;

  /** It keeps `failures` up to date, by the ids of the cases' items. */
  constructor(run: vscode.TestRun, tree: TestTree, selected: Selected, failures: Map<string, Failure>) {
    this.run = run;
    this.tree = tree;
    this.selected = selected;
    this.failures = failures;
  }

  async judge(engine: EngineClient, signal: AbortSignal): Promise<JudgedSolver> {
    const { problem, solver, cases } = this.selected;
    const item = this.tree.itemOf({ problem, solver });
    const label = labelOf(this.selected);
    const options = { problems: [problem.path], solvers: [solver.path], cases };
    const held = new Map<string, RunTexts | undefined>();
    item.description = undefined;
    let document: TestDocument;
    try {
      document = await engine.call('test', problem.cwd, options, {
        signal,
        onEvent: (event) => {
          if (event.type === 'planned')
            for (const task of event.tasks) if (task.kind === 'run') this.enqueue(task.case);
          if (event.type !== 'finished' || event.cell === undefined) return;
          // Whether a rejection of such a solver is as expected is only known at the end.
          if (solver.mayFail) held.set(event.cell.case, event.texts);
          else this.report(event.cell, event.texts, event.cell.verdict === 'AC');
        },
      });
    } catch (error) {
      if (error instanceof AbortError) throw error;
      this.run.errored(item, new vscode.TestMessage(messageOf(error)));
      return { label, ok: false, summary: 'not judged', unexpected: [], fault: messageOf(error) };
    }
    const [result] = solverResultsOf(document);
    const { cells, unexpected, unmet } = result;
    for (const cell of solver.mayFail ? cells : []) this.report(cell, held.get(cell.case), !unexpected.includes(cell));
    if (unmet) this.run.failed(item, new vscode.TestMessage(unmet));
    for (const { message } of document.warnings) this.run.appendOutput(outputLine(`warning: ${message}`));
    const { verdicts, passed, score, note } = summarise(result);
    const summary =
      cases && cells.length < problem.cases.length
        ? `${verdicts.join(' ')} on only ${cells.length} of ${problem.cases.length} cases`
        : [`${verdicts.join(' ')} ${passed}`, score, note].filter(Boolean).join(', ');
    item.description = summary;
    const fault = cells.find(({ verdict }) => verdict === 'FAIL')?.detail?.message;
    return { label, ok: document.ok, summary, unexpected, fault };
  }

  private enqueue(name: string): void {
    const item = this.tree.itemOf({ ...this.selected, case: { name } });
    item.description = undefined;
    this.failures.delete(item.id);
    this.run.enqueued(item);
  }

  private report(cell: Cell, texts: RunTexts | undefined, isExpected: boolean): void {
    const { run, selected } = this;
    const item = this.tree.itemOf({ ...selected, case: { name: cell.case } });
    const failure = cell.verdict === 'AC' ? undefined : failureOf(cell, texts);
    item.description = costText(cell);
    run.appendOutput(outputLine(`${labelOf(selected)}, ${cell.case}: ${item.description}`), undefined, item);
    if (failure) this.failures.set(item.id, failure);
    if (isExpected || failure === undefined) run.passed(item);
    else if (isRejection(cell.verdict) || cell.verdict === 'CE') run.failed(item, messagesOf(selected, cell, failure));
    else run.errored(item, messagesOf(selected, cell, failure));
  }
}

/** A run's output goes to a terminal. */
function outputLine(text: string): string {
  return `${visible(text)}\n`.replaceAll('\n', '\r\n');
}

function messagesOf({ problem, solver }: Selected, { detail }: Cell, failure: Failure): vscode.TestMessage[] {
  const { message, input, diff } = failure;
  const first = diff ? vscode.TestMessage.diff(message, diff.expected, diff.actual) : new vscode.TestMessage(message);
  // The editor opens a message on a click only if it has a place.
  const [{ file, line } = { file: solver.path, line: 1 }] = detail?.places ?? [];
  const position = new vscode.Position(Math.max(line - 1, 0), 0);
  first.location = new vscode.Location(editorUri(resolve(problem.cwd, file)), position);
  return input === undefined ? [first] : [first, new vscode.TestMessage(`Input:\n${input}`)];
}
