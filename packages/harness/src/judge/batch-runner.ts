import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { statIfPresent } from '@reef/core/paths';
import { MB } from '@reef/core/read-file';
import { type Scratch, writeScratchFile } from '@reef/core/scratch';
import type { Program } from '@reef/languages/program';
import { SOURCE_LIMIT_MB } from '@reef/languages/program';
import type { CaseRules } from '@reef/problem/case-spec';
import type { CleanFile } from '@reef/problem/clean-text';
import type { ComparisonRules } from '@reef/problem/comparison';
import type { Problem } from '@reef/problem/problem';
import { isWrongOutput, type Verdict } from '@reef/results/verdict';
import { allowing } from '@reef/runner/confinement';
import type { Limits, Runner } from '@reef/runner/run';
import { type ByteSource, memorySource, withFileSource } from '../compare/byte-source.ts';
import type { Mismatch } from '../compare/compare-text.ts';
import { comparerFor } from '../compare/comparer.ts';
import { excerptOfStart } from '../compare/excerpt.ts';
import type { BuiltSolver } from './built-solver.ts';
import { type CaseRunner, helperFiles, type OutputJudge, outputPathIn, type PreparedCase } from './case-runner.ts';
import { runChecker } from './checker.ts';
import { type BuiltHelper, withArgs } from './helper-protocol.ts';
import { buildHelper } from './helper-self-test.ts';
import { HELPER_LIMITS } from './limits.ts';
import { failureOf, type Outcome } from './outcome.ts';
import { inSameEncoding, programForUtf8, type Texts, withInputAsUtf8 } from './same-encoding.ts';
import type { Session } from './session.ts';
import { WarmProgram } from './warm-program.ts';

/** Runs a solver on an input file to its end, and then compares or checks its output. */
export class BatchRunner implements CaseRunner, OutputJudge {
  readonly helpers: Program[];
  readonly outputJudge = this;
  private readonly scratch: Scratch;
  private readonly runner: Runner;
  private readonly problem: Problem;
  private readonly comparison?: ComparisonRules;
  private readonly checker?: BuiltHelper;
  private readonly warmChecker?: WarmProgram;

  static async open(session: Session, problem: Problem, comparison?: ComparisonRules): Promise<BatchRunner> {
    const checker = problem.checker && (await buildHelper(session, problem, problem.checker, 'checker'));
    return new BatchRunner(session, problem, comparison, checker);
  }

  private constructor(session: Session, problem: Problem, comparison?: ComparisonRules, checker?: BuiltHelper) {
    this.runner = session.runner;
    this.scratch = session.context.scratch;
    this.problem = problem;
    this.comparison = comparison;
    this.checker = checker;
    this.helpers = checker ? [checker.program] : [];
    this.warmChecker =
      checker &&
      new WarmProgram(session, { program: readingLentFolders(checker.program, this.scratch), limits: HELPER_LIMITS });
  }

  async run(built: BuiltSolver, given: PreparedCase): Promise<Outcome> {
    const prepared = this.problem.settings.function ? await withInputAsUtf8(given) : given;
    const outcome = await this.runOnce(built, prepared);
    const mayBeEncoding = isWrongOutput(outcome.verdict) || outcome.verdict === 'RE';
    const program = mayBeEncoding && (await programForUtf8(built.program, prepared.input, prepared.answer));
    return program ? this.runOnce({ ...built, program }, prepared) : outcome;
  }

  async judgeOutput(input: Buffer, answer: Buffer, output: Buffer, rules: CaseRules = {}): Promise<Verdict> {
    const verdict = await this.verdictOn(input, { answer, output }, rules);
    const texts = verdict === 'AC' ? undefined : await inSameEncoding({ answer, output });
    return texts && (await this.verdictOn(input, texts, rules)) === 'AC' ? 'AC' : verdict;
  }

  cool(): void {
    this.warmChecker?.cool();
  }

  private async runOnce(built: BuiltSolver, prepared: PreparedCase): Promise<Outcome> {
    const { input, answer, rules, runFolder } = prepared;
    const stdoutPath = outputPathIn(runFolder);
    const limits = this.roomForAnswer(built.limits, answer);
    const run = await this.runner.run({ ...built, limits, args: rules.args, stdinPath: input.path, stdoutPath });
    const outcome = failureOf(run, limits) ?? (await this.checkInEitherEncoding(prepared));
    return { ...outcome, run, printedNothing: outcome.verdict !== 'AC' && statIfPresent(stdoutPath)?.size === 0 };
  }

  private async verdictOn(input: Buffer, { answer, output }: Texts, rules: CaseRules): Promise<Verdict> {
    const { checker, warmChecker } = this;
    if (checker === undefined) return this.mismatch(memorySource(answer), memorySource(output), rules)?.verdict ?? 'AC';
    return this.scratch.borrow(async (runFolder) => {
      const files = { input: `${runFolder}/input`, expected: `${runFolder}/answer`, actual: outputPathIn(runFolder) };
      writeScratchFile(files.input, input);
      writeScratchFile(files.expected, answer);
      writeScratchFile(files.actual, output);
      return (await runChecker(this.runner, { ...withArgs(checker, rules), warm: warmChecker }, files, runFolder))
        .verdict;
    });
  }

  private mismatch(expected: ByteSource, actual: ByteSource, rules: CaseRules): Mismatch | undefined {
    const comparison = this.comparison ?? rules.compare ?? this.problem.comparison;
    return comparerFor(this.problem.settings)(expected, actual, comparison);
  }

  private async checkInEitherEncoding(prepared: PreparedCase): Promise<Outcome> {
    const outcome = await this.check(prepared);
    const { answer, runFolder } = prepared;
    if (outcome.verdict === 'AC' || answer === undefined) return outcome;
    const paths = [answer.path, outputPathIn(runFolder)];
    if (paths.some((path) => statSync(path).size > SOURCE_LIMIT_MB * MB)) return outcome;
    const texts = await inSameEncoding({ answer: readFileSync(paths[0]), output: readFileSync(paths[1]) });
    if (texts === undefined) return outcome;
    const again = await this.scratch.borrow((folder) => {
      const converted = { path: join(folder, 'answer'), size: texts.answer.length, bytes: texts.answer };
      writeScratchFile(converted.path, texts.answer);
      writeScratchFile(outputPathIn(folder), texts.output);
      return this.check({ ...prepared, answer: converted, runFolder: folder });
    });
    return texts.isGuess && again.verdict !== 'AC' ? outcome : again;
  }

  private async check(prepared: PreparedCase): Promise<Outcome> {
    const { answer, rules, runFolder } = prepared;
    const outputPath = outputPathIn(runFolder);
    const start = (path: string) => withFileSource(path, excerptOfStart);
    if (answer === undefined) {
      return {
        verdict: 'UNCHECKED',
        detail: { message: 'this case has no answer file, so the output was not checked', actual: start(outputPath) },
      };
    }
    if (this.checker) {
      const { verdict, detail, award } = await runChecker(
        this.runner,
        withArgs(this.checker, rules),
        helperFiles(prepared),
        runFolder,
      );
      return {
        verdict,
        award,
        detail: detail && { ...detail, expected: start(answer.path), actual: start(outputPath) },
      };
    }
    const against = (expected: ByteSource) =>
      withFileSource(outputPath, (actual) => this.mismatch(expected, actual, rules));
    const mismatch = answer.bytes ? against(memorySource(answer.bytes)) : withFileSource(answer.path, against);
    if (mismatch === undefined) return { verdict: 'AC' };
    const { verdict, tokens, ...detail } = mismatch;
    return { verdict, tokens, detail };
  }

  /** The default output limit must never reject the right answer. */
  private roomForAnswer(limits: Limits, answer: CleanFile | undefined): Limits {
    const neededMb = Math.ceil((2 * (answer?.size ?? 0)) / MB);
    return this.problem.settings.outputLimitMb === undefined && neededMb > limits.outputMb
      ? { ...limits, outputMb: neededMb }
      : limits;
  }
}

/** A warm checker is started before it is known in which run folders its files will be. */
function readingLentFolders(program: Program, { lentRoot }: Scratch): Program {
  const serve = async () => {
    const server = await program.serve?.();
    return server && allowing(server, { reads: [lentRoot] });
  };
  return program.serve && program.confinement ? { ...program, serve } : program;
}
