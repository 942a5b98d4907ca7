import { ReefError } from '@reef/core/errors';
import { isInferredCase } from '@reef/problem/store-case';
import type { InconclusiveReason, SearchNote } from '@reef/results/search-reasons';
import { isOverLimit } from '@reef/results/verdict';
import { Answers } from '../cases/answers.ts';
import { BrokenReference, UnsoundReference } from '../judge/reference.ts';
import { Blame } from './blame.ts';
import { blameTheProblem, passOverBrokenParts } from './broken-parts.ts';
import type { Coverage } from './coverage.ts';
import { notesOnOwnInputs } from './own-input-notes.ts';
import type { Counterexample } from './probe.ts';
import { reduce } from './reduce.ts';
import type { Found, SearchOptions } from './search.ts';
import { ENOUGH_RUNS, Search } from './search.ts';
import { SearchNotes } from './search-notes.ts';
import { canSearch, type SearchSetup } from './search-setup.ts';
import type { StoredFailure } from './stored-cases.ts';
import { StoredCases } from './stored-cases.ts';
import { whySearchIsWeak } from './weak-search.ts';

/** How long after an abort a smaller failure may still be confirmed. */
const WIND_UP_MS = 500;

export interface StressSettings extends Omit<SearchOptions, 'generators'> {
  /** By default, all of them. */
  generators?: string[];
  shrinkSeconds: number;
  tryStored: boolean;
  /** Whether a stored case counts only if it is valid. */
  validateStored?: boolean;
  /** See `Blame`. */
  fairLimits?: boolean;
  /** Which failures to leave as they were found. By default, none. */
  keepsSize?(failure: Counterexample): boolean;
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
  private readonly blame: Blame;
  private isFromInferredCase = false;

  constructor(setup: SearchSetup, options: StressSettings) {
    const { session, problem, probe, inputs } = setup;
    this.setup = setup;
    this.options = options;
    this.generators = canSearch(setup) ? (options.generators ?? inputs.generatorNames) : [];
    this.blame = new Blame(setup, options.fairLimits);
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
    }
    const { stored, search } = this;
    const found = this.found && this.withCaveats(this.found);
    if (found && signal.aborted) this.notes.add({ kind: 'shrinking-interrupted' });
    const reason = found ? undefined : this.whyInconclusive();
    const { given, runs } = this.options;
    const isWhole = given === undefined && runs >= ENOUGH_RUNS && !signal.aborted && this.generators.length > 0;
    const ownNotes = notesOnOwnInputs(this.setup.inputs, { tally: search.own, found: this.found, isWhole });
    return {
      ...search.coverage,
      outcome: found ? 'differs' : reason ? 'inconclusive' : 'agrees',
      reason,
      storedRuns: stored.runs,
      notes: [...stored.notes.all, ...ownNotes, ...search.notes.all, ...this.notes.all],
      found: found && { ...found, storedAs: found.storedAs ?? stored.fileWith(found.smallest.input) },
    };
  }

  private async findAndReduce(earlier?: Found): Promise<void> {
    const { given } = this.options;
    const begun = earlier && (await this.stands(earlier.failure)) ? earlier : undefined;
    // With no reference, only the answer that is stored beside the given input can judge it.
    const givenCase =
      given === undefined || this.setup.probe.canJudgeNewInputs ? undefined : this.stored.fileWith(given);
    const triesStored = given === undefined ? this.options.tryStored : givenCase !== undefined;
    const fromStore = begun === undefined && triesStored ? await this.tryStored(givenCase) : undefined;
    const first =
      begun ?? fromStore ?? (given === undefined ? await this.search.run(this.blame) : await this.tryGiven(given));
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
    if (fromStore?.isAnswerComputed === false) this.blame.noteStoredAnswer(first.failure);
    this.isFromInferredCase = fromStore !== undefined && isInferredCase(fromStore.stored.name);
    if (!first.failure.isOwn) await this.blame.requireSecondOpinion(first.failure, fromStore?.stored);

    const found = { first: first.failure, smallest: first.failure, origin: first.origin };
    this.found = fromStore?.isPlain === false ? { ...found, storedAs: fromStore.stored.inputPath } : found;
    const keepsSize = this.options.keepsSize?.(first.failure);
    if (fromStore?.isPlain === false || !canSearch(this.setup) || shrinkSeconds === 0 || keepsSize) return;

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
      isGiven: this.options.given !== undefined,
      stopped,
      onSmaller,
      note,
    });
    if (performance.now() > deadline) note({ kind: 'shrinking-out-of-time' });
    if (found.smallest === found.first) return;
    // The references may part ways on an edge that only shrinking reached, and the first failure stands without it.
    await this.blame.requireSecondOpinion(found.smallest).catch((error) => {
      passOverBrokenParts(error);
      found.smallest = found.first;
      note(
        error instanceof UnsoundReference
          ? { kind: 'reference-unsound-on-smaller', finding: error.summary }
          : { kind: 'references-disagree-on-smaller' },
      );
    });
  }

  private async tryStored(onlyPath?: string): Promise<StoredFailure | undefined> {
    const { validateStored, signal, onProgress } = this.options;
    for await (const found of this.stored.failures(
      () => signal.aborted,
      (name) => onProgress({ stage: 'stored-case', case: name }),
      onlyPath,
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
    const { inputs } = this.setup;
    // A format that Reef has only guessed is no ground to refuse the user's input.
    const fault = inputs.own?.isGuessed ? undefined : await inputs.whyInvalid(input);
    if (fault !== undefined) throw new ReefError(`The given input is not valid: ${fault}`);
    const failure = await this.setup.probe.confirm(input).catch((error) => {
      if (error instanceof BrokenReference && inputs.validity === 'inferred')
        this.setup.session.operation.warn('No validator has checked the given input, so the input may be invalid.');
      throw error;
    });
    return failure && { failure, origin: 'the given input' };
  }

  private async stands(failure: Counterexample): Promise<boolean> {
    try {
      if (failure.isOwn) await this.blame.requireFairInput(failure);
      return true;
    } catch (error) {
      if (await this.blame.isInputAtFault(error, failure.input)) return false;
      throw error;
    }
  }

  /** Notes why the smallest failure may not be the solver's fault, and marks it so. */
  private withCaveats(found: NonNullable<StressResult['found']>): StressResult['found'] {
    const { first, smallest } = found;
    const reference = this.blame.restsOnOneReference(smallest) ? this.setup.probe.reference?.solver.name : undefined;
    if (reference !== undefined) this.notes.add({ kind: 'sole-reference', reference });
    // If the failure that it was shrunk from is confirmed, the solver is wrong whatever this answer is.
    const soleReference = this.blame.restsOnOneReference(first) ? reference : undefined;

    if (this.isFromInferredCase) this.notes.add({ kind: 'stored-case-inferred' });
    const isReefsWork = first.isOwn === true || smallest.input !== first.input;
    const isInferred = this.isFromInferredCase || (isReefsWork && this.mayBeInvalid);
    return {
      ...found,
      smallest: { ...smallest, soleReference, isInferred, isOwn: first.isOwn },
    };
  }

  private get mayBeInvalid(): boolean {
    return this.setup.inputs.own?.isGuessed === true || this.notes.all.some(({ kind }) => kind === 'validity-inferred');
  }

  private whyInconclusive(): InconclusiveReason | undefined {
    const { runs } = this.search.coverage;
    const { given, runs: asked, signal } = this.options;
    const { problem, probe } = this.setup;
    if (this.hasSeenFailure || this.search.isConfirming) return { kind: 'failure-unconfirmed' };
    if (signal.aborted && runs < Math.min(ENOUGH_RUNS, asked + 1)) return { kind: 'interrupted', runs };
    if (given !== undefined)
      return probe.canJudgeNewInputs || this.stored.runs > 0 ? undefined : { kind: 'answers-unchecked', runs: 1 };
    if (problem.settings.noInput || asked === 0) return this.stored.runs > 0 ? undefined : { kind: 'no-stored-case' };
    if (this.generators.length === 0)
      return {
        kind: 'cannot-search',
        missing: canSearch(this.setup) ? 'generator' : 'reference',
        storedRuns: this.stored.runs,
      };
    return whySearchIsWeak(this.setup, this.search.coverage, asked);
  }
}
