import { AbortError } from '@reef/core/errors';
import { isFile } from '@reef/core/paths';
import type { Cell, Place } from '@reef/results/test-document';
import * as vscode from 'vscode';
import type { Change, Edits } from '../edits.ts';
import type { EngineClient } from '../engine/client.ts';
import type { Marks } from '../marks.ts';
import { notify, signalOf } from '../notify.ts';
import { saveEdits } from '../save-edits.ts';
import { idOf, type KnownProblem, type SolverTarget, type Target } from '../target.ts';
import type { Failure } from './failure.ts';
import { affectedBy, type Selected } from './selection.ts';
import { type JudgedSolver, SolverRun } from './solver-run.ts';
import { StatusBar } from './status-bar.ts';
import { statusText } from './status-text.ts';
import type { TestTree } from './tree.ts';

export interface RunOptions {
  request?: vscode.TestRunRequest;
  /** Problems that were asked for, and cannot be read. */
  unreadable?: KnownProblem[];
}

interface RunnerParts {
  controller: vscode.TestController;
  tree: TestTree;
  engine: EngineClient;
  marks: Marks;
  edits: Edits;
}

/** Runs one solver at a time, since runs side by side would disturb each other's times, and keeps their results true. */
export class TestRunner implements vscode.Disposable {
  private readonly parts: RunnerParts;
  private readonly failures = new Map<string, Failure>();
  private readonly status = new StatusBar();
  /** The solvers whose results are of their present text, by path. */
  private readonly upToDate = new Map<string, Selected & { savedAt: number }>();
  private inStatusBar?: { selected: Selected[]; savedAt: number };
  private lastAsked?: AbortController;
  private running?: { path: string; controller: AbortController };
  private finished: Promise<void> = Promise.resolve();
  /** The solver that was judged last. */
  lastSolver?: SolverTarget;

  constructor(parts: RunnerParts) {
    this.parts = parts;
    parts.edits.onDidChange((change) => this.outdate(change));
  }

  /** A run that the user asks for ends the one before it. A run on a save only ends that of the same solver. */
  async run(selected: Selected[], options: RunOptions = {}): Promise<void> {
    await saveEdits();
    const savedAt = Date.now();
    if (selected.some(({ solver }) => solver.path === this.running?.path)) this.running?.controller.abort();
    const controller = new AbortController();
    if (!options.request?.continuous) {
      this.lastAsked?.abort();
      this.lastAsked = controller;
    }
    const start = () => this.runAll(selected, savedAt, options, controller.signal);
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

  /** Marks the results that a change can have made untrue. */
  private outdate({ path, at }: Change): void {
    const { controller, tree } = this.parts;
    const older = [...this.upToDate.values()].filter(({ savedAt }) => savedAt < at);
    for (const { problem, solver } of older.length > 0 ? affectedBy(path, older, tree.tops()) : []) {
      this.upToDate.delete(solver.path);
      if (!isFile(solver.path)) continue;
      const item = tree.itemOf({ problem, solver });
      item.description = undefined;
      controller.invalidateTestResults(item);
    }
    const shown = this.inStatusBar;
    if (shown && shown.savedAt < at && affectedBy(path, shown.selected, tree.tops()).length > 0) {
      this.status.showOutdated();
      this.inStatusBar = undefined;
    }
  }

  private async runAll(
    selected: Selected[],
    savedAt: number,
    { request, unreadable = [] }: RunOptions,
    replaced: AbortSignal,
  ) {
    if (replaced.aborted) return;
    const { controller, tree, edits } = this.parts;
    const run = controller.createTestRun(request ?? new vscode.TestRunRequest(selected.map((one) => tree.itemOf(one))));
    const signal = AbortSignal.any([replaced, signalOf(run.token)]);
    const judged: JudgedSolver[] = unreadable.map((problem) => {
      run.errored(tree.itemOf({ problem }), new vscode.TestMessage(problem.error ?? ''));
      return { label: problem.id, ok: false, summary: 'not judged', unexpected: [], fault: problem.error };
    });
    this.inStatusBar = undefined;
    this.status.show('$(loading~spin) Reef');
    try {
      for (const one of selected) judged.push(...(await this.runSolver(run, one, savedAt, signal)));
      if (judged.length < selected.length + unreadable.length) return this.status.hide();
      const hasFailed = judged.length === 1 && selected.length === 1 && !judged[0].ok;
      this.inStatusBar = { selected, savedAt };
      this.status.show(statusText(judged), hasFailed ? tree.itemOf(selected[0]) : undefined);
      const fault = judged.find((one) => one.fault)?.fault;
      if (fault) notify('error', fault);
    } catch (error) {
      this.status.hide();
      throw error;
    } finally {
      run.end();
      for (const change of edits.changesSince(savedAt)) this.outdate(change);
    }
  }

  /** Gives nothing if a newer run of the same solver has taken its place. */
  private async runSolver(
    run: vscode.TestRun,
    selected: Selected,
    savedAt: number,
    ofRun: AbortSignal,
  ): Promise<JudgedSolver[]> {
    const { engine, tree, marks, edits } = this.parts;
    const { problem, solver, cases } = selected;
    const controller = new AbortController();
    const signal = AbortSignal.any([ofRun, controller.signal]);
    this.running = { path: solver.path, controller };
    this.lastSolver = { problem, solver };
    try {
      const judged = await new SolverRun(run, tree, selected, this.failures).judge(engine, signal);
      const places = await this.placesOf(selected, judged.unexpected, signal);
      // A few cases that pass do not show that another no longer crashes.
      const isEdited = edits.changesSince(savedAt).some(({ path }) => path === solver.path);
      if (!isEdited && (cases === undefined || places.length > 0)) await marks.set('test', selected, places);
      return [judged];
    } catch (error) {
      if (error instanceof AbortError && !ofRun.aborted) return [];
      throw error;
    } finally {
      this.running = undefined;
      this.upToDate.set(solver.path, { ...selected, savedAt });
    }
  }

  /** A C or C++ program names the line of its crash only in a build with run-time checks, so one such case runs again. */
  private async placesOf({ problem, solver }: Selected, cells: Cell[], signal: AbortSignal): Promise<Place[]> {
    const crash = cells.find(({ verdict }) => verdict === 'RE');
    if (crash === undefined || !solver.needsDebugBuild || placesIn(cells).length > 0) return placesIn(cells);
    this.status.show('$(loading~spin) RE, looking for its line');
    const options = { problems: [problem.path], solvers: [solver.path], cases: [crash.case], debug: true };
    // The verdict stands even if its line cannot be found.
    return this.parts.engine.call('test', problem.cwd, options, { signal }).then(
      ({ results }) => placesIn(results),
      () => [],
    );
  }
}

function placesIn(cells: Cell[]): Place[] {
  const places = cells.flatMap(({ detail }) => detail?.places ?? []);
  return [...new Map(places.map((place) => [`${place.line} ${place.file}`, place])).values()];
}
