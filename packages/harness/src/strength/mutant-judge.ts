import { statSync } from 'node:fs';
import { BrokenProblem, ReefError } from '@reef/core/errors';
import { MB } from '@reef/core/read-file';
import type { Case } from '@reef/problem/case-spec';
import { readCleanBytes } from '@reef/problem/clean-text';
import { succeeded } from '@reef/runner/run';
import pMap from 'p-map';
import { withShortLimit } from '../edits/mutant-builder.ts';
import type { BuiltSolver } from '../judge/built-solver.ts';
import type { CaseJudge } from '../judge/case-judge.ts';
import type { Session } from '../judge/session.ts';
import { WarmProgram } from '../judge/warm-program.ts';

interface TimedCase extends Case {
  originalMs: number;
  /** For a case that is small enough to be run warm. */
  texts?: { input: Buffer; answer: Buffer };
}

/** The stored cases, cheapest first, as something that a mutant must get through. */
export class MutantJudge {
  private readonly session: Session;
  private readonly judge: CaseJudge;
  private readonly cases: TimedCase[];

  /** The original must pass them all, or a rejection would say nothing of a mutant. */
  static async open(
    session: Session,
    judge: CaseJudge,
    original: BuiltSolver,
    name: string,
    cases: Case[],
  ): Promise<MutantJudge> {
    const timed: TimedCase[] = [];
    await pMap(
      cases,
      async (stored) => {
        const { verdict, detail, run } = await session.context.scratch.borrow((runFolder) =>
          judge.judge(original, stored, runFolder),
        );
        if (verdict === 'UNCHECKED') return;
        if (verdict !== 'AC' || run === undefined)
          throw new ReefError(
            `${name} gets ${verdict} on the stored case ${stored.name}, so fix that first: ${detail?.message}`,
          );
        const isSmall =
          judge.outputJudge &&
          stored.answerPath &&
          statSync(stored.inputPath).size + statSync(stored.answerPath).size < MB;
        const texts = isSmall
          ? { input: readCleanBytes(stored.inputPath), answer: readCleanBytes(stored.answerPath as string) }
          : undefined;
        timed.push({ ...stored, texts, originalMs: run.cpuMs ?? run.wallMs });
      },
      { concurrency: session.concurrency },
    );
    // Among cases that take about as long, start-up is all that was measured.
    const band = ({ originalMs }: TimedCase) => Math.floor(Math.log2(1 + originalMs / 100));
    return new MutantJudge(
      session,
      judge,
      timed.sort((a, b) => band(a) - band(b) || statSync(a.inputPath).size - statSync(b.inputPath).size),
    );
  }

  private constructor(session: Session, judge: CaseJudge, cases: TimedCase[]) {
    this.session = session;
    this.judge = judge;
    this.cases = cases;
  }

  get slowestMs(): number {
    return this.cases.reduce((most, { originalMs }) => Math.max(most, originalMs), 0);
  }

  /** The name of the first case that rejects it, in a fresh process. */
  async rejectingCase(mutant: BuiltSolver, hurry = withShortLimit): Promise<string | undefined> {
    const quick = new WarmProgram(this.session, hurry(mutant, this.slowestMs));
    const passedWarm: TimedCase[] = [];
    const rejects = async (stored: TimedCase) => {
      const { verdict, detail, isUnsupportedType } = await this.session.context.scratch.borrow((runFolder) =>
        this.judge.judge(hurry(mutant, stored.originalMs), stored, runFolder),
      );
      if (verdict === 'FAIL' && !isUnsupportedType) throw new BrokenProblem(`${detail?.message}`);
      return verdict !== 'AC';
    };
    try {
      for (const stored of this.cases) {
        const { texts, rules } = stored;
        const warm = texts && (await quick.warm(texts.input, rules?.args));
        if (
          texts &&
          warm &&
          succeeded(warm.run) &&
          (await this.judge.outputJudge?.judgeOutput(texts.input, texts.answer, warm.output, rules)) === 'AC'
        )
          passedWarm.push(stored);
        else if (await rejects(stored)) return stored.name;
      }
      this.unconfirmed.set(mutant, async () => {
        for (const stored of passedWarm) if (await rejects(stored)) return stored.name;
        return undefined;
      });
      return undefined;
    } finally {
      quick.cool();
    }
  }

  /** Before the cases are blamed for a survivor, those that it only passed warm get fresh processes too. */
  async rejectingCaseInFreshRuns(survivor: BuiltSolver): Promise<string | undefined> {
    return this.unconfirmed.get(survivor)?.();
  }

  private readonly unconfirmed = new WeakMap<BuiltSolver, () => Promise<string | undefined>>();
}
