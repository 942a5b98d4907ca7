import { readFileSync } from 'node:fs';
import { ReefError } from '@reef/core/errors';
import { statIfPresent } from '@reef/core/paths';
import { INPUT_LINES, previewFile } from '@reef/core/shorten';
import { visible } from '@reef/core/visible';
import type { Program } from '@reef/languages/program';
import { stderrOf } from '@reef/languages/program';
import type { Case } from '@reef/problem/case-spec';
import { cleanFile, readCleanBytes } from '@reef/problem/clean-text';
import type { ComparisonRules } from '@reef/problem/comparison';
import type { Problem } from '@reef/problem/problem';
import type { RunTexts } from '../events.ts';
import type { BuiltSolver } from './built-solver.ts';
import type { CaseRunner, OutputJudge } from './case-runner.ts';
import { outputPathIn } from './case-runner.ts';
import { crashLineOf } from './crash-line.ts';
import { hintFor } from './hints.ts';
import { broken, type Outcome } from './outcome.ts';
import { runModeOf } from './run-mode.ts';
import type { Session } from './session.ts';

const WHOLE_TEXT_BYTES = 256 * 1024;

/** Gives verdicts for one problem, with all that the user needs to understand a failure. */
export class CaseJudge {
  private readonly session: Session;
  private readonly problem: Problem;
  private readonly caseRunner: CaseRunner;

  /** A `comparison` given here replaces the problem's own, and its checker. */
  static async prepare(session: Session, problem: Problem, comparison?: ComparisonRules): Promise<CaseJudge> {
    const judged = comparison ? { ...problem, checker: undefined } : problem;
    return new CaseJudge(session, problem, await runModeOf(problem).open(session, judged, comparison));
  }

  private constructor(session: Session, problem: Problem, caseRunner: CaseRunner) {
    this.session = session;
    this.problem = problem;
    this.caseRunner = caseRunner;
  }

  get helpers(): Program[] {
    return this.caseRunner.helpers;
  }

  get outputJudge(): OutputJudge | undefined {
    return this.caseRunner.outputJudge;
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
      const outcome = await this.caseRunner.run(built, { input, answer, rules, runFolder });
      if (outcome.detail === undefined) return outcome;
      const stderr = outcome.run && stderrOf(built.program, outcome.run.stderr);
      const message = visible(await this.explained(outcome, built.program));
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
      if (error instanceof ReefError) return broken(visible(this.session.context.messageOf(error)));
      throw error;
    }
  }

  /** The whole texts of the case that was last judged in `runFolder`, for a front end to set side by side. */
  textsOf({ inputPath, answerPath }: Case, runFolder: string): RunTexts {
    const isShort = (path: string) => (statIfPresent(path)?.size ?? Number.POSITIVE_INFINITY) <= WHOLE_TEXT_BYTES;
    const caseText = (path?: string) =>
      path !== undefined && isShort(path) ? readCleanBytes(path).toString() : undefined;
    const outputPath = outputPathIn(runFolder);
    const actual = this.outputJudge && isShort(outputPath) ? readFileSync(outputPath, 'utf8') : undefined;
    return { input: caseText(inputPath), expected: caseText(answerPath), actual };
  }

  private async explained(outcome: Outcome, program: Program): Promise<string> {
    const { problem, session } = this;
    const pypy = problem.workspace.languages.find(({ name }) => name === 'pypy');
    const finding = outcome.verdict === 'RE' && outcome.run && crashLineOf(session.context, program, outcome.run);
    const hint = await hintFor(outcome, {
      problem,
      program,
      debug: session.options.debug,
      hasPyPy: async () => pypy !== undefined && (await session.builder(problem.workspace).toolchain(pypy)).found,
    });
    return [finding, outcome.detail?.message, hint].filter(Boolean).join('\n');
  }
}
