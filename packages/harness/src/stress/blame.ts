import { BrokenProblem } from '@reef/core/errors';
import type { Case } from '@reef/problem/case-spec';
import { isOverLimit, isWrongOutput } from '@reef/results/verdict';
import { inputBytes } from '../inputs/input-text.ts';
import { limitsFor } from '../judge/limits.ts';
import { BrokenReference, disagreement } from '../judge/reference.ts';
import { isConfirmed } from '../judge/second-opinion.ts';
import { passOverBrokenParts } from './broken-parts.ts';
import type { Counterexample } from './probe.ts';
import type { SearchSetup } from './search-setup.ts';

/** Makes sure that a failure is the solver's. Each check throws a `BrokenProblem` where it may not be. */
export class Blame {
  private readonly setup: SearchSetup;
  private readonly fairLimits: boolean;
  /** The failing inputs whose expected answer is stored, or is a second reference's too. */
  private readonly confirmed = new Set<string>();

  /** With `fairLimits`, a limit that is broken on one of Reef's own inputs only counts if the reference keeps it. */
  constructor(setup: SearchSetup, fairLimits = false) {
    this.setup = setup;
    this.fairLimits = fairLimits;
  }

  noteStoredAnswer({ input }: Counterexample): void {
    this.confirmed.add(input);
  }

  restsOnOneReference({ verdict, expected, input }: Counterexample): boolean {
    return isWrongOutput(verdict) && expected !== undefined && !this.confirmed.has(input);
  }

  /** Another reference must agree or, with none that does, sanitizers must find nothing. */
  async requireSecondOpinion(failure: Counterexample, stored?: Case): Promise<void> {
    const { session, problem, probe } = this.setup;
    const { input, expected, verdict } = failure;
    if (problem.lacksChecker && isWrongOutput(verdict))
      throw new BrokenProblem(
        `${problem.id} has several right answers and no checker, and this output is not the reference's.`,
      );
    const ask = async (files: Omit<Case, 'name'>) => {
      if (await isConfirmed({ session, problem, judge: probe.judge }, probe.reference, files))
        this.confirmed.add(input);
      if (this.restsOnOneReference(failure))
        await probe.reference?.requireDefinedResult({ path: files.inputPath }, files.rules);
    };
    await (stored ? ask(stored) : probe.withFiles(input, expected, ask));
  }

  /** For an input of Reef's own. A validator can allow more than the statement does, and references then fail too. */
  async requireFairInput(failure: Counterexample): Promise<void> {
    const { problem, probe } = this.setup;
    const { reference } = probe;
    if (reference && this.fairLimits && isOverLimit(failure.verdict)) {
      const limits = limitsFor(problem, reference.built.program.language);
      const own = await probe.runOnce({ ...reference.built, limits }, failure.input, failure.expected);
      if (own.failure) throw disagreement(reference, own.failure, "the problem's limits");
    }
    await this.requireSecondOpinion(failure);
    // A crash may come of an input on which the reference only gets by with luck.
    if (!isWrongOutput(failure.verdict) && !isOverLimit(failure.verdict))
      await reference?.requireDefinedResult(inputBytes(failure.input));
  }

  /**
   * Whether an error shows that one of Reef's own inputs is of no use. A checker that only fails on the solver's output
   * does not show that, and to drop such an input would let a wrong output pass.
   */
  async isInputAtFault(error: unknown, input: string): Promise<boolean> {
    const { probe } = this.setup;
    if (error instanceof BrokenReference) return true;
    if (!(error instanceof BrokenProblem) || probe.reference === undefined) return false;
    const { built } = probe.reference;
    const onItself = probe.answer(input).then((answer) => probe.runOnce(built, input, answer));
    return (await onItself.catch(passOverBrokenParts))?.verdict !== 'AC';
  }
}
