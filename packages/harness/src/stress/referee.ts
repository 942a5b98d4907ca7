import { statSync } from 'node:fs';
import { join } from 'node:path';
import { ReefError } from '../core/errors.ts';
import { MB, readRange } from '../core/read-file.ts';
import { scratchFolder, writeScratchFile } from '../core/scratch.ts';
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

/** Sets a solver against the reference, one input at a time. A broken reference or checker is a `ReefError`. */
export class Referee {
  private readonly judge: CaseJudge;
  private readonly oracle: Oracle;
  private readonly solver: Contestant;
  private readonly slot = scratchFolder();
  /** The last failure that `screen` saw in a real process. */
  lastProcessFailure?: Counterexample;
  private warm: { reference?: WarmSolver; solver?: WarmSolver } = {};

  static async open(session: Session, problem: Problem, solver: Contestant): Promise<Referee> {
    const [judge, oracle] = await Promise.all([CaseJudge.prepare(session, problem), Oracle.open(session, problem)]);
    const referee = new Referee(judge, oracle, solver);
    if (judge.interactor === undefined) {
      const [reference, own] = await Promise.all(
        [oracle.contestant, solver].map((side) => WarmSolver.start(session.runner, side)),
      );
      referee.warm = { reference, solver: own };
    }
    return referee;
  }

  private constructor(judge: CaseJudge, oracle: Oracle, solver: Contestant) {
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

  /** The verdict by the quickest route. `timeFactor` stretches the solver's time limit. */
  async screen(input: string, timeFactor = 1): Promise<Verdict> {
    const [expected, actual] = await Promise.all([this.quickAnswer(input), this.warm.solver?.solve(input)]);
    if (actual === 'threw') return 'RE';
    if (actual && expected) return checked(await this.judge.judgeOutput(input, expected, actual, this.slot)).verdict;
    const limits = { ...this.solver.limits, timeMs: this.solver.limits.timeMs * timeFactor };
    this.lastProcessFailure = await this.failureOf({ ...this.solver, limits }, input, expected);
    return this.lastProcessFailure?.verdict ?? 'AC';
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
    return (await this.run(this.oracle.contestant, input, answer)).verdict === 'AC';
  }

  /** A reference that disagrees with a stored answer would put the blame on right solvers. */
  async checkReference(input: string, stored: Buffer, caseName: string): Promise<void> {
    const output = await this.warm.reference?.solve(input);
    if (output instanceof Buffer && (await this.judge.judgeOutput(input, stored, output, this.slot)).verdict === 'AC')
      return;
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

  private async failureOf(
    contestant: Contestant,
    input: string,
    expected: Buffer | undefined,
  ): Promise<Counterexample | undefined> {
    const { verdict, detail } = await this.run(contestant, input, expected);
    if (detail === undefined) return undefined;
    const outputPath = outputPathIn(this.slot);
    const actual = readRange(outputPath, 0, Math.min(MB, statSync(outputPath).size));
    return { input, expected: expected ?? Buffer.alloc(0), actual, verdict, detail };
  }

  private async requireReferencePasses(input: string, answer: Buffer | undefined, what: string): Promise<void> {
    const { verdict, detail } = await this.run(this.oracle.contestant, input, answer);
    if (detail)
      throw this.oracle.broken(
        `it gets ${verdict} against ${what}: ${detail.message}\n${detail.stderr ?? ''}`.trim(),
        input,
      );
  }

  private async run(contestant: Contestant, input: string, answer: Buffer | undefined): Promise<Outcome> {
    const [inputPath, answerPath] = [join(this.slot, 'case.in'), join(this.slot, 'case.out')];
    writeScratchFile(inputPath, input);
    writeScratchFile(answerPath, answer ?? '');
    return checked(await this.judge.judge(contestant, { inputPath, answerPath }, this.slot));
  }
}

function checked(outcome: Outcome): Outcome {
  if (outcome.verdict === 'FAIL') throw new ReefError(`FAIL: ${outcome.detail?.message}`);
  return outcome;
}
