import { join } from 'node:path';
import { ReefError } from '@reef/core/errors';
import { remembered } from '@reef/core/memo';
import type { Program } from '@reef/languages/program';
import type { Case } from '@reef/problem/case-spec';
import { cleanFile, readCleanBytes } from '@reef/problem/clean-text';
import type { Problem } from '@reef/problem/problem';
import type { Measurement } from '@reef/results/bench-document';
import { timeOf } from '@reef/runner/run';
import { mean, median } from 'simple-statistics';
import type { CaseJudge } from '../judge/case-judge.ts';
import type { Session } from '../judge/session.ts';
import { type AcceptedSolver, startupTimer } from './accepted-solvers.ts';
import { type Round, SolverFailure } from './race.ts';
import type { LoopOutline } from './worker-main.ts';
import { askOnce, livesOnKeptResults, type WorkerEntry, workerRound } from './worker-round.ts';

const WARM = 'solve, warm';
const PROCESS = 'whole process';
const PROCESS_CASES = 3;
const WORKER_CASES = 64;
/** Cases are left out of the warm workloads once a pass over them would take about this long. */
const PASS_MS = 600;
/** Up to this much of a process's time is Node's start and cold code, which a warm call does not pay. */
const COLD_MS = 150;

export interface Workload {
  name: string;
  kind: Measurement['kind'];
  solverNames: string[];
  /** Times are the mean over these. */
  cases: Case[];
  round: Round;
  /** What else was measured along the way. */
  extras?(solver: string): Partial<Measurement>;
}

export interface BenchSetup {
  session: Session;
  problem: Problem;
  judge: CaseJudge;
  solvers: AcceptedSolver[];
  cases: Case[];
}

/** The hot loops of a bench.ts. `rename` gives a variant its name in the race, or nothing to leave it out. */
export async function loopEntries(session: Session, home: Problem, rename: (variant: string) => string | undefined) {
  if (home.benchPath === undefined) return [];
  const file = session.context.show(home.benchPath);
  const program = await session.buildPart(home, { path: home.benchPath }, { role: 'helper' });
  const reply = await askOnce<LoopOutline[] | undefined>(session.runner, program, {
    outline: program.modulePath as string,
  });
  if (!reply.ok) throw new ReefError(`${file} failed while loading: ${reply.error}`);
  if (reply.value === undefined)
    throw new ReefError(
      `${file} must export, as its default, a list of hotLoop(name, { solver: variant({ prepare, run }) }) with different names.`,
    );
  return reply.value.flatMap(({ name, variants, agreeOn }) =>
    variants.flatMap((variant) => {
      const solver = rename(variant);
      return solver === undefined ? [] : [{ solver, entry: { program, agreeOn, loop: { name, variant } } }];
    }),
  );
}

export function loopWorkload(setup: BenchSetup, name: string, entries: Map<string, WorkerEntry>): Workload {
  const cases = workerCases(setup);
  // Preparing a sample's state can outlast `samplingMs`, and the median of two samples follows every swing of the machine.
  const options = { inputPaths: inputPathsOf(setup, cases), warmUpMs: 50, samplingMs: 30, leastTurns: 4 };
  // The first variant of each bench.ts sets the outcomes. An earlier revision's may mean something else by them.
  const firsts = new Map<Program, { solver: string; outcomes: string[] }>();
  const verifying = new Map(
    [...entries].map(([solver, entry]) => {
      const verify = async (outcomes: string[]) => {
        const first = remembered(firsts, entry.program, () => ({ solver, outcomes }));
        const at = outcomes.findIndex((outcome, index) => outcome !== first.outcomes[index]);
        return at < 0
          ? undefined
          : `it disagrees with ${first.solver} on ${entry.agreeOn}, in the case ${cases[at].name}`;
      };
      return [solver, entry.agreeOn === undefined ? entry : { ...entry, verify }];
    }),
  );
  return {
    name,
    kind: 'loop',
    cases,
    solverNames: [...entries.keys()],
    round: (order, index) => workerRound(setup.session.runner, index === 0 ? verifying : entries, order, options),
    extras: (solver) => ({ checked: entries.get(solver)?.agreeOn !== undefined }),
  };
}

/** The solvers whose `solve` can be timed warm. The others are told to `warn`, if they only keep results. */
export async function solversToTimeWarm(setup: BenchSetup, warn: (message: string) => void): Promise<AcceptedSolver[]> {
  const able: AcceptedSolver[] = [];
  for (const solver of setup.judge.outputJudge ? setup.solvers.filter(({ program }) => program.modulePath) : []) {
    if (await livesOnKeptResults(setup.session.runner, solver.program, inputPathsOf(setup, workerCases(setup))))
      warn(
        `${solver.name} is left out of "${WARM}": it keeps state between calls, such as a memo, so only "${PROCESS}" can rank it.`,
      );
    else able.push(solver);
  }
  return able;
}

/** One case alone, warm if every solver can be timed so. */
export async function caseWorkload(setup: BenchSetup, at: number, able: AcceptedSolver[]): Promise<Workload> {
  const narrow = (solver: AcceptedSolver) => ({ ...solver, cells: [solver.cells[at]] });
  const one = { ...setup, cases: [setup.cases[at]], solvers: setup.solvers.map(narrow) };
  const workload = able.length === setup.solvers.length ? warmWorkload(one, able) : await processWorkload(one);
  return { ...workload, name: `${workload.name}, on ${one.cases[0].name}`, extras: () => ({ byCase: true }) };
}

export function warmWorkload(setup: BenchSetup, able: AcceptedSolver[]): Workload {
  const { session, judge } = setup;
  const cases = workerCases(setup);
  const verify = async (outputs: string[]) => {
    for (const [at, { name, inputPath, answerPath, rules }] of cases.entries()) {
      const [input, answer] = [inputPath, answerPath as string].map(readCleanBytes);
      const verdict = await judge.outputJudge?.judgeOutput(input, answer, Buffer.from(outputs[at]), rules);
      if (verdict !== 'AC')
        return `called again in one process it gets ${verdict} on ${name}, so it keeps state between calls`;
    }
    return undefined;
  };

  const options = { inputPaths: able.length > 0 ? inputPathsOf(setup, cases) : [], warmUpMs: 100, samplingMs: 80 };
  const entries = (index: number) =>
    new Map(able.map(({ name, program }) => [name, { program, verify: index === 0 ? verify : undefined }]));
  return {
    name: WARM,
    kind: 'warm',
    cases,
    solverNames: able.map(({ name }) => name),
    round: (order, index) => workerRound(session.runner, entries(index), order, options),
  };
}

/** A judge's limit is on the worst case, so this times the few slowest ones. Every timed run is also judged. */
export async function processWorkload(setup: BenchSetup): Promise<Workload> {
  const { session, problem, judge, solvers } = setup;
  const cases = slowestFirst(setup)
    .slice(0, PROCESS_CASES)
    .map(({ testCase }) => testCase);
  const runFolder = session.context.scratch.folder();
  const startups = new Map<unknown, { time?: () => Promise<number>; samples: number[] }>();
  for (const solver of solvers) {
    if (!startups.has(solver.program.language?.name)) {
      startups.set(solver.program.language?.name, {
        time: await startupTimer(session, problem, solver),
        samples: [],
      });
    }
  }
  const solverNamed = (name: string) => solvers.find((solver) => solver.name === name) as AcceptedSolver;
  return {
    name: PROCESS,
    kind: 'process',
    cases,
    solverNames: solvers.map(({ name }) => name),
    async round(order) {
      const times = new Map(order.map((name): [string, number[]] => [name, []]));
      for (const [at, testCase] of cases.entries()) {
        for (const name of at % 2 === 0 ? order : order.toReversed()) {
          const { verdict, run, detail } = await judge.judge(solverNamed(name), testCase, runFolder);
          if (verdict !== 'AC' || run === undefined)
            throw new SolverFailure(name, `${verdict} on ${testCase.name}, which it had passed: ${detail?.message}`);
          times.get(name)?.push(timeOf(run));
        }
      }
      for (const { time, samples } of startups.values()) if (time) samples.push(await time());
      return new Map([...times].map(([name, own]) => [name, [mean(own)]]));
    },
    extras(name) {
      const { program, cells } = solverNamed(name);
      const samples = startups.get(program.language?.name)?.samples ?? [];
      const peakRssBytes = cells.reduce((most, cell) => Math.max(most, cell.peakRssBytes ?? 0), 0) || null;
      return { startupMs: samples.length > 0 ? median(samples) : null, peakRssBytes };
    },
  };
}

function slowestFirst({ cases, solvers }: BenchSetup) {
  const timed = cases.map((testCase, at) => ({
    testCase,
    ms: Math.max(0, ...solvers.map(({ cells }) => (cells[at] ? timeOf(cells[at]) : 0))),
  }));
  return timed.sort((a, b) => b.ms - a.ms);
}

function workerCases(setup: BenchSetup): Case[] {
  let spentMs = 0;
  const chosen = slowestFirst({
    ...setup,
    solvers: setup.solvers.filter(({ program }) => program.scriptPath),
  }).filter(({ ms }, at) => {
    spentMs += Math.max(0, ms - COLD_MS);
    return at === 0 || (at < WORKER_CASES && spentMs < PASS_MS);
  });
  return setup.cases.filter((testCase) => chosen.some((pick) => pick.testCase === testCase));
}

function inputPathsOf({ session }: BenchSetup, cases: Case[]): string[] {
  const folder = session.context.scratch.folder();
  return cases.map(({ inputPath }, at) => cleanFile(inputPath, join(folder, String(at))).path);
}
