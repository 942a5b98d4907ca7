import { join } from 'node:path';
import { BrokenProblem, ReefError } from '@reef/core/errors';
import { writeScratchFile } from '@reef/core/scratch';
import { CompileError } from '@reef/languages/program';
import type { Problem } from '@reef/problem/problem';
import type { BenchDocument, Growth } from '@reef/results/bench-document';
import { timeOf } from '@reef/runner/run';
import { mean, median } from 'simple-statistics';
import type { Progress } from '../events.ts';
import { OWN_GENERATOR } from '../inputs/input-source.ts';
import { inputBytes } from '../inputs/input-text.ts';
import { Inputs } from '../inputs/inputs.ts';
import type { BuiltSolver } from '../judge/built-solver.ts';
import { CaseJudge } from '../judge/case-judge.ts';
import { Reference, SlowReference } from '../judge/reference.ts';
import type { Session } from '../judge/session.ts';
import { startupTimer } from './accepted-solvers.ts';
import { solversToRace } from './choose-solvers.ts';
import { SolverFailure } from './race.ts';
import { growthExponent } from './statistics.ts';
import { livesOnKeptResults, workerRound } from './worker-round.ts';

const POINTS = 7;
const SEEDS = 5;
/** Work below this share of a runtime's start-up is lost in the start-up's own noise. */
const RESOLUTION = 0.2;

export interface ScaleOptions {
  timeLimitMs?: number;
  solvers?: readonly string[];
  generator?: string;
  onProgress(progress: Progress): void;
}

interface ScaledSolver extends BuiltSolver {
  growth: Growth;
  startupMs: number;
}

type Generated = { inputPath: string; answerPath?: string };

/** From about a hundredth of the largest size (or from 2) up to it, evenly on a log scale. */
function growingSizes(largest: number): number[] {
  const smallest = Math.min(largest, Math.max(2, largest / 128));
  return [
    ...new Set(
      Array.from({ length: POINTS }, (_, at) => Math.round(smallest * (largest / smallest) ** (at / (POINTS - 1)))),
    ),
  ];
}

/** Times one problem's solvers over growing inputs, judging every run, and adds their curves to the document. */
export async function scaleProblem(
  session: Session,
  problem: Problem,
  options: ScaleOptions,
  document: BenchDocument,
): Promise<void> {
  const inputs = await Inputs.open(session, problem);
  if (options.generator === OWN_GENERATOR) await inputs.chooseOrLearn(OWN_GENERATOR);
  if (inputs.largestSize === undefined)
    throw new ReefError(
      `${problem.id} has no input.ts, which --scale needs to know the sizes. With a validator, give --generator ${OWN_GENERATOR}.`,
    );
  const generator = inputs.chooseGenerator(options.generator);
  const judge = await CaseJudge.prepare(session, problem);
  const reference = await Reference.forAnswers(session, problem);
  const reject = (solver: string, message: string) => document.rejected.push({ problem: problem.id, solver, message });
  const solvers: ScaledSolver[] = [];
  for (const { name, solver } of solversToRace(problem, options.solvers ?? [], true)) {
    try {
      solvers.push(
        await prepare(session, problem, judge, await session.buildSolver(problem, solver, options), {
          solver: name,
          generator,
        }),
      );
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
      reject(name, `CE: ${error.message}`);
    }
  }
  const folder = session.context.scratch.folder();
  for (const size of growingSizes(inputs.largestSize)) {
    const going = solvers.filter(({ growth }) => growth.stopped === undefined);
    if (going.length === 0) break;
    options.onProgress({ stage: 'size', size });
    const cases: Generated[] = [];
    for (let seed = 1; seed <= SEEDS; seed++) {
      const input = inputBytes(await inputs.generateValid({ generator, seed, size }));
      const [inputPath, answerPath] = [join(folder, `${seed}.in`), join(folder, `${seed}.out`)];
      writeScratchFile(inputPath, input);
      // A plain reference may be too slow for the largest sizes, which are then timed but not checked.
      const answer = await reference?.answer(input).catch((error) => {
        if (!(error instanceof SlowReference)) throw error;
        document.warnings.push({
          problem: problem.id,
          message: `${problem.id}: the reference is too slow at size ${size}, so outputs there are not checked.`,
        });
      });
      if (answer) writeScratchFile(answerPath, answer);
      cases.push({ inputPath, answerPath: answer ? answerPath : undefined });
      if (reference && !answer) break;
    }
    for (const scaled of going) {
      const wrong = await measureAtSize(session, judge, scaled, size, cases, folder);
      if (wrong === undefined) continue;
      reject(scaled.growth.solver, wrong);
      solvers.splice(solvers.indexOf(scaled), 1);
    }
  }
  inputs.close();
  document.growth.push(...solvers.map(({ growth }) => ({ ...growth, exponent: growthExponent(growth.points) })));
}

async function prepare(
  session: Session,
  problem: Problem,
  judge: CaseJudge,
  built: BuiltSolver,
  names: { solver: string; generator: string },
): Promise<ScaledSolver> {
  const { program } = built;
  const time = await startupTimer(session, problem, built);
  const startupMs = time ? median([await time(), await time(), await time()]) : 0;
  const kind = program.modulePath && judge.outputJudge ? 'warm' : 'process';
  return {
    ...built,
    startupMs,
    growth: { problem: problem.id, ...names, kind, points: [], exponent: null, limitShare: null },
  };
}

/** Adds the point for one size. Returns what went wrong if the solver was rejected for anything but a limit. */
async function measureAtSize(
  session: Session,
  judge: CaseJudge,
  scaled: ScaledSolver,
  size: number,
  cases: Generated[],
  runFolder: string,
): Promise<string | undefined> {
  const { growth, program, limits, startupMs } = scaled;
  const times: number[] = [];
  for (const [at, generated] of cases.entries()) {
    const { verdict, run, detail } = await judge.judge(scaled, generated, runFolder);
    if (verdict === 'FAIL' || run === undefined) throw new BrokenProblem(`${detail?.message}`);
    if (verdict === 'TLE' || verdict === 'MLE') {
      Object.assign(growth, { stopped: `${verdict} at size ${size}`, limitShare: null });
      return undefined;
    }
    if (verdict !== 'AC' && verdict !== 'UNCHECKED')
      return `${verdict} on size ${size}, seed ${at + 1} of "${growth.generator}": ${detail?.message}`;
    times.push(timeOf(run));
  }
  growth.limitShare = Math.max(...times) / limits.timeMs;
  if (growth.kind === 'process') {
    const ms = mean(times) - startupMs;
    if (ms > RESOLUTION * startupMs) growth.points.push({ size, ms });
    return undefined;
  }
  try {
    const options = { inputPaths: cases.map(({ inputPath }) => inputPath), warmUpMs: 100, samplingMs: 50 };
    if (await livesOnKeptResults(session.runner, program, options.inputPaths))
      throw new SolverFailure(growth.solver, 'it keeps results');
    const samples = await workerRound(
      session.runner,
      new Map([[growth.solver, { program }]]),
      [growth.solver],
      options,
    );
    growth.points.push({ size, ms: median(samples.get(growth.solver) as number[]) });
  } catch (error) {
    if (!(error instanceof SolverFailure)) throw error;
    Object.assign(growth, { kind: 'process', points: [] });
  }
  return undefined;
}
