import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ReefError } from '../core/errors.ts';
import { shownPath } from '../core/paths.ts';
import { withScratchFolder, writeScratchFile } from '../core/scratch.ts';
import { preview } from '../core/shorten.ts';
import { stderrOf } from '../language/program.ts';
import type { Problem } from '../problem/problem.ts';
import { isReference } from '../problem/solvers.ts';
import { describeEnding, type Runner, succeeded } from '../process/run.ts';
import type { Contestant } from './case-judge.ts';
import { limitsFor } from './limits.ts';
import type { Session } from './session.ts';

/** The reference ran out of time, which a plain one may do on large inputs without being wrong. */
export class SlowReference extends ReefError {}

/** The problem's reference solver, as the source of answers. */
export class Oracle {
  /** Its limits are loose, because a plain and slow reference is the best kind. */
  readonly contestant: Contestant;
  readonly path: string;
  private readonly runner: Runner;

  static async open(session: Session, problem: Problem): Promise<Oracle> {
    const reference = problem.solvers.find(isReference);
    if (reference === undefined) {
      throw new ReefError(
        `${problem.id} has no solver named "reference" to compute answers. Add one, such as solvers/reference.ts.`,
      );
    }
    const program = await session.buildPart(problem, reference.path);
    const { timeMs, memoryMb, outputMb } = limitsFor(problem, program.language);
    const limits = { timeMs: 5 * timeMs + 3000, memoryMb: Math.max(2 * memoryMb, 1024), outputMb };
    return new Oracle(session.runner, reference.path, { program, limits });
  }

  private constructor(runner: Runner, path: string, contestant: Contestant) {
    this.runner = runner;
    this.path = path;
    this.contestant = contestant;
  }

  /** Throws a `ReefError` if the reference fails. */
  answer(input: string | Buffer): Promise<Buffer> {
    return withScratchFolder(async (slot) => {
      const [stdinPath, stdoutPath] = [join(slot, 'input'), join(slot, 'output')];
      writeScratchFile(stdinPath, input);
      const run = await this.runner.run({ ...this.contestant, stdinPath, stdoutPath });
      if (succeeded(run)) return readFileSync(stdoutPath);
      const stderr = stderrOf(this.contestant.program, run.stderr, 12);
      const error = this.broken(`it ${describeEnding(run, this.contestant.limits)}\n${stderr}`.trim(), input);
      throw run.exceeded === (run.cpuMs === null ? 'wall' : 'cpu') ? new SlowReference(error.message) : error;
    });
  }

  broken(cause: string, input: string | Buffer): ReefError {
    return new ReefError(
      `FAIL: the reference ${shownPath(this.path)} is broken: ${cause}\ninput:\n${preview(Buffer.from(input))}`,
    );
  }
}
