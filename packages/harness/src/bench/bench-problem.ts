import { ReefError } from '@reef/core/errors';
import { groupBy } from '@reef/core/memo';
import type { Problem } from '@reef/problem/problem';
import { warningsOf } from '@reef/problem/problem';
import type { BenchDocument } from '@reef/results/bench-document';
import { Answers } from '../cases/answers.ts';
import type { Progress } from '../events.ts';
import { CaseJudge } from '../judge/case-judge.ts';
import { chooseCases } from '../judge/plan.ts';
import type { Session } from '../judge/session.ts';
import type { LimitOptions, Selection } from '../options.ts';
import { type ChosenSolver, judgeBeforeTiming, refusalText } from './accepted-solvers.ts';
import { builtAlike, nameThen, pairsAmong, solversToRace } from './choose-solvers.ts';
import { race, SolverFailure } from './race.ts';
import type { Revision } from './revision.ts';
import { compareSamples, describeSamples, type Samples } from './statistics.ts';
import {
  type BenchSetup,
  caseWorkload,
  loopEntries,
  loopWorkload,
  processWorkload,
  solversToTimeWarm,
  type Workload,
  warmWorkload,
} from './workloads.ts';

/** How the time is split. Hot loops share theirs. */
const SHARES = { loop: 0.25, warm: 0.4, process: 0.2 };

export interface RaceOptions extends Selection, Pick<LimitOptions, 'timeLimitMs'> {
  /** Whether to race on each case alone, in place of the usual workloads. */
  byCase?: boolean;
  kinds: Workload['kind'][];
  seconds: number;
  revision?: Revision;
  /** Leave out solvers that are built from the same text as at the revision. */
  changed?: boolean;
  /** Whether the user named this problem, so that its absence at the revision is an error. */
  named: boolean;
  onProgress(progress: Progress): void;
}

/** Checks one problem's solvers, races them, and adds what it finds to the document. */
export async function benchProblem(
  session: Session,
  problem: Problem,
  options: RaceOptions,
  document: BenchDocument,
): Promise<void> {
  const warn = (message: string) =>
    document.warnings.push({ problem: problem.id, message: `${problem.id}: ${message}` });
  const { chosen, past } = await chooseTodayAndThen(session, problem, options, warn);
  if (chosen.length === 0) return;
  for (const message of warningsOf(problem)) document.warnings.push({ problem: problem.id, message });
  const cases = await new Answers(session, problem).casesFor(chooseCases(problem, options).cases);
  options.onProgress({ stage: 'checking-answers' });
  const { solvers, failures } = await judgeBeforeTiming(session, problem, chosen, cases, {
    timeLimitMs: options.timeLimitMs,
  });
  for (const failure of failures) {
    const { solver, verdict } = failure;
    const message = refusalText(failure);
    if (chosen.some((one) => one.name === solver && one.home === past)) warn(`${solver} is not compared: ${message}`);
    else if (verdict === 'FAIL') document.errors.push({ problem: problem.id, message: `${solver}: ${message}` });
    else document.rejected.push({ problem: problem.id, solver, message });
  }
  const setup: BenchSetup = { session, problem, solvers, cases, judge: await CaseJudge.prepare(session, problem) };
  const wants = (kind: Workload['kind']) => options.kinds.includes(kind) && !options.byCase;
  const able = options.kinds.includes('warm') ? await solversToTimeWarm(setup, warn) : [];
  const workloads = [
    ...(wants('loop') ? await loopWorkloads(setup, options, past, warn) : []),
    ...(wants('warm') ? [warmWorkload(setup, able)] : []),
    ...(wants('process') ? [await processWorkload(setup)] : []),
    ...(options.byCase ? await Promise.all(cases.map((_, at) => caseWorkload(setup, at, able))) : []),
  ].filter(({ solverNames }) => solverNames.length > 0);
  const loops = workloads.filter(({ kind }) => kind === 'loop').length;
  for (const workload of workloads) {
    const share = options.byCase ? 1 / cases.length : SHARES[workload.kind] / (workload.kind === 'loop' ? loops : 1);
    const budgetMs = options.seconds * 1000 * share;
    await runWorkload(problem, workload, budgetMs, options, document);
  }
  // A solver that failed a later run is not ranked anywhere.
  const out = (name: string) =>
    document.rejected.some((entry) => entry.problem === problem.id && entry.solver === name);
  document.comparisons = document.comparisons.filter(
    (entry) => entry.problem !== problem.id || !(out(entry.solver) || out(entry.baseline)),
  );
  document.measurements = document.measurements.filter((entry) => entry.problem !== problem.id || !out(entry.solver));
  const noisy = new Set(
    document.comparisons
      .filter((entry) => entry.problem === problem.id && entry.noisy)
      .map(({ workload }) => `"${workload}"`),
  );
  if (noisy.size > 0)
    warn(
      `too noisy to tell: ${[...noisy].join(', ')}. Close other programs, raise --seconds, or give larger inputs with --cases.`,
    );
}

async function chooseTodayAndThen(
  session: Session,
  problem: Problem,
  options: RaceOptions,
  warn: (message: string) => void,
) {
  const { revision } = options;
  const today = solversToRace(problem, options.solvers ?? [], revision !== undefined, options.command);
  if (revision === undefined) return { chosen: today };
  const past = await revision.problemThen(problem);
  if (past === undefined) {
    if (options.named)
      throw new ReefError(`${problem.id} did not exist at ${revision.name}, so there is nothing to compare it with.`);
    warn(`it did not exist at ${revision.name}, so it is not compared.`);
    return { chosen: [] };
  }
  const chosen: ChosenSolver[] = [];
  for (const now of today) {
    const solver = past.solvers.find(({ name }) => name === now.name);
    const then = solver && { name: nameThen(now.name, revision.name), solver, home: past };
    if (then === undefined) warn(`${now.name} did not exist at ${revision.name}, so it is not compared.`);
    if (then && options.changed && (await builtAlike(session, now, then))) continue;
    chosen.push(...(then ? [then, now] : [now]));
  }
  return { chosen, past };
}

/** A variant that is named for a solver races only if that solver does. */
async function loopWorkloads(
  setup: BenchSetup,
  options: RaceOptions,
  past: Problem | undefined,
  warn: (message: string) => void,
) {
  const { session, problem, solvers } = setup;
  if (options.command !== undefined || problem.looseFile !== undefined) return [];
  const admit = (home: Problem, rename: (name: string) => string) => (variant: string) => {
    const isFree =
      options.solvers === undefined && !options.changed && !home.solvers.some(({ name }) => name === variant);
    return isFree || solvers.some(({ name }) => name === rename(variant)) ? rename(variant) : undefined;
  };
  const revision = options.revision?.name ?? '';
  const then = past
    ? loopEntries(
        session,
        past,
        admit(past, (name) => nameThen(name, revision)),
      )
    : Promise.resolve([]);
  const entries = [
    ...(await then.catch((error) => {
      if (!(error instanceof ReefError)) throw error;
      warn(`the hot loops at ${revision} are not compared: ${session.context.messageOf(error)}`);
      return [];
    })),
    ...(await loopEntries(
      session,
      problem,
      admit(problem, (name) => name),
    )),
  ];
  const rank = (name: string) => solvers.findIndex((solver) => solver.name === name) >>> 0;
  return [...groupBy(entries, ({ entry }) => entry.loop.name)].map(([name, own]) =>
    loopWorkload(
      setup,
      name,
      new Map(own.sort((a, b) => rank(a.solver) - rank(b.solver)).map(({ solver, entry }) => [solver, entry])),
    ),
  );
}

async function runWorkload(
  problem: Problem,
  workload: Workload,
  budgetMs: number,
  options: RaceOptions,
  document: BenchDocument,
): Promise<void> {
  const { name, kind, solverNames, round, extras } = workload;
  const where = { problem: problem.id, workload: name };
  const pairs = pairsAmong(solverNames, options.revision?.name);
  try {
    options.onProgress({ stage: 'workload', workload: name });
    const samples = await race(solverNames, pairs, budgetMs, round, kind === 'loop');
    const of = (solver: string) => samples.get(solver) as Samples;
    document.measurements.push(
      ...solverNames.map((solver) => ({
        ...where,
        kind,
        solver,
        cases: workload.cases.map((testCase) => testCase.name),
        ...describeSamples(of(solver)),
        ...extras?.(solver),
        samples: of(solver),
      })),
    );
    document.comparisons.push(
      ...pairs.map(([solver, baseline]) => ({
        ...where,
        solver,
        baseline,
        ...compareSamples(of(solver), of(baseline)),
      })),
    );
  } catch (error) {
    if (!(error instanceof SolverFailure)) throw error;
    const { solver, message } = error;
    const isPast = pairs.some(([, baseline]) => options.revision && baseline === solver);
    if (kind === 'warm' || isPast)
      document.warnings.push({
        problem: problem.id,
        message: `${problem.id}: ${solver} is left out of "${name}": ${message}`,
      });
    else if (kind === 'process') document.rejected.push({ problem: problem.id, solver: solver, message });
    else
      document.errors.push({
        problem: problem.id,
        message: `${problem.workspace.context.show(problem.benchPath as string)}: "${name}" failed for ${solver}: ${message}`,
      });
    const rest = solverNames.filter((other) => other !== solver);
    if (rest.length > 0) await runWorkload(problem, { ...workload, solverNames: rest }, budgetMs, options, document);
  }
}
