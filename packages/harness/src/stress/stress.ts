import { BrokenProblem, ReefError } from '@reef/core/errors';
import type { Case } from '@reef/problem/case-spec';
import { isInferredCase } from '@reef/problem/store-case';
import type { InconclusiveReason, SearchNote } from '@reef/results/search-reasons';
import { isOverLimit, isWrongOutput } from '@reef/results/verdict';
import { OWN_GENERATOR } from '../inputs/input-source.ts';
import { inputBytes } from '../inputs/input-text.ts';
import { Answers } from '../judge/answers.ts';
import { limitsFor } from '../judge/limits.ts';
import { disagreement, UnsoundReference } from '../judge/reference.ts';
import { isConfirmed } from '../judge/second-opinion.ts';
import { blameTheProblem, passOverBrokenParts } from './broken-parts.ts';
import type { Coverage } from './coverage.ts';
import type { Counterexample } from './probe.ts';
import { reduce } from './reduce.ts';
import type { Found, SearchOptions } from './search.ts';
import { ENOUGH_RUNS, Search } from './search.ts';
import { SearchNotes } from './search-notes.ts';
import { canSearch, type SearchSetup } from './search-setup.ts';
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
  /** Whether a limit that is broken on one of Reef's own inputs only counts if the reference keeps it there. */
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
  /** The failing inputs whose expected answer is stored, or is a second reference's too. */
  private readonly confirmed = new Set<string>();
  private isFromInferredCase = false;

  constructor(setup: SearchSetup, options: StressSettings) {
    const { session, problem, probe, inputs } = setup;
    this.setup = setup;
    this.options = options;
    this.generators = canSearch(setup) ? (options.generators ?? inputs.generatorNames) : [];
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
      notes: [...stored.notes.all, ...this.notesOnOwnInputs(), ...search.notes.all, ...this.notes.all],
      found: found && { ...found, storedAs: found.storedAs ?? stored.fileWith(found.smallest.input) },
    };
  }

  private async findAndReduce(earlier?: Found): Promise<void> {
    const { given } = this.options;
    const begun = earlier?.failure.isOwn
      ? await this.vet(earlier.failure).then(() => earlier, passOverBrokenParts)
      : earlier;
    const fromStore = begun === undefined && given === undefined ? await this.tryStored() : undefined;
    const first =
      begun ??
      fromStore ??
      (given === undefined ? await this.search.run((failure) => this.vet(failure)) : await this.tryGiven(given));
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
    if (fromStore?.isAnswerComputed === false) this.confirmed.add(first.failure.input);
    this.isFromInferredCase = fromStore !== undefined && isInferredCase(fromStore.stored.name);
    if (!first.failure.isOwn) await this.requireSecondOpinion(first.failure, fromStore?.stored);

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

  /** A validator can allow more than the statement does. The references then tend to fail too, or to disagree. */
  private async vet(failure: Counterexample): Promise<void> {
    const { problem, probe } = this.setup;
    const { reference } = probe;
    if (reference && this.options.fairLimits && isOverLimit(failure.verdict)) {
      const limits = limitsFor(problem, reference.built.program.language);
      const own = await probe.runOnce({ ...reference.built, limits }, failure.input, failure.expected);
      if (own.failure) throw disagreement(reference, own.failure, "the problem's limits");
    }
    await this.requireSecondOpinion(failure);
    // A crash may come of an input on which the reference only gets by with luck.
    if (!isWrongOutput(failure.verdict) && !isOverLimit(failure.verdict))
      await reference?.requireDefinedResult(inputBytes(failure.input));
  }

  private notesOnOwnInputs(): SearchNote[] {
    const { own, whyNoFormat: reason } = this.setup.inputs;
    const { runs, dropped: count } = this.search.own;
    const dropped = count > 0 ? [{ kind: 'own-inputs-dropped', count } as const] : [];
    const { found, options } = this;
    if (own?.isGuessed)
      return found && !found.first.isOwn && found.smallest === found.first ? [] : [...own.notes, ...dropped];
    if (found) return found.first.isOwn ? [...dropped, { kind: 'made-by-reef' }] : [];
    if (options.given !== undefined || options.runs < ENOUGH_RUNS || options.signal.aborted) return dropped;
    if (reason) return [{ kind: 'no-format', reason }];
    if (own === undefined || !this.generators.includes(OWN_GENERATOR)) return [];
    return [...own.notes, ...dropped, ...(runs + count === 0 ? [{ kind: 'own-inputs-refused' } as const] : [])];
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
        this.confirmed.add(failure.input);
      if (this.restsOnOneReference(failure))
        await probe.reference?.requireDefinedResult({ path: files.inputPath }, files.rules);
    };
    await (stored ? ask(stored) : probe.withFiles(input, expected, ask));
  }

  private restsOnOneReference(failure: Counterexample): boolean {
    return isWrongOutput(failure.verdict) && failure.expected !== undefined && !this.confirmed.has(failure.input);
  }

  /** Notes why the smallest failure may not be the solver's fault, and marks it so. */
  private withCaveats(found: NonNullable<StressResult['found']>): StressResult['found'] {
    const { first, smallest } = found;
    const reference = this.restsOnOneReference(smallest) ? this.setup.probe.reference?.solver.name : undefined;
    if (reference !== undefined) this.notes.add({ kind: 'sole-reference', reference });
    // If the failure that it was shrunk from is confirmed, the solver is wrong whatever this answer is.
    const soleReference = this.restsOnOneReference(first) ? reference : undefined;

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
        missing: canSearch(this.setup) ? 'generator' : 'reference',
        storedRuns: this.stored.runs,
      };
    if (!probe.canJudgeNewInputs) return { kind: 'answers-unchecked', runs };
    if (runs < Math.min(ENOUGH_RUNS, asked)) return { kind: 'too-few-runs', runs };
    if (!probe.hasSeenAnswer && runs >= ENOUGH_RUNS) return { kind: 'no-answer' };
    // A program that prints only white space has no input to vary.
    if (distinctRuns === 1 && runs > 1 && this.search.coverage.largestInputBytes > 1) return { kind: 'same-input' };
    return undefined;
  }
}
