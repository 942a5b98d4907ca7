import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { BrokenProblem, ReefError } from '@reef/core/errors';
import { writeScratchFile } from '@reef/core/scratch';
import { type Program, stderrOf } from '@reef/languages/program';
import { readSource } from '@reef/languages/source-file';
import type { CaseRules } from '@reef/problem/case-spec';
import { cleanFile, previewInput } from '@reef/problem/clean-text';
import type { Problem } from '@reef/problem/problem';
import type { FileSolver } from '@reef/problem/solvers';
import { describeEnding, succeeded } from '@reef/runner/run';
import type { BuiltSolver } from './built-solver.ts';
import { crashLineOf } from './crash-line.ts';
import { uncalledFunctionHint } from './hints.ts';
import { limitsFor } from './limits.ts';
import type { Outcome } from './outcome.ts';
import { runModeOf } from './run-mode.ts';
import { programForUtf8 } from './same-encoding.ts';
import type { Session } from './session.ts';

/** The reference failed on an input. */
export class BrokenReference extends BrokenProblem {
  /** The message without the input. */
  readonly summary: string;

  constructor(summary: string, inputPreview: string) {
    super(`${summary}\ninput:\n${inputPreview.split('\n').slice(0, 24).join('\n')}`);
    this.summary = summary;
  }
}

/** Sanitizers found that the reference overflows or goes out of bounds. */
export class UnsoundReference extends BrokenReference {}

/** The reference ran out of time or memory, which a plain one may do on large inputs without being wrong. */
export class SlowReference extends BrokenReference {}

/** What sanitizers and checked containers print for an overflow or an access out of bounds. */
const UNDEFINED_RESULT =
  /runtime error: (signed integer overflow|negation of|shift exponent|index \S+ out of bounds|(load of|store to) address \S+ with insufficient space|.* is outside the range of representable)|AddressSanitizer: [\w-]*(buffer-(over|under)flow|use-after-)|out-of-bounds\s+index|index out of bounds/;

/** One of the problem's references, as the source of answers. */
export class Reference {
  /** Its limits are loose, because a plain and slow reference is the best kind. */
  readonly built: BuiltSolver;
  readonly solver: FileSolver;
  private readonly session: Session;
  private readonly problem: Problem;
  private sanitized?: Promise<Program | undefined>;

  /** The reference that computes the problem's answers. Nothing if its inputs have no answers. */
  static async forAnswers(session: Session, problem: Problem): Promise<Reference | undefined> {
    return runModeOf(problem).runsAlone ? Reference.open(session, problem) : undefined;
  }

  /** The first of `references` that this machine can build. */
  static async open(session: Session, problem: Problem, references = problem.references): Promise<Reference> {
    const [reference, ...others] = references;
    if (reference === undefined) throw noReference(problem);
    try {
      const program = await session.buildPart(problem, reference);
      const { timeMs, memoryMb, outputMb } = limitsFor(problem, program.language);
      const limits = { timeMs: 5 * timeMs + 3000, memoryMb: Math.max(2 * memoryMb, 1024), outputMb };
      return new Reference(session, problem, reference, { program, limits });
    } catch (error) {
      if (!(error instanceof ReefError) || others.length === 0) throw error;
      return Reference.open(session, problem, others).catch(() => Promise.reject(error));
    }
  }

  private constructor(session: Session, problem: Problem, solver: FileSolver, built: BuiltSolver) {
    this.session = session;
    this.problem = problem;
    this.solver = solver;
    this.built = built;
  }

  /** Throws a `ReefError` if the reference fails. `timeMs` is for a caller with less patience. */
  answer(input: Buffer, timeMs?: number): Promise<Buffer> {
    return this.session.context.scratch.borrow(async (runFolder) => {
      const [inputPath, outputPath] = [join(runFolder, 'case.in'), join(runFolder, 'case.out')];
      writeScratchFile(inputPath, input);
      await this.answerTo(inputPath, outputPath, undefined, timeMs);
      return readFileSync(outputPath);
    });
  }

  /** An answer that is going to be stored, after which nothing questions it. */
  async answerToKeep(input: Buffer): Promise<Buffer> {
    const answer = await this.answer(input);
    await this.requireDefinedResult(input);
    return answer;
  }

  answerTo(inputPath: string, stdoutPath: string, rules?: CaseRules, timeMs = Number.POSITIVE_INFINITY): Promise<void> {
    return this.session.context.scratch.borrow(async (runFolder) => {
      const limits = { ...this.built.limits, timeMs: Math.min(timeMs, this.built.limits.timeMs) };
      const input = cleanFile(inputPath, join(runFolder, 'input'));
      const program = (await programForUtf8(this.built.program, input)) ?? this.built.program;
      const run = await this.session.runner.run({
        program,
        limits,
        args: rules?.args,
        stdinPath: input.path,
        stdoutPath,
      });
      if (succeeded(run) && statSync(stdoutPath).size > 0) return;
      const uncalled = this.problem.settings.function
        ? undefined
        : uncalledFunctionHint(await readSource(this.solver.path));
      if (succeeded(run) && uncalled === undefined) return;
      const ending = succeeded(run) ? 'printed nothing' : describeEnding(run, limits);
      const cause = [`it ${ending}`, stderrOf(program, run.stderr, 12), uncalled].filter(Boolean).join('\n').trim();
      const isSlow = run.exceeded === 'memory' || run.exceeded === (run.cpuMs === null ? 'wall' : 'cpu');
      throw new (isSlow ? SlowReference : BrokenReference)(this.describeFault(cause), previewInput(inputPath));
    });
  }

  /**
   * Throws if a C or C++ reference overflows or goes out of bounds on the input, since its answer then means nothing.
   * A compiler without sanitizers, or a run that is too slow with them, shows nothing.
   */
  async requireDefinedResult(input: Buffer | { path: string }, rules?: CaseRules): Promise<void> {
    const { session, problem, built } = this;
    if (!/^c(pp)?$/.test(built.program.language?.kind ?? '')) return;
    this.sanitized ??= session.buildPart(problem, this.solver, { debug: true }).catch((error) => {
      if (error instanceof ReefError) return undefined;
      throw error;
    });
    const program = await this.sanitized;
    if (program === undefined) return;
    await session.context.scratch.borrow(async (runFolder) => {
      const [inputPath, stdoutPath] = [
        'path' in input ? input.path : join(runFolder, 'case.in'),
        join(runFolder, 'case.out'),
      ];
      if (!('path' in input)) writeScratchFile(inputPath, input);
      const stdinPath = cleanFile(inputPath, join(runFolder, 'input')).path;
      const limits = { ...built.limits, memoryMb: 2 * built.limits.memoryMb };
      const run = await session.runner.run({ program, limits, args: rules?.args, stdinPath, stdoutPath });
      if (!UNDEFINED_RESULT.test(String(run.stderr))) return;
      const cause = `its answer cannot be trusted, because sanitizers find this:\n${await crashLineOf(session.context, program, run)}`;
      throw new UnsoundReference(this.describeFault(cause), previewInput(inputPath));
    });
  }

  describeFault(cause: string): string {
    return `the reference ${this.session.context.show(this.solver.path)} is broken: ${cause}`;
  }
}

export function noReference({ id, looseFile, saveTo }: Problem): ReefError {
  const advice = looseFile
    ? ' Put one beside it, such as brute.py. You can also give --reference to stress, or --answer to case.'
    : ' Add one, such as solvers/reference.ts.';
  return new ReefError(
    `${id} has no solver named "reference" to compute answers.${saveTo === undefined ? '' : advice}`,
  );
}

export function disagreement(
  reference: Reference,
  { verdict, detail }: Pick<Outcome, 'verdict' | 'detail'>,
  what: string,
  advice?: string,
): BrokenReference {
  const cause = [`it gets ${verdict} against ${what}: ${detail?.message}`, detail?.stderr, advice]
    .filter(Boolean)
    .join('\n')
    .trim();
  return new BrokenReference(reference.describeFault(cause), detail?.input ?? '');
}
