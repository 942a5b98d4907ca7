import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { ReefError } from '@reef/core/errors';
import { hashOf } from '@reef/core/hash';
import { remembered } from '@reef/core/memo';
import { isInside, relativePath } from '@reef/core/paths';
import { shorten } from '@reef/core/shorten';
import { visible } from '@reef/core/visible';
import type { Program } from '@reef/languages/program';
import { CompileError, stderrOf } from '@reef/languages/program';
import { languageFor, readSource } from '@reef/languages/source-file';
import type { CaseSpec } from '@reef/problem/case-spec';
import type { ComparisonRules } from '@reef/problem/comparison';
import type { Problem } from '@reef/problem/problem';
import type { FileSolver } from '@reef/problem/solvers';
import { toTestDocument } from '@reef/results/exit-codes';
import type { Cell, Detail, Row, TestDocument } from '@reef/results/test-document';
import type { Verdict } from '@reef/results/verdict';
import type { Limits } from '@reef/runner/run';
import pMap from 'p-map';
import { Answers } from '../cases/answers.ts';
import type { ReefEvent, RunTexts, TaskOf } from '../events.ts';
import { withCheckedAward } from '../judge/award.ts';
import type { BuiltSolver } from '../judge/built-solver.ts';
import { CaseJudge } from '../judge/case-judge.ts';
import { compileErrorsIn } from '../judge/compile-errors.ts';
import { functionHint } from '../judge/hints.ts';
import { limitsFor } from '../judge/limits.ts';
import type { Outcome } from '../judge/outcome.ts';
import { broken } from '../judge/outcome.ts';
import type { MatrixPlan, MatrixRow } from '../judge/plan.ts';
import type { Session } from '../judge/session.ts';
import type { LimitOptions } from '../options.ts';
import { shownInputs } from './shown-inputs.ts';

export interface MatrixOptions extends LimitOptions {
  jobs?: number;
  compare?: ComparisonRules;
  /** Whether to record the start of every input. */
  previews?: boolean;
  /** Whether to record what passing runs wrote to standard error. */
  verbose?: boolean;
  /** A folder in which to keep each failing output that is too long for its event. */
  outputFolder?: string;
  /** Hears of each row's build, with the programs that the verdicts depend on, or none if it failed. */
  onBuilt?(row: MatrixRow, programs: Program[] | undefined): void;
  /** Hears of each build and each run. */
  emit?(event: ReefEvent): void;
  /** The commands that look further into a cell that failed. */
  commandsFor?(row: MatrixRow, spec: CaseSpec, verdict: Verdict): Pick<Detail, 'rerun' | 'replay' | 'profile'>;
}

type Entry = { ready: true; judge: CaseJudge; built: BuiltSolver } | { ready: false; outcome: Outcome };

/** Builds every solver, then judges every cell, `jobs` at a time. Results keep the plan's order. */
export async function runMatrix(
  session: Session,
  plan: MatrixPlan,
  options: MatrixOptions = {},
): Promise<TestDocument> {
  const { jobs = availableParallelism(), emit } = options;
  const { context } = session;
  const judges = new Map<Problem, Promise<CaseJudge>>();
  const answers = new Map<Problem, Answers>();
  const answersOf = (problem: Problem) => remembered(answers, problem, () => new Answers(session, problem));
  const entries = new Map<MatrixRow, Entry>();
  const busyRows = plan.rows.filter(({ cases }) => cases.length > 0);
  const cells = busyRows.flatMap((row) => row.cases.map((spec) => ({ row, spec, task: runTask(row, spec) })));
  emit?.({ type: 'planned', tasks: [...busyRows.map(buildTask), ...cells.map(({ task }) => task)] });

  const buildRow = async (row: MatrixRow) => {
    const task = buildTask(row);
    emit?.({ type: 'started', task });
    const judge = remembered(judges, row.problem, () => CaseJudge.prepare(session, row.problem, options.compare));
    const entry = await prepare(session, row, judge, rowLimits(row, options));
    entries.set(row, entry);
    const makers = options.onBuilt && (await answersOf(row.problem).programsBehind(row.cases));
    options.onBuilt?.(
      row,
      entry.ready && makers ? [entry.built.program, ...entry.judge.helpers, ...makers] : undefined,
    );
    emit?.({ type: 'finished', task, built: entry.ready });
  };
  await pMap(busyRows, buildRow, { concurrency: jobs });

  const inputPaths = new Map<CaseSpec, string>();
  const outcomeOf = async (
    { problem, solver }: MatrixRow,
    entry: Entry,
    spec: CaseSpec,
    runFolder: string,
  ): Promise<Outcome & { texts?: RunTexts }> => {
    if (!entry.ready) return entry.outcome;
    try {
      const own = answersOf(problem);
      const ready = await own.caseFor(spec);
      if (options.previews) inputPaths.set(spec, ready.inputPath);
      const judged = withCheckedAward(await entry.judge.judge(entry.built, ready, runFolder), problem, spec);
      const outcome = await own.withCaveats(spec, judged, entry.judge);
      if (!emit || !outcome.detail || !outcome.run) return outcome;
      // A later run of the same solver and case replaces the file, so that the folder does not grow.
      const keptPath =
        options.outputFolder && join(options.outputFolder, `${hashOf(problem.folder, solver.name, spec.name)}.out`);
      return { ...outcome, texts: entry.judge.textsOf(ready, runFolder, keptPath) };
    } catch (error) {
      if (error instanceof ReefError) return broken(visible(context.messageOf(error)));
      throw error;
    }
  };
  const judgeCell = async ({ row, spec, task }: (typeof cells)[number]): Promise<Cell> => {
    emit?.({ type: 'started', task });
    const entry = entries.get(row) as Entry;
    const { verdict, run, detail, texts, award } = await context.scratch.borrow((runFolder) =>
      outcomeOf(row, entry, spec, runFolder),
    );
    const isTold = entry.ready && !detail && (options.verbose || row.problem.settings.function);
    const cell = {
      problem: row.problem.id,
      solver: row.solver.name,
      case: spec.name,
      verdict,
      cpuMs: run?.cpuMs ?? null,
      wallMs: run?.wallMs ?? null,
      peakRssBytes: run?.peakRssBytes ?? null,
      award,
      detail: detail && { ...detail, ...options.commandsFor?.(row, spec, verdict) },
      stderr: (isTold && run && stderrOf(entry.built.program, run.stderr)) || undefined,
    };
    emit?.({ type: 'finished', task, cell, texts });
    return cell;
  };
  const results = await pMap(cells, judgeCell, { concurrency: jobs });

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
    inputs: options.previews ? shownInputs(context, busyRows, inputPaths, results) : undefined,
    errors: plan.errors,
    warnings,
    shard: plan.shard,
  });
}

function buildTask({ problem, solver }: MatrixRow): TaskOf<'build'> {
  return { kind: 'build', problem: problem.id, solver: solver.name };
}

function runTask({ problem, solver }: MatrixRow, { name }: CaseSpec): TaskOf<'run'> {
  return { kind: 'run', problem: problem.id, solver: solver.name, case: name };
}

async function prepare(session: Session, row: MatrixRow, judge: Promise<CaseJudge>, limits: Limits): Promise<Entry> {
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
    const said = session.context.messageOf(error);
    const places =
      verdict === 'CE' && row.solver.kind === 'file'
        ? compileErrorsIn(session.context, said, row.solver.path)
        : undefined;
    const message = [shorten(Buffer.from(said)), hint || []].flat().join('\n');
    return { ready: false, outcome: { verdict, detail: { message, places } } };
  }
}

function rowLimits({ problem, solver }: MatrixRow, options: LimitOptions): Limits {
  return limitsFor(
    problem,
    solver.kind === 'file' ? languageFor(solver, problem.workspace.languages) : undefined,
    options,
  );
}

function describeRow({ problem, solver, caseCount, stored, groups }: MatrixRow, limits: Limits): Row {
  const { root, context } = problem.workspace;
  const fileName = (path: string) =>
    root !== undefined && isInside(root, path) ? relativePath(root, path) : context.show(path);
  return {
    problem: problem.id,
    solver: solver.name,
    file: solver.kind === 'file' ? fileName(solver.path) : null,
    timeLimitMs: limits.timeMs,
    memoryLimitMb: limits.memoryMb,
    expectedRejections: solver.expectedRejections,
    mustBeRejected: stored && solver.expectedRejections.length > 0 && !solver.mayPass,
    forbiddenRejections: solver.forbiddenRejections,
    expectedScore: solver.expectedScore,
    groups,
    caseCount,
  };
}
