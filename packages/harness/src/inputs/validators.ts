import { BrokenProblem } from '@reef/core/errors';
import { remembered } from '@reef/core/memo';
import type { Program } from '@reef/languages/program';
import { stderrOf } from '@reef/languages/program';
import type { CaseRules } from '@reef/problem/case-spec';
import type { Helper, Problem } from '@reef/problem/problem';
import { DENIAL_NOTE } from '@reef/runner/confinement';
import { describeEnding, type Limits } from '@reef/runner/run';
import { crashed } from '../judge/helper-protocol.ts';
import { buildHelper } from '../judge/helper-self-test.ts';
import { HELPER_LIMITS } from '../judge/limits.ts';
import type { Session } from '../judge/session.ts';
import { WarmProgram } from '../judge/warm-program.ts';
import { inputBytes } from './input-text.ts';

/** Reef asks about hundreds of inputs of its own, and can do without any one of them. */
const HURRIED_LIMITS: Limits = { ...HELPER_LIMITS, timeMs: 5000 };

export interface Refusal {
  why: string;
  /** Set if the validator gave no verdict in time. */
  isTimeout: boolean;
}

/** A problem's validator programs. Each is built when it is first needed. */
export class Validators {
  private readonly session: Session;
  private readonly problem: Problem;
  private readonly built = new Map<Helper, Promise<Program>>();
  private readonly running = new Map<Limits, Map<Helper, WarmProgram>>();

  constructor(session: Session, problem: Problem) {
    this.session = session;
    this.problem = problem;
  }

  programs(): Promise<Program[]> {
    return Promise.all(this.problem.validators.map((source) => this.program(source)));
  }

  async whyInvalid(text: string, rules?: CaseRules): Promise<string | undefined> {
    return (await this.refusalOf(text, HELPER_LIMITS, rules))?.why;
  }

  /** The file must be clean already. It is never held in memory. */
  refusalOfFile(path: string, rules?: CaseRules): Promise<Refusal | undefined> {
    return this.refusalOf({ path }, HELPER_LIMITS, rules);
  }

  /** For an input that Reef made. */
  refusalOfOwn(text: string): Promise<Refusal | undefined> {
    return this.refusalOf(text, HURRIED_LIMITS);
  }

  close(): void {
    for (const programs of this.running.values()) for (const program of programs.values()) program.cool();
  }

  private async refusalOf(
    input: string | { path: string },
    limits: Limits,
    rules?: CaseRules,
  ): Promise<Refusal | undefined> {
    const running = remembered(this.running, limits, () => new Map<Helper, WarmProgram>());
    for (const [at, source] of this.problem.validators.entries()) {
      const program = await this.program(source);
      const validator = remembered(running, source, () => new WarmProgram(this.session, { program, limits }));
      const args = rules?.validatorArgs?.[at] ?? source.args;
      const { run, output } = await (typeof input === 'string'
        ? validator.run(inputBytes(input), args)
        : validator.cold(input, args));
      const code = run.exceeded === null && run.ending.kind === 'exit' ? run.ending.code : undefined;
      if (code === (source.protocol === 'kattis' ? 42 : 0)) continue;
      if (run.denial === 'shown')
        throw new BrokenProblem(`${this.session.context.show(source.path)} ${describeEnding(run, limits)}`);
      // Validators often reject by failing an assertion, so a crash is a rejection too.
      const said = stderrOf(program, run.stderr.length > 0 ? run.stderr : output, 6).split('\n');
      const isCrash = crashed(program, run);
      const reason = said.filter((line) => !isCrash || /Error|Exception/.test(line)).join('\n');
      const why = reason
        ? `${reason}${run.denial ? `\n${DENIAL_NOTE}` : ''}`
        : `${this.session.context.show(source.path)} ${describeEnding(run, limits)}`;
      return { why, isTimeout: run.exceeded === 'cpu' || run.exceeded === 'wall' };
    }
    return undefined;
  }

  private program(source: Helper): Promise<Program> {
    return remembered(
      this.built,
      source,
      async () => (await buildHelper(this.session, this.problem, source, 'validator')).program,
    );
  }
}
