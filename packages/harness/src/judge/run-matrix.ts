import { availableParallelism } from 'node:os';
import { ReefError } from '@reef/core/errors';
import { remembered } from '@reef/core/memo';
import { isFile, isInside, relativePath, shownPath } from '@reef/core/paths';
import { withScratchFolder } from '@reef/core/scratch';
import { shorten } from '@reef/core/shorten';
import { visible } from '@reef/core/visible';
import type { Program } from '@reef/languages/program';
import { CompileError, stderrOf } from '@reef/languages/program';
import { languageFor, readSource } from '@reef/languages/source-file';
import type { CaseSpec } from '@reef/problem/case-spec';
import { previewInput } from '@reef/problem/clean-text';
import type { ComparisonRules } from '@reef/problem/comparison';
import type { Problem } from '@reef/problem/problem';
import type { FileSolver } from '@reef/problem/solvers';
import { toTestDocument } from '@reef/results/exit-codes';
import type { Cell, Row, TestDocument } from '@reef/results/test-document';
import type { Limits } from '@reef/runner/run';
import pMap from 'p-map';
import { Answers } from './answers.ts';
import type { BuiltSolver } from './built-solver.ts';
import { CaseJudge } from './case-judge.ts';
import { functionHint } from './hints.ts';
import { type LimitFlags, limitsFor } from './limits.ts';
import type { Outcome } from './outcome.ts';
import { broken } from './outcome.ts';
import type { Plan, PlannedRow } from './plan.ts';
import type { Session } from './session.ts';

export interface MatrixOptions extends LimitFlags {
  jobs?: number;
  compare?: ComparisonRules;
  /** Whether to record the start of every input. */
  previews?: boolean;
  /** Whether to record what passing runs wrote to standard error. */
  verbose?: boolean;
  /** Hears of each row's build, with the programs that the verdicts depend on, or none if it failed. */
  onBuilt?(row: PlannedRow, programs: Program[] | undefined): void;
  onCell?(cell: Cell): void;
  /** The command that judges one cell again. */
  rerun?(row: PlannedRow, caseName: string): string;
}

type Entry = { ready: true; judge: CaseJudge; built: BuiltSolver } | { ready: false; outcome: Outcome };

/** Builds every solver, then judges every cell, `jobs` at a time. Results keep the plan's order. */
export async function runMatrix(session: Session, plan: Plan, options: MatrixOptions = {}): Promise<TestDocument> {
  const { jobs = availableParallelism() } = options;
  const judges = new Map<Problem, Promise<CaseJudge>>();
  const entries = new Map<PlannedRow, Entry>();
  const busyRows = plan.rows.filter(({ cases }) => cases.length > 0);
  await pMap(
    busyRows,
    async (row) => {
      const judge = remembered(judges, row.problem, () => CaseJudge.prepare(session, row.problem, options.compare));
      const entry = await prepare(session, row, judge, rowLimits(row, options));
      entries.set(row, entry);
      options.onBuilt?.(row, entry.ready ? [entry.built.program, ...entry.judge.helpers] : undefined);
    },
    { concurrency: jobs },
  );

  const results: Cell[] = [];
  const answers = new Map<Problem, Answers>();
  const inputPaths = new Map<CaseSpec, string>();
  const judgeCell = async (
    { problem }: PlannedRow,
    entry: Entry,
    spec: CaseSpec,
    runFolder: string,
  ): Promise<Outcome> => {
    if (!entry.ready) return entry.outcome;
    try {
      const ready = await remembered(answers, problem, () => new Answers(session, problem)).caseFor(spec);
      if (options.previews) inputPaths.set(spec, ready.inputPath);
      return await entry.judge.judge(entry.built, ready, runFolder);
    } catch (error) {
      if (error instanceof ReefError) return broken(visible(error.message));
      throw error;
    }
  };
  await pMap(
    cellsOf(busyRows),
    async ({ row, testCase, position }) => {
      const entry = entries.get(row) as Entry;
      const { verdict, run, detail } = await withScratchFolder((runFolder) =>
        judgeCell(row, entry, testCase, runFolder),
      );
      const isTold = entry.ready && !detail && (options.verbose || row.problem.settings.function);
      results[position] = {
        problem: row.problem.id,
        solver: row.solver.name,
        case: testCase.name,
        verdict,
        cpuMs: run?.cpuMs ?? null,
        wallMs: run?.wallMs ?? null,
        peakRssBytes: run?.peakRssBytes ?? null,
        detail: detail && { ...detail, rerun: options.rerun?.(row, testCase.name) },
        stderr: (isTold && run && stderrOf(entry.built.program, run.stderr)) || undefined,
      };
      options.onCell?.(results[position]);
    },
    { concurrency: jobs },
  );

  const { fallbackWarning } = session.runner;
  const compilerWarnings = [...entries.values()].flatMap(
    (entry) => (entry.ready && entry.built.program.warnings) || [],
  );
  const warnings = [
    ...[fallbackWarning ?? [], compilerWarnings.map((text) => `the compiler says:\n${shorten(Buffer.from(text))}`)]
      .flat()
      .map((message) => ({ message })),
    ...plan.warnings,
  ];
  const solvers = plan.rows.map((row) => describeRow(row, rowLimits(row, options)));
  return toTestDocument({
    results,
    solvers,
    inputs: options.previews ? previewInputs(busyRows, inputPaths) : undefined,
    errors: plan.errors,
    warnings,
    shard: plan.shard,
  });
}

function* cellsOf(rows: PlannedRow[]) {
  let position = 0;
  for (const row of rows) for (const testCase of row.cases) yield { row, testCase, position: position++ };
}

async function prepare(session: Session, row: PlannedRow, judge: Promise<CaseJudge>, limits: Limits): Promise<Entry> {
  try {
    const building = session.buildProgram(row.home ?? row.problem, row.solver);
    building.catch(() => {});
    return { ready: true, judge: await judge, built: { program: await building, limits } };
  } catch (error) {
    if (!(error instanceof CompileError || error instanceof ReefError)) throw error;
    const verdict = error instanceof CompileError ? 'CE' : 'FAIL';
    const lacksMain =
      /undefined (reference to|symbol:?) .?_?(Win)?[mM]ain/.test(error.message) && row.solver.kind === 'file';
    const hint = lacksMain && functionHint(await readSource((row.solver as FileSolver).path));
    return {
      ready: false,
      outcome: { verdict, detail: { message: [shorten(Buffer.from(error.message)), hint || []].flat().join('\n') } },
    };
  }
}

function previewInputs(rows: PlannedRow[], made: Map<CaseSpec, string>): TestDocument['inputs'] {
  const problems = new Map(
    rows.flatMap(({ problem, cases }) => cases.map((testCase) => [testCase, problem.id] as const)),
  );
  return [...problems].flatMap(([spec, problem]) => {
    const path = spec.input.kind === 'file' ? spec.input.path : made.get(spec);
    return path !== undefined && isFile(path)
      ? { problem, case: spec.name, text: previewInput(path), file: shownPath(path) }
      : [];
  });
}

function rowLimits({ problem, solver }: PlannedRow, flags: LimitFlags): Limits {
  return limitsFor(
    problem,
    solver.kind === 'file' ? languageFor(solver, problem.workspace.languages) : undefined,
    flags,
  );
}

function describeRow({ problem, solver, caseCount, stored }: PlannedRow, limits: Limits): Row {
  const { root } = problem.workspace;
  const fileName = (path: string) =>
    root !== undefined && isInside(root, path) ? relativePath(root, path) : shownPath(path);
  return {
    problem: problem.id,
    solver: solver.name,
    file: solver.kind === 'file' ? fileName(solver.path) : null,
    timeLimitMs: limits.timeMs,
    memoryLimitMb: limits.memoryMb,
    expectedRejections: solver.expectedRejections,
    mustBeRejected: stored && solver.expectedRejections.length > 0 && !solver.mayPass,
    caseCount,
  };
}
