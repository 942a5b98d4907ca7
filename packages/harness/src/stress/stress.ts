import { BrokenProblem, ReefError } from '@reef/core/errors';
import type { Case } from '@reef/problem/case-spec';
import { isInferredCase } from '@reef/problem/store-case';
import type { InconclusiveReason, SearchNote } from '@reef/results/search-reasons';
import { isOverLimit, isWrongOutput } from '@reef/results/verdict';
import { Answers } from '../judge/answers.ts';
import { UnsoundReference } from '../judge/reference.ts';
import { isConfirmed } from '../judge/second-opinion.ts';
import { blameTheProblem, passOverBrokenParts } from './broken-parts.ts';
import type { Counterexample } from './probe.ts';
import { reduce } from './reduce.ts';
import type { Coverage, Found, SearchOptions } from './search.ts';
import { ENOUGH_RUNS, Search } from './search.ts';
import { SearchNotes } from './search-notes.ts';
import type { SearchSetup } from './search-setup.ts';
import type { StoredFailure } from './stored-cases.ts';
import { StoredCases } from './stored-cases.ts';

/** How long after an abort a smaller failure may still be confirmed. */
const WIND_UP_MS = 500;

export interface StressSettings extends Omit<SearchOptions, 'generators'> {
  /** By default, all of them. */
  generators?: string[];
  shrinkSeconds: number;
  tryStored: boolean;
  /** Whether a stored case counts only if it is valid. */
  validateStored?: boolean;
  /** A failing input to shrink, in place of the search. */
  given?: string;
}

export interface StressResult extends Coverage {
  outcome: 'agrees' | 'differs' | 'inconclusive';
  reason?: InconclusiveReason;
  storedRuns: number;
  notes: SearchNote[];
  found?: { first: Counterexample; smallest: Counterexample; origin: string; storedAs?: string };
}

/** Stored cases first, then generated inputs, until the solver fails; then that failure is made small. */
export class Stress {
  private readonly setup: SearchSetup;
  private readonly options: StressSettings;
  private readonly generators: string[];
  private readonly search: Search;
  private readonly stored: StoredCases;
  private readonly notes = new SearchNotes();
  private hasSeenFailure = false;
  private found: StressResult['found'];
  /** The failures whose expected answer is stored, or is a second reference's too. */
  private readonly confirmed = new Set<Counterexample>();
  private isFromInferredCase = false;

  constructor(setup: SearchSetup, options: StressSettings) {
    const { session, problem, probe, inputs } = setup;
    this.setup = setup;
    this.options = options;
    this.generators = probe.canJudgeNewInputs ? (options.generators ?? inputs.generatorNames) : [];
    this.search = new Search(probe, inputs, { ...options, generators: this.generators });
    this.stored = new StoredCases(probe, new Answers(session, problem), problem);
  }

  /** `begun` is a failure that was found some other way. After an abort, this returns what is known by then. */
  async run(begun?: Found): Promise<StressResult> {
    const { signal } = this.options;
    try {
      await this.findAndReduce(begun);
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      this.setup.probe.cool();
      this.setup.inputs.close();
    }
    const { stored, search } = this;
    const found = this.found && this.withCaveats(this.found);
    if (found && signal.aborted) this.notes.add({ kind: 'shrinking-interrupted' });
    const reason = found ? undefined : this.whyInconclusive();
    return {
      ...search.coverage,
      outcome: found ? 'differs' : reason ? 'inconclusive' : 'agrees',
      reason,
      storedRuns: stored.runs,
      notes: [...stored.notes.all, ...search.notes.all, ...this.notes.all],
      found: found && { ...found, storedAs: found.storedAs ?? stored.fileWith(found.smallest.input) },
    };
  }

  private async findAndReduce(begun?: Found): Promise<void> {
    const { given } = this.options;
    const fromStore = begun === undefined && given === undefined ? await this.tryStored() : undefined;
    const first = begun ?? fromStore ?? (given === undefined ? await this.search.run() : await this.tryGiven(given));
    if (first === undefined) return;
    this.hasSeenFailure = true;
    // Warm runs shrink quickly, but only a fresh process can confirm what they found.
    const windUpMs = isOverLimit(first.failure.verdict) ? 0 : WIND_UP_MS;
    await this.setup.session.operation.withWindUp(windUpMs, () => this.confirmAndReduce(first, fromStore));
  }

  private async confirmAndReduce(first: Found, fromStore?: StoredFailure): Promise<void> {
    const { probe, inputs } = this.setup;
    const { shrinkSeconds, seed, signal, onProgress } = this.options;
    if (first.recipe) await inputs.requireValid(first.recipe, first.failure.input).catch(blameTheProblem);
    if (this.options.tryStored) await this.stored.requireReferencePasses(fromStore?.stored);
    if (fromStore?.isAnswerComputed === false) this.confirmed.add(first.failure);
    this.isFromInferredCase = fromStore !== undefined && isInferredCase(fromStore.stored.name);
    await this.requireSecondOpinion(first.failure, fromStore?.stored);

    const found = { first: first.failure, smallest: first.failure, origin: first.origin };
    this.found = fromStore?.isPlain === false ? { ...found, storedAs: fromStore.stored.inputPath } : found;
    if (fromStore?.isPlain === false || !probe.canJudgeNewInputs || shrinkSeconds === 0) return;

    const deadline = performance.now() + shrinkSeconds * 1000;
    const onSmaller = (input: string, failure = found.smallest) => {
      found.smallest = failure;
      onProgress({ stage: 'shrinking', verdict: failure.verdict, inputLength: input.length });
    };
    onSmaller(found.first.input);
    const stopped = () => signal.aborted || performance.now() > deadline;
    const note = (one: SearchNote) => this.notes.add(one);
    found.smallest = await reduce(first, {
      probe,
      inputs,
      search: this.search,
      seed,
      generators: this.generators,
      stopped,
      onSmaller,
      note,
    });
    if (performance.now() > deadline) note({ kind: 'shrinking-out-of-time' });
    if (found.smallest === found.first) return;
    // The references may part ways on an edge that only shrinking reached, and the first failure stands without it.
    await this.requireSecondOpinion(found.smallest).catch((error) => {
      passOverBrokenParts(error);
      found.smallest = found.first;
      note(
        error instanceof UnsoundReference
          ? { kind: 'reference-unsound-on-smaller', finding: error.summary }
          : { kind: 'references-disagree-on-smaller' },
      );
    });
  }

  private async tryStored(): Promise<StoredFailure | undefined> {
    const { tryStored, validateStored, signal, onProgress } = this.options;
    if (!tryStored) return undefined;
    for await (const found of this.stored.failures(
      () => signal.aborted,
      (name) => onProgress({ stage: 'stored-case', case: name }),
    )) {
      const fault = validateStored
        ? await this.setup.inputs.whyInvalid(found.failure.input, found.stored.rules)
        : undefined;
      if (fault === undefined) return found;
      this.stored.runs--;
      this.notes.add({ kind: 'stored-case-invalid', case: found.stored.name, why: fault });
    }
    return undefined;
  }

  private async tryGiven(input: string): Promise<Found | undefined> {
    const fault = await this.setup.inputs.whyInvalid(input);
    if (fault !== undefined) throw new ReefError(`The given input is not valid: ${fault}`);
    const failure = await this.setup.probe.confirm(input);
    return failure && { failure, origin: 'the given input' };
  }

  /** Before a solver is blamed, another reference must agree or, with none that does, sanitizers must find nothing. */
  private async requireSecondOpinion(failure: Counterexample, stored?: Case): Promise<void> {
    const { session, problem, probe } = this.setup;
    const { input, expected, verdict } = failure;
    if (problem.lacksChecker && isWrongOutput(verdict))
      throw new BrokenProblem(
        `${problem.id} has several right answers and no checker, and this output is not the reference's.`,
      );
    const ask = async (files: Omit<Case, 'name'>) => {
      if (await isConfirmed({ session, problem, judge: probe.judge }, probe.reference, files))
        this.confirmed.add(failure);
      if (this.restsOnOneReference(failure))
        await probe.reference?.requireDefinedResult({ path: files.inputPath }, files.rules);
    };
    await (stored ? ask(stored) : probe.withFiles(input, expected, ask));
  }

  private restsOnOneReference(failure: Counterexample): boolean {
    return isWrongOutput(failure.verdict) && failure.expected !== undefined && !this.confirmed.has(failure);
  }

  /** Notes why the smallest failure may not be the solver's fault, and marks it so. */
  private withCaveats(found: NonNullable<StressResult['found']>): StressResult['found'] {
    const { first, smallest } = found;
    const reference = this.restsOnOneReference(smallest) ? this.setup.probe.reference?.solver.name : undefined;
    if (reference !== undefined) this.notes.add({ kind: 'sole-reference', reference });
    // If the failure that it was shrunk from is confirmed, the solver is wrong whatever this answer is.
    const soleReference = this.restsOnOneReference(first) ? reference : undefined;

    if (this.isFromInferredCase) this.notes.add({ kind: 'stored-case-inferred' });
    const isShrunkByInference =
      smallest.input !== first.input && this.notes.all.some(({ kind }) => kind === 'validity-inferred');
    return {
      ...found,
      smallest: { ...smallest, soleReference, isInferred: this.isFromInferredCase || isShrunkByInference },
    };
  }

  private whyInconclusive(): InconclusiveReason | undefined {
    const { runs, distinctRuns } = this.search.coverage;
    const { given, runs: asked, signal } = this.options;
    const { problem, probe } = this.setup;
    if (this.hasSeenFailure || this.search.isConfirming) return { kind: 'failure-unconfirmed' };
    if (signal.aborted && runs < Math.min(ENOUGH_RUNS, asked + 1)) return { kind: 'interrupted', runs };
    if (given !== undefined) return undefined;
    if (problem.settings.noInput || asked === 0) return this.stored.runs > 0 ? undefined : { kind: 'no-stored-case' };
    if (this.generators.length === 0)
      return {
        kind: 'cannot-search',
        missing: probe.canJudgeNewInputs ? 'generator' : 'reference',
        storedRuns: this.stored.runs,
      };
    if (runs < Math.min(ENOUGH_RUNS, asked)) return { kind: 'too-few-runs', runs };
    if (!probe.hasSeenAnswer && runs >= ENOUGH_RUNS) return { kind: 'no-answer' };
    // A program that prints only white space has no input to vary.
    if (distinctRuns === 1 && runs > 1 && this.search.coverage.largestInputBytes > 1) return { kind: 'same-input' };
    return undefined;
  }
}
