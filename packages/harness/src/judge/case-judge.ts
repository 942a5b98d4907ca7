import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { ReefError } from '@reef/core/errors';
import { statIfPresent } from '@reef/core/paths';
import { copyToScratch } from '@reef/core/scratch';
import { INPUT_LINES, previewFile } from '@reef/core/shorten';
import { visible } from '@reef/core/visible';
import type { Program } from '@reef/languages/program';
import { stderrOf } from '@reef/languages/program';
import type { Case } from '@reef/problem/case-spec';
import { cleanFile, readCleanBytes } from '@reef/problem/clean-text';
import type { ComparisonRules } from '@reef/problem/comparison';
import type { Problem } from '@reef/problem/problem';
import type { Place } from '@reef/results/test-document';
import { memorySource } from '../compare/byte-source.ts';
import { comparerFor } from '../compare/comparer.ts';
import type { RunTexts } from '../events.ts';
import type { BuiltSolver } from './built-solver.ts';
import type { CaseRunner, OutputJudge, PreparedCase } from './case-runner.ts';
import { outputPathIn } from './case-runner.ts';
import { crashLineOf, placeOfCrash } from './crash-line.ts';
import { type Comparing, hintFor } from './hints.ts';
import { broken, type Outcome } from './outcome.ts';
import { runModeOf } from './run-mode.ts';
import type { Session } from './session.ts';

const WHOLE_TEXT_BYTES = 256 * 1024;
/** A hint is not worth sorting more than this. */
const HINT_BYTES = 1024 * 1024;

/** Gives verdicts for one problem, with all that the user needs to understand a failure. */
export class CaseJudge {
  private readonly session: Session;
  private readonly problem: Problem;
  private readonly caseRunner: CaseRunner;
  private readonly comparison?: ComparisonRules;

  /** A `comparison` given here replaces the problem's own, and its checker. */
  static async prepare(session: Session, problem: Problem, comparison?: ComparisonRules): Promise<CaseJudge> {
    const judged = comparison ? { ...problem, checker: undefined } : problem;
    return new CaseJudge(session, problem, await runModeOf(problem).open(session, judged, comparison), comparison);
  }

  private constructor(session: Session, problem: Problem, caseRunner: CaseRunner, comparison?: ComparisonRules) {
    this.session = session;
    this.problem = problem;
    this.caseRunner = caseRunner;
    this.comparison = comparison;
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
      const prepared = { input, answer, rules, runFolder };
      const outcome = await this.caseRunner.run(built, prepared);
      if (outcome.detail === undefined) return outcome;
      const stderr = outcome.run && stderrOf(built.program, outcome.run.stderr);
      const message = visible(await this.explained(outcome, built.program, prepared));
      return {
        ...outcome,
        detail: {
          ...outcome.detail,
          message,
          input: previewFile(input.path, INPUT_LINES),
          stderr: stderr || undefined,
          places: this.crashPlaces(outcome, built.program),
        },
      };
    } catch (error) {
      if (error instanceof ReefError) return broken(visible(this.session.context.messageOf(error)));
      throw error;
    }
  }

  /** The whole texts of the case that was last judged in `runFolder`, for a front end to set side by side. */
  textsOf({ inputPath, answerPath }: Case, runFolder: string, keptPath?: string): RunTexts {
    const isShort = (path: string) => (statIfPresent(path)?.size ?? Number.POSITIVE_INFINITY) <= WHOLE_TEXT_BYTES;
    const caseText = (path?: string) =>
      path !== undefined && isShort(path) ? readCleanBytes(path).toString() : undefined;
    const outputPath = outputPathIn(runFolder);
    const actual = this.outputJudge && isShort(outputPath) ? readFileSync(outputPath, 'utf8') : undefined;
    const texts = { input: caseText(inputPath), expected: caseText(answerPath), actual };
    if (keptPath === undefined) return texts;
    const isKept = this.outputJudge !== undefined && actual === undefined && tryToCopy(outputPath, keptPath);
    return { ...texts, files: { input: inputPath, expected: answerPath, actual: isKept ? keptPath : undefined } };
  }

  private crashPlaces({ verdict, run }: Outcome, program: Program): Place[] | undefined {
    const crash = verdict === 'RE' && run ? placeOfCrash(program, run) : undefined;
    return crash && [{ file: this.session.context.show(crash.path), line: crash.line, message: visible(crash.what) }];
  }

  private async explained(outcome: Outcome, program: Program, prepared: PreparedCase): Promise<string> {
    const { problem, session } = this;
    const pypy = problem.workspace.languages.find(({ name }) => name === 'pypy');
    const finding =
      outcome.verdict === 'RE' && outcome.run && (await crashLineOf(session.context, program, outcome.run));
    const hint = await hintFor(outcome, {
      problem,
      program,
      debug: session.options.debug,
      comparing: outcome.verdict === 'WA' ? this.comparing(prepared) : undefined,
      hasPyPy: async () =>
        pypy !== undefined &&
        !session.options.triesPyPy &&
        (await session.builder(problem.workspace).toolchain(pypy)).found,
    });
    const { bytes } = prepared.input;
    const encoding =
      bytes &&
      !isUtf8(bytes) &&
      !problem.settings.function &&
      'The input is not UTF-8, and the solver gets its bytes unchanged.';
    return [finding, outcome.detail?.message, hint, encoding].filter(Boolean).join('\n');
  }

  /** Nothing where a checker or an interactor decides. */
  private comparing({ answer, rules, runFolder }: PreparedCase): Comparing | undefined {
    if (answer === undefined || this.helpers.length > 0) return undefined;
    const outputPath = outputPathIn(runFolder);
    if (Math.max(answer.size, statIfPresent(outputPath)?.size ?? Number.POSITIVE_INFINITY) > HINT_BYTES)
      return undefined;
    const [expected, actual] = [answer.bytes ?? readFileSync(answer.path), readFileSync(outputPath)].map(memorySource);
    const mismatch = comparerFor(this.problem.settings);
    return {
      rules: this.comparison ?? rules.compare ?? this.problem.comparison,
      accepts: (looser) => mismatch(expected, actual, looser) === undefined,
    };
  }
}

/** A full disk costs the user a link, and must not cost the verdict. */
function tryToCopy(from: string, to: string): boolean {
  try {
    copyToScratch(from, to);
    return true;
  } catch {
    return false;
  }
}
