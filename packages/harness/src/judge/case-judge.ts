import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ReefError } from '@reef/core/errors';
import { statIfPresent } from '@reef/core/paths';
import { decodeText, MB } from '@reef/core/read-file';
import { copyToScratch, withScratchFolder, writeScratchFile } from '@reef/core/scratch';
import { INPUT_LINES, previewFile } from '@reef/core/shorten';
import { visible } from '@reef/core/visible';
import type { Program } from '@reef/languages/program';
import { SOURCE_LIMIT_MB, stderrOf } from '@reef/languages/program';
import type { Case, CaseRules } from '@reef/problem/case-spec';
import { type CleanFile, cleanFile } from '@reef/problem/clean-text';
import type { ComparisonRules } from '@reef/problem/comparison';
import type { Helper, Problem } from '@reef/problem/problem';
import type { Verdict } from '@reef/results/verdict';
import type { Limits, Runner } from '@reef/runner/run';
import { type ByteSource, memorySource, withFileSource } from '../compare/byte-source.ts';
import type { Mismatch } from '../compare/compare-text.ts';
import { compare } from '../compare/compare-text.ts';
import { compareResults } from '../compare/compare-values.ts';
import { excerptOfStart } from '../compare/excerpt.ts';
import type { CaseFiles } from './checker.ts';
import { runChecker } from './checker.ts';
import { crashLineOf } from './crash-line.ts';
import type { BuiltHelper } from './helper-protocol.ts';
import { requireWorkingHelper } from './helper-self-test.ts';
import { hintFor } from './hints.ts';
import { interact } from './interactive-run.ts';
import { HELPER_LIMITS } from './limits.ts';
import { broken, failureOf, type Outcome } from './outcome.ts';
import type { Session } from './session.ts';
import { WarmProgram } from './warm-program.ts';

/** A built solver with the limits that apply to it. */
export interface BuiltSolver {
  program: Program;
  limits: Limits;
  /** How much of standard error to keep. */
  stderrBytes?: number;
}

/** Where a run folder holds the last run's standard output. A run folder is a scratch folder that serves one run at a time. */
export function outputPathIn(runFolder: string): string {
  return `${runFolder}/output`;
}

/** One case in one run folder. */
interface PreparedCase {
  input: CleanFile;
  answer?: CleanFile;
  rules: CaseRules;
  runFolder: string;
}

/** Gives verdicts for one problem. */
export class CaseJudge {
  private readonly session: Session;
  private readonly runner: Runner;
  private readonly warmChecker?: WarmProgram;
  private readonly problem: Problem;
  private readonly comparison?: ComparisonRules;
  readonly checker?: BuiltHelper;
  readonly interactor?: BuiltHelper;

  /** A `comparison` given here replaces the problem's own, and its checker. */
  static async prepare(session: Session, problem: Problem, comparison?: ComparisonRules): Promise<CaseJudge> {
    const build = async (helper?: Helper) => {
      const role = helper?.protocol === 'function' ? 'checker' : 'helper';
      return helper && { ...helper, program: await session.buildPart(problem, helper, { role }) };
    };
    const [checker, interactor] = await Promise.all(
      [comparison ? undefined : problem.checker, problem.interactor].map(build),
    );
    if (checker) await requireWorkingHelper(session.runner, checker, 'checker');
    if (interactor) await requireWorkingHelper(session.runner, interactor, 'interactor');
    return new CaseJudge(session, problem, comparison, checker, interactor);
  }

  private constructor(
    session: Session,
    problem: Problem,
    comparison?: ComparisonRules,
    checker?: BuiltHelper,
    interactor?: BuiltHelper,
  ) {
    this.session = session;
    this.runner = session.runner;
    this.warmChecker = checker && new WarmProgram(session, { program: checker.program, limits: HELPER_LIMITS });
    this.problem = problem;
    this.comparison = comparison;
    this.checker = checker;
    this.interactor = interactor;
  }

  /** Runs the solver on the case. Whatever goes wrong that is not the solver's doing comes back as FAIL. */
  async judge(
    built: BuiltSolver,
    { inputPath, answerPath, rules = {} }: Omit<Case, 'name'>,
    runFolder: string,
  ): Promise<Outcome> {
    try {
      const input = cleanFile(inputPath, `${runFolder}/input`);
      const answer = answerPath === undefined ? undefined : cleanFile(answerPath, `${runFolder}/answer`);
      const outcome = await (this.interactor
        ? this.converse(built, { input, answer, rules, runFolder })
        : this.run(built, { input, answer, rules, runFolder }));
      if (outcome.detail === undefined) return outcome;
      const stderr = outcome.run && stderrOf(built.program, outcome.run.stderr);
      const message = visible(await this.explained(outcome, built.program, runFolder));
      return {
        ...outcome,
        detail: {
          ...outcome.detail,
          message,
          input: previewFile(input.path, INPUT_LINES),
          stderr: stderr || undefined,
        },
      };
    } catch (error) {
      if (error instanceof ReefError) return broken(visible(error.message));
      throw error;
    }
  }

  /** The verdict on an output that is already in memory, by the quickest route. It is a hint. */
  async judgeOutput(input: string, answer: Buffer, output: Buffer, rules: CaseRules = {}): Promise<Verdict> {
    const { checker, warmChecker: quick } = this;
    if (checker === undefined) return this.mismatch(memorySource(answer), memorySource(output), rules)?.verdict ?? 'AC';
    return withScratchFolder(async (runFolder) => {
      const files = { input: `${runFolder}/input`, expected: `${runFolder}/answer`, actual: outputPathIn(runFolder) };
      writeScratchFile(files.input, input);
      writeScratchFile(files.expected, answer);
      writeScratchFile(files.actual, output);
      return (await runChecker(this.runner, { ...withArgs(checker, rules), quick }, files, runFolder)).verdict;
    });
  }

  close(): void {
    this.warmChecker?.cool();
  }

  private mismatch(expected: ByteSource, actual: ByteSource, rules: CaseRules): Mismatch | undefined {
    const comparison = this.comparison ?? rules.compare ?? this.problem.comparison;
    return (this.problem.settings.function ? compareResults : compare)(expected, actual, comparison);
  }

  private async explained(outcome: Outcome, program: Program, runFolder: string): Promise<string> {
    const { problem, session } = this;
    const pypy = problem.workspace.languages.find(({ name }) => name === 'pypy');
    const finding = outcome.verdict === 'RE' && outcome.run && crashLineOf(program, outcome.run);
    const hint = await hintFor(outcome, {
      problem,
      program,
      debug: session.options.debug,
      hasPyPy: async () => pypy !== undefined && (await session.builder(problem.workspace).toolchain(pypy)).found,
      printedNothing: !this.interactor && statIfPresent(outputPathIn(runFolder))?.size === 0,
    });
    return [finding, outcome.detail?.message, hint].filter(Boolean).join('\n');
  }

  private async run(built: BuiltSolver, prepared: PreparedCase): Promise<Outcome> {
    const { input, answer, rules, runFolder } = prepared;
    const stdoutPath = outputPathIn(runFolder);
    const limits = this.roomForAnswer(built.limits, answer);
    const run = await this.runner.run({ ...built, limits, args: rules.args, stdinPath: input.path, stdoutPath });
    return { ...(failureOf(run, limits) ?? (await this.checkInEitherEncoding(prepared))), run };
  }

  /** A CP949 source is built as UTF-8, and so prints UTF-8 where its answers are CP949. */
  private async checkInEitherEncoding(prepared: PreparedCase): Promise<Outcome> {
    const outcome = await this.check(prepared);
    const { answer, runFolder } = prepared;
    if (outcome.verdict === 'AC' || answer === undefined || answer.size > SOURCE_LIMIT_MB * MB) return outcome;
    const given = answer.bytes ?? readFileSync(answer.path);
    const text = isUtf8(given) ? '' : await decodeText(given);
    if (!/[가-힣]/.test(text) || text.includes('\ufffd')) return outcome;
    const [bytes, path] = [Buffer.from(text), join(runFolder, 'answer-utf8')];
    writeScratchFile(path, bytes);
    return this.check({ ...prepared, answer: { path, size: bytes.length, bytes } });
  }

  private async converse({ program, limits }: BuiltSolver, prepared: PreparedCase): Promise<Outcome> {
    const { rules, runFolder } = prepared;
    const files = helperFiles(prepared);
    const interactor = withArgs(this.interactor as BuiltHelper, rules);
    const outcome = await interact(this.runner, {
      solver: program,
      args: rules.args,
      limits,
      interactor,
      files,
      runFolder,
    });
    if (outcome.verdict !== 'AC' || this.checker === undefined) return outcome;
    return { ...(await runChecker(this.runner, this.checker, files, runFolder)), run: outcome.run };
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
      const { verdict, detail } = await runChecker(
        this.runner,
        withArgs(this.checker, rules),
        helperFiles(prepared),
        runFolder,
      );
      return { verdict, detail: detail && { ...detail, expected: start(answer.path), actual: start(outputPath) } };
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

/** Copies, because a helper that takes its arguments in another order would overwrite the stored case. */
function helperFiles({ input, answer, runFolder }: PreparedCase): CaseFiles {
  const copy = (file: CleanFile | undefined, name: string) => {
    const path = join(runFolder, name);
    if (file === undefined || file.bytes) writeScratchFile(path, file?.bytes ?? '');
    else copyToScratch(file.path, path);
    return path;
  };
  return { input: copy(input, 'input-copy'), expected: copy(answer, 'answer-copy'), actual: outputPathIn(runFolder) };
}

function withArgs(helper: BuiltHelper, { checkerArgs = helper.args }: CaseRules): BuiltHelper {
  return { ...helper, args: checkerArgs };
}
