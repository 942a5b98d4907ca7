import { statSync } from 'node:fs';
import { join } from 'node:path';
import { AbortError, BrokenProblem } from '@reef/core/errors';
import { workAhead } from '@reef/core/parallel';
import { MB, readRange } from '@reef/core/read-file';
import { type Scratch, writeScratchFile } from '@reef/core/scratch';
import { stderrOf } from '@reef/languages/program';
import type { Case } from '@reef/problem/case-spec';
import { cleanBytes } from '@reef/problem/clean-text';
import type { Detail } from '@reef/results/test-document';
import type { Verdict } from '@reef/results/verdict';
import { isOverLimit, isRejection } from '@reef/results/verdict';
import type { Run } from '@reef/runner/run';
import { succeeded } from '@reef/runner/run';
import pLimit, { type LimitFunction } from 'p-limit';
import { inputBytes } from '../inputs/input-text.ts';
import type { BuiltSolver } from '../judge/built-solver.ts';
import type { CaseJudge } from '../judge/case-judge.ts';
import { outputPathIn } from '../judge/case-runner.ts';
import { KeptOutputs, type OutputSlot } from '../judge/kept-outputs.ts';
import type { Outcome } from '../judge/outcome.ts';
import { disagreement, type Reference } from '../judge/reference.ts';
import type { Session } from '../judge/session.ts';
import { WarmProgram } from '../judge/warm-program.ts';

/** A failure that fresh processes gave, on an input that the reference passes. */
export interface Counterexample {
  input: string;
  /** Absent where no reference could answer. */
  expected?: Buffer;
  /** At most its first megabyte. */
  actual: Buffer;
  verdict: Verdict;
  detail: Detail;
  /** The reference's name, if nothing else confirms `expected`. */
  soleReference?: string;
  /** Set if the input is known to be valid only by inference. */
  isInferred?: boolean;
  /** Set if Reef's own generator made the input, or the one that it was shrunk from. */
  isOwn?: boolean;
}

/** One input's verdict and cost. `failure` is set if a real process failed. */
export interface ProbeResult {
  verdict: Verdict;
  /** Whether it is only a hint: a warm run had a part in it, or a kept answer is in doubt. */
  isHint: boolean;
  /** What all of its runs took. */
  ms: number;
  /** The solver's, if it was a real process. */
  run?: Run;
  failure?: Counterexample;
}

export interface ProbeOptions {
  /** Stretches the solver's time limit. */
  timeFactor?: number;
  /** How long the reference may take. */
  patienceMs?: number;
  /** Whether nobody waits for the result any more. */
  abandoned?(): boolean;
}

const NO_ANSWER = /^\s*(null\s*)?$/;
const MOST_AHEAD = 64;
/** About this much work is begun ahead, which is also how long stopping takes. */
const AHEAD_MS = 40;

/** Sets a solver against the reference. A broken reference or checker is a `ReefError`. */
export class Probe {
  readonly judge: CaseJudge;
  readonly solver: BuiltSolver;
  readonly reference?: Reference;
  private readonly scratch: Scratch;
  private readonly concurrency: number;
  private readonly inTurn: LimitFunction;
  private readonly warm: { solver: WarmProgram; reference?: WarmProgram };
  private readonly openKeptAnswers?: () => Promise<KeptOutputs | undefined>;
  private keptAnswers?: Promise<KeptOutputs | undefined>;
  private isCooled = false;
  private hasConfirmedPass = false;
  private recentMs = AHEAD_MS;
  /** Whether some answer so far was more than nothing or `null`, which any solver that does nothing would match. */
  hasSeenAnswer = false;

  constructor(session: Session, judge: CaseJudge, solver: BuiltSolver, reference?: Reference) {
    this.judge = judge;
    this.scratch = session.context.scratch;
    this.solver = solver;
    this.reference = reference;
    this.concurrency = session.concurrency;
    this.inTurn = pLimit(session.concurrency);
    this.warm = {
      solver: new WarmProgram(session, solver),
      reference: reference && new WarmProgram(session, withOneServer(reference.built)),
    };
    if (reference && judge.outputJudge && session.options.keepsOutputs)
      this.openKeptAnswers = () => KeptOutputs.open(session, reference.built.program);
  }

  /** Whether a new input can get a verdict. An interactor gives one with no reference. */
  get canJudgeNewInputs(): boolean {
    return this.reference !== undefined || this.judge.outputJudge === undefined;
  }

  get isWarm(): boolean {
    return Object.values(this.warm).some((side) => side?.isWarm);
  }

  /** Whether both sides are modules in warm servers, where a run takes microseconds. */
  get isInProcess(): boolean {
    return Object.values(this.warm).every((side) => side?.isWarm && side.program.modulePath);
  }

  /** How many inputs to have in hand at once. */
  get width(): number {
    return Math.max(this.concurrency, this.isWarm ? Math.min(MOST_AHEAD, Math.floor(AHEAD_MS / this.recentMs)) : 0);
  }

  /** By the quickest route. */
  async screen(input: string, options: ProbeOptions = {}): Promise<ProbeResult> {
    const result = await this.quickly(input, options);
    this.recentMs += (result.ms - this.recentMs) / 8;
    return result;
  }

  /** Screens a stream of inputs in order, several at a time. */
  async *screenEach<T extends { text: string }>(inputs: AsyncIterator<T>, timeFactor = 1) {
    // The step that works is often among the first, so the look ahead starts short.
    let [taken, isOver] = [0, false];
    const width = () => Math.min(this.width, this.concurrency + taken);
    const screenings = workAhead(inputs, width, ({ text }) =>
      this.screen(text, { timeFactor, abandoned: () => isOver }),
    );
    try {
      for (let next = await screenings.next(); !next.done; next = await screenings.next()) {
        taken++;
        yield next.value;
      }
    } finally {
      isOver = true;
      await screenings.return(undefined);
    }
  }

  /** The failure in full, from fresh processes; nothing if the solver passes there. */
  async confirm(input: string, patienceMs?: number): Promise<Counterexample | undefined> {
    const expected = await this.answer(input, patienceMs);
    const { failure } = await this.runOnce(this.solver, input, expected);
    if (failure && this.reference) await this.requirePassesOwnAnswer(this.reference, input, expected);
    return failure;
  }

  /**
   * The same for an input that passed as a hint, where it is the solver that needs a fresh process. The reference gets
   * one only the first time, which shows whether it still gives the answers that were kept, or if the solver fails.
   */
  async confirmPass(input: string, patienceMs?: number): Promise<Counterexample | undefined> {
    const earlier = this.hasConfirmedPass && !this.isCooled ? (await this.slotFor(input))?.earlier : undefined;
    this.hasConfirmedPass = true;
    if (earlier === undefined) return this.confirm(input, patienceMs);
    const { failure } = await this.runOnce(this.solver, input, earlier);
    if (failure === undefined) return undefined;
    // A solver that fails only now and then gets no second chance, if the answer that it missed is still the answer.
    if (!(await this.answer(input, patienceMs))?.equals(earlier)) return this.confirm(input, patienceMs);
    await this.requirePassesOwnAnswer(this.reference as Reference, input, earlier);
    return failure;
  }

  /** The reference's, from a fresh process. There is none where outputs are not judged apart from their runs. */
  async answer(input: string, patienceMs?: number): Promise<Buffer | undefined> {
    if (this.judge.outputJudge === undefined || this.reference === undefined) return undefined;
    const began = performance.now();
    const output = cleanBytes(await this.reference.answer(inputBytes(input), patienceMs));
    const ms = performance.now() - began;
    (await this.slotFor(input))?.keep(output, ms);
    return output;
  }

  /** The same, for an answer that is going to be stored. */
  async answerToKeep(input: string): Promise<Buffer | undefined> {
    const answer = await this.answer(input);
    if (answer) await this.reference?.requireDefinedResult(inputBytes(input));
    return answer;
  }

  /** One fresh process. With no answer, an output is UNCHECKED, which is no failure. */
  runOnce(built: BuiltSolver, input: string, expected?: Buffer): Promise<ProbeResult> {
    return this.withFiles(input, expected, async (files, runFolder) => {
      const { verdict, detail, run } = await this.outcomeOn(built, files, runFolder);
      const failure = isRejection(verdict)
        ? { input, expected, verdict, detail: detail as Detail, actual: startOfOutput(runFolder) }
        : undefined;
      return { verdict, isHint: false, ms: run?.wallMs ?? 0, run, failure };
    });
  }

  /** Lends the input and its answer as a case's files, in a run folder. */
  withFiles<T>(
    input: string,
    expected: Buffer | undefined,
    use: (files: Omit<Case, 'name'>, runFolder: string) => Promise<T>,
  ): Promise<T> {
    return this.scratch.borrow((runFolder) => {
      const [inputPath, answerPath] = [join(runFolder, 'case.in'), expected && join(runFolder, 'case.out')];
      writeScratchFile(inputPath, inputBytes(input));
      if (answerPath) writeScratchFile(answerPath, expected as Buffer);
      return use({ inputPath, answerPath }, runFolder);
    });
  }

  /** One fresh process on a stored case. `actual` is the start of a rejected output. */
  runOnCase(built: BuiltSolver, stored: Case): Promise<Outcome & { actual?: Buffer }> {
    return this.scratch.borrow(async (runFolder) => {
      const outcome = await this.outcomeOn(built, stored, runFolder);
      return isRejection(outcome.verdict) ? { ...outcome, actual: startOfOutput(runFolder) } : outcome;
    });
  }

  private async outcomeOn(built: BuiltSolver, files: Omit<Case, 'name'>, runFolder: string): Promise<Outcome> {
    const outcome = await this.judge.judge(built, files, runFolder);
    if (outcome.verdict !== 'FAIL') return outcome;
    const denied = outcome.run?.denial === 'shown' ? `\n${stderrOf(built.program, outcome.run.stderr)}` : '';
    throw new BrokenProblem(`${outcome.detail?.message}${denied}`);
  }

  /** A reference that disagrees with an answer would put the blame on right solvers. One that is only slow does not. */
  private async requirePassesOwnAnswer(reference: Reference, input: string, answer: Buffer | undefined): Promise<void> {
    const { failure } = await this.runOnce(reference.built, input, answer);
    if (failure && !isOverLimit(failure.verdict)) throw disagreement(reference, failure, 'its own answer');
  }

  /** From now on, every input gets fresh processes. */
  cool(): void {
    this.isCooled = true;
    for (const side of Object.values(this.warm)) side?.cool();
    this.judge.outputJudge?.cool();
  }

  private async slotFor(input: string): Promise<OutputSlot | undefined> {
    this.keptAnswers ??= this.openKeptAnswers?.();
    return (await this.keptAnswers)?.slotFor(inputBytes(input));
  }

  private async quickly(input: string, { timeFactor = 1, patienceMs, abandoned }: ProbeOptions): Promise<ProbeResult> {
    const { outputJudge } = this.judge;
    const bytes = outputJudge && input.length <= MB ? inputBytes(input) : undefined;
    const slot = this.openKeptAnswers && !this.isCooled ? await this.slotFor(input) : undefined;
    const earlier = slot?.earlier;
    const [answered, solved] = await Promise.all(
      [earlier ? undefined : this.warm.reference, this.warm.solver].map((side) => bytes && side?.warm(bytes)),
    );
    const cold = <T>(work: () => Promise<T>) =>
      this.inTurn(() => (abandoned?.() ? Promise.reject(new AbortError()) : work()));
    const warmAnswer = answered && succeeded(answered.run) ? answered : undefined;
    if (warmAnswer) slot?.keep(cleanBytes(warmAnswer.output), warmAnswer.run.wallMs);
    let ms = (warmAnswer?.run.wallMs ?? 0) + (solved?.run.wallMs ?? 0);
    if (solved && !succeeded(solved.run)) return { verdict: 'RE', isHint: true, ms };
    if (solved && !this.canJudgeNewInputs) return { verdict: 'UNCHECKED', isHint: true, ms };
    const timedAnswer = async () => {
      const began = performance.now();
      return this.answer(input, patienceMs).finally(() => {
        ms += performance.now() - began;
      });
    };
    const expected = earlier ?? warmAnswer?.output ?? (await cold(timedAnswer));
    this.hasSeenAnswer ||= expected === undefined || !NO_ANSWER.test(expected.toString('latin1', 0, 64));
    if (outputJudge && bytes && solved && expected)
      return { verdict: await outputJudge.judgeOutput(bytes, expected, solved.output), isHint: true, ms };
    const limits = { ...this.solver.limits, timeMs: this.solver.limits.timeMs * timeFactor };
    const result = await cold(() => this.runOnce({ ...this.solver, limits }, input, expected));
    // A broken limit may be shown with no second run, so the answer beside it must not be a kept one.
    if (earlier && result.failure && isOverLimit(result.verdict)) result.failure.expected = await cold(timedAnswer);
    // A fresh process that passed need not run again, once the kept answers have been put to the test.
    const isInDoubt = earlier !== undefined && !(result.verdict === 'AC' && this.hasConfirmedPass);
    return { ...result, isHint: warmAnswer !== undefined || isInDoubt, ms: ms + result.ms };
  }
}

/** New servers bring out a solver's reliance on a hash seed. A right answer is right under any seed. */
function withOneServer({ program, limits }: BuiltSolver): BuiltSolver {
  return { program: { ...program, needsNewServers: false }, limits };
}

function startOfOutput(runFolder: string): Buffer {
  return readRange(outputPathIn(runFolder), 0, Math.min(MB, statSync(outputPathIn(runFolder)).size));
}
