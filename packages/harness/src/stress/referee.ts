import { statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { ReefError } from '../core/errors.ts';
import { workAhead } from '../core/parallel.ts';
import { MB, readRange } from '../core/read-file.ts';
import { withScratchFolder, writeScratchFile } from '../core/scratch.ts';
import { preview } from '../core/shorten.ts';
import { CaseJudge, type Contestant, outputPathIn } from '../judge/case-judge.ts';
import { Oracle } from '../judge/oracle.ts';
import type { Outcome } from '../judge/outcome.ts';
import type { Session } from '../judge/session.ts';
import { cleanBytes } from '../problem/clean-text.ts';
import type { Problem } from '../problem/problem.ts';
import type { Detail } from '../results/test-document.ts';
import type { Verdict } from '../results/verdict.ts';
import { WarmSolver } from './warm-solver.ts';

/** A failure that fresh processes gave, on an input that the reference passes. */
export interface Counterexample {
  input: string;
  expected: Buffer;
  /** At most its first megabyte. */
  actual: Buffer;
  verdict: Verdict;
  detail: Detail;
}

/** A verdict by the quickest route. `failure` is set if it came from a real process. */
export interface Screening {
  verdict: Verdict;
  failure?: Counterexample;
}

/** Sets a solver against the reference. A broken reference or checker is a `ReefError`. */
export class Referee {
  private readonly judge: CaseJudge;
  private readonly oracle: Oracle;
  private readonly solver: Contestant;
  private readonly lanes: number;
  private warm: { reference?: WarmSolver; solver?: WarmSolver } = {};

  static async open(session: Session, problem: Problem, solver: Contestant): Promise<Referee> {
    const [judge, oracle] = await Promise.all([CaseJudge.prepare(session, problem), Oracle.open(session, problem)]);
    // Where the limit is on wall time, runs side by side could cause a false TLE.
    const referee = new Referee(judge, oracle, solver, session.runner.shortfall ? 1 : availableParallelism());
    if (judge.interactor === undefined) {
      const [reference, own] = await Promise.all(
        [oracle.contestant, solver].map((side) => WarmSolver.start(session.runner, side)),
      );
      referee.warm = { reference, solver: own };
    }
    return referee;
  }

  private constructor(judge: CaseJudge, oracle: Oracle, solver: Contestant, lanes: number) {
    this.lanes = lanes;
    this.judge = judge;
    this.oracle = oracle;
    this.solver = solver;
  }

  /** How many of the solver and the reference run in workers. */
  get warmSides(): number {
    return Object.values(this.warm).filter((side) => side?.alive).length;
  }

  /** Lets the workers start on inputs that are about to be screened. */
  expect(inputs: string[]): void {
    for (const side of Object.values(this.warm)) side?.expect(inputs);
  }

  /** `timeFactor` stretches the solver's time limit. */
  async screen(input: string, timeFactor = 1): Promise<Screening> {
    const [expected, actual] = await Promise.all([this.quickAnswer(input), this.warm.solver?.solve(input)]);
    if (actual === 'threw') return { verdict: 'RE' };
    if (actual && expected) return { verdict: await this.verdictOn(input, expected, actual) };
    const limits = { ...this.solver.limits, timeMs: this.solver.limits.timeMs * timeFactor };
    const failure = await this.failureOf({ ...this.solver, limits }, input, expected);
    return { verdict: failure?.verdict ?? 'AC', failure };
  }

  /** Screens a stream of inputs in order, on every core where they need processes. */
  screenEach<T extends { text: string }>(inputs: AsyncIterator<T>, timeFactor = 1) {
    return workAhead(
      inputs,
      () => (this.warmSides === 2 ? 1 : this.lanes),
      ({ text }) => this.screen(text, timeFactor),
    );
  }

  /** The failure in full, from fresh processes; nothing if the solver passes there. */
  async confirm(input: string): Promise<Counterexample | undefined> {
    const expected = this.judge.interactor ? undefined : cleanBytes(await this.oracle.answer(input));
    const failure = await this.failureOf(this.solver, input, expected);
    if (failure) await this.requireReferencePasses(input, expected, 'its own answer');
    return failure;
  }

  /** Whether the reference, in a fresh process, agrees with this answer. */
  async isTrueAnswer(input: string, answer: Buffer): Promise<boolean> {
    return (await this.failureOf(this.oracle.contestant, input, answer)) === undefined;
  }

  /** A reference that disagrees with a stored answer would put the blame on right solvers. */
  async checkReference(input: string, stored: Buffer, caseName: string): Promise<void> {
    const output = await this.warm.reference?.solve(input);
    if (output instanceof Buffer && (await this.verdictOn(input, stored, output)) === 'AC') return;
    await this.requireReferencePasses(input, stored, `the stored case ${caseName}`);
  }

  /** From now on, every input gets fresh processes. */
  async cool(): Promise<void> {
    await Promise.all(Object.values(this.warm).map((side) => side?.close()));
    this.warm = {};
  }

  private async quickAnswer(input: string): Promise<Buffer | undefined> {
    if (this.judge.interactor) return undefined;
    const output = await this.warm.reference?.solve(input);
    return cleanBytes(output instanceof Buffer ? output : await this.oracle.answer(input));
  }

  private async verdictOn(input: string, expected: Buffer, actual: Buffer): Promise<Verdict> {
    return checked(await withScratchFolder((slot) => this.judge.judgeOutput(input, expected, actual, slot))).verdict;
  }

  private failureOf(
    contestant: Contestant,
    input: string,
    expected: Buffer = Buffer.alloc(0),
  ): Promise<Counterexample | undefined> {
    return withScratchFolder(async (slot) => {
      const [inputPath, answerPath, outputPath] = [join(slot, 'case.in'), join(slot, 'case.out'), outputPathIn(slot)];
      writeScratchFile(inputPath, input);
      writeScratchFile(answerPath, expected);
      const { verdict, detail } = checked(await this.judge.judge(contestant, { inputPath, answerPath }, slot));
      return (
        detail && {
          input,
          expected,
          verdict,
          detail,
          actual: readRange(outputPath, 0, Math.min(MB, statSync(outputPath).size)),
        }
      );
    });
  }

  private async requireReferencePasses(input: string, answer: Buffer | undefined, what: string): Promise<void> {
    const failure = await this.failureOf(this.oracle.contestant, input, answer);
    if (failure === undefined) return;
    const { message, stderr = '' } = failure.detail;
    throw this.oracle.broken(
      `it gets ${failure.verdict} against ${what}: ${message}\n${stderr}`.trim(),
      preview(Buffer.from(input)),
    );
  }
}

function checked(outcome: Outcome): Outcome {
  if (outcome.verdict === 'FAIL') throw new ReefError(`FAIL: ${outcome.detail?.message}`);
  return outcome;
}
