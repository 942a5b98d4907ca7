import { ReefError } from '@reef/core/errors';
import { hashOf } from '@reef/core/hash';
import { workAhead } from '@reef/core/parallel';
import { isOverLimit, isRejection } from '@reef/results/verdict';
import type { SearchProgress } from '../events.ts';
import type { Recipe } from '../inputs/input-source.ts';
import { inputBytes } from '../inputs/input-text.ts';
import type { Inputs } from '../inputs/inputs.ts';
import { SlowReference } from '../judge/reference.ts';
import type { Blame } from './blame.ts';
import { blameTheProblem, passOverBrokenParts } from './broken-parts.ts';
import { type Coverage, CoverageCounter, type TriedInput } from './coverage.ts';
import type { OwnTally } from './own-input-notes.ts';
import type { Counterexample, Probe, ProbeResult } from './probe.ts';
import type { Turn } from './schedule.ts';
import { Schedule } from './schedule.ts';
import type { ScheduledInput } from './scheduled-inputs.ts';
import { scheduledInputs } from './scheduled-inputs.ts';
import { SearchNotes } from './search-notes.ts';

/** With fewer inputs than this, finding nothing says nothing. */
export const ENOUGH_RUNS = 20;
/** Which passes get fresh processes as well, among those of about one length. */
const CONFIRMED_PASSES = new Set([1, 8, 64, 512, 4096, 32_768]);
const REPORT_EVERY_MS = 50;
const DEFAULT_BUDGET_MS = 10_000;

export interface SearchOptions {
  seed: number;
  runs: number;
  seconds: number;
  generators: string[];
  /** So many are tried however long they take. */
  leastRuns?: number;
  size?: number | 'max';
  maxSize?: number;
  signal: AbortSignal;
  onProgress(progress: SearchProgress): void;
}

export interface Found {
  failure: Counterexample;
  origin: string;
  recipe?: Recipe;
}

/** Tries generated inputs until one fails, or the runs or the time are spent. */
export class Search {
  readonly coverage: Coverage;
  readonly own: OwnTally = { runs: 0, dropped: 0 };
  /** Whether a run has failed, and fresh processes have not yet said if that holds. */
  isConfirming = false;
  readonly notes = new SearchNotes();
  private readonly probe: Probe;
  private readonly inputs: Inputs;
  private readonly options: SearchOptions;
  private readonly schedule: Schedule;
  private readonly budgetMs: number;
  private readonly patienceMs: number;
  private readonly counter: CoverageCounter;
  private readonly passesByLength = new Map<number, number>();
  private began = 0;
  /** The time that a slow reference took is not the solver's to lose. */
  private wastedMs = 0;

  constructor(probe: Probe, inputs: Inputs, options: SearchOptions) {
    this.probe = probe;
    this.inputs = inputs;
    this.options = options;
    this.counter = new CoverageCounter(inputs);
    this.coverage = this.counter.coverage;
    this.budgetMs = Number.isFinite(options.seconds) ? options.seconds * 1000 : DEFAULT_BUDGET_MS;
    this.patienceMs = Math.max(this.budgetMs / 5, ((probe.reference?.built.limits.timeMs ?? 0) - 3000) / 5, 1000);
    const [programs, described] = [true, false].map((wanted) =>
      options.generators.filter((name) => inputs.isProgram(name) === wanted),
    );
    this.schedule = new Schedule({
      ...options,
      programs,
      described,
      isOwn: described.some((name) => inputs.isOwn(name)),
      isCalled: [probe.solver, probe.reference?.built].every((side) => side?.program.modulePath),
      largestSize: inputs.largestSize,
      budgetMs: this.budgetMs,
    });
  }

  async run(blame: Blame): Promise<Found | undefined> {
    const { probe, coverage } = this;
    this.began = performance.now();
    let reportedMs = -REPORT_EVERY_MS;
    let [begun, isOver] = [0, false];
    const drawn = scheduledInputs(this.inputs, this.schedule, () => this.nextTurn());
    // Whatever has been begun is judged, even if the time ends meanwhile.
    const source = {
      next: async () => (this.mayBegin(begun++) ? drawn.next() : { done: true as const, value: undefined }),
    };
    const screen = async ({ make }: ScheduledInput) => {
      const input = await make().catch(blameTheProblem);
      return {
        input,
        result: await probe
          .screen(input.text, { patienceMs: this.patienceMs, abandoned: () => isOver })
          .catch((error: Error) => error),
      };
    };
    const screenings = workAhead(source, () => probe.width, screen);
    try {
      for (let next = await screenings.next(); !next.done; next = await screenings.next()) {
        const [turn, screening] = next.value;
        const { input, result } = await screening;
        const failure = await this.settle(turn, input, result, blame).catch(async (error) => {
          if (await this.leaveOut(turn, input, error, blame)) {
            this.isConfirming = false;
            begun--;
            return undefined;
          }
          if (error instanceof ReefError)
            await this.inputs.requireValid(turn.recipe, input.text).catch(blameTheProblem);
          throw error;
        });
        coverage.searchMs = performance.now() - this.began;
        if (failure)
          return {
            failure,
            recipe: turn.recipe,
            origin: `run ${coverage.runs}, from ${failure.isOwn ? "Reef's own generator" : `the generator "${turn.recipe.generator}"`}`,
          };
        if (coverage.searchMs - reportedMs < REPORT_EVERY_MS) continue;
        reportedMs = coverage.searchMs;
        this.options.onProgress(searchingProgress(this.options, coverage));
      }
      return undefined;
    } finally {
      isOver = true;
      await screenings.return(undefined);
    }
  }

  /** More of the generators' inputs, each once, without running anything on them. */
  async *samples(count: number, stopped: () => boolean): AsyncGenerator<string> {
    const taken = new Set<string>();
    let left = count;
    for await (const { make } of scheduledInputs(this.inputs, this.schedule, () =>
      left-- > 0 && !stopped() ? this.schedule.next() : undefined,
    )) {
      const text = (await make().catch(passOverBrokenParts))?.text;
      if (text !== undefined && taken.size < taken.add(hashOf(inputBytes(text))).size) yield text;
    }
  }

  private get lateMs(): number {
    // One large input of Reef's own can take all the time, and the problem's generators must still get their half.
    const owedMs = Math.min(2 * this.budgetMs, Math.max(0, this.schedule.takenMs - this.budgetMs / 2));
    return performance.now() - this.began - this.wastedMs - owedMs - this.options.seconds * 1000;
  }

  private get isInTime(): boolean {
    return this.lateMs < 0 || this.coverage.runs < (this.options.leastRuns ?? 0);
  }

  private mayBegin(begun: number): boolean {
    if (begun >= this.options.runs || this.options.signal.aborted) return false;
    return this.isInTime || (begun < ENOUGH_RUNS && this.coverage.runs > 0);
  }

  /** One huge input may have taken all the time. Quick ones then still make the number up. */
  private nextTurn(): Turn | undefined {
    return this.schedule.next(this.isInTime ? undefined : this.budgetMs / 50);
  }

  private async settle(
    turn: Turn,
    input: TriedInput,
    result: ProbeResult | Error,
    blame: Blame,
  ): Promise<Counterexample | undefined> {
    if (result instanceof Error) throw result;
    const isOwn = this.inputs.isOwn(turn.recipe.generator);
    this.isConfirming = isRejection(result.verdict);
    this.schedule.spent(turn, result.ms);
    const failure = await this.failureOn(input.text, result);
    if (failure && isOwn) await blame.requireFairInput(failure);
    this.isConfirming = false;
    this.schedule.finished(turn);
    await this.counter.count(input, turn.recipe);
    if (isOwn) this.own.runs++;
    return failure && isOwn ? { ...failure, isOwn } : failure;
  }

  private async failureOn(
    text: string,
    { verdict, isHint, failure: seen }: ProbeResult,
  ): Promise<Counterexample | undefined> {
    if (!isRejection(verdict))
      return isHint && this.isDueForProcess(text) ? this.probe.confirmPass(text, this.patienceMs) : undefined;
    // Waiting out a limit twice would tell nothing new, once the reference has shown that it can answer the input.
    if (seen?.expected && isOverLimit(verdict)) return seen;
    const confirmed = await this.probe.confirm(text, this.patienceMs);
    if (confirmed) return confirmed;
    const { reference } = this.probe;
    if (seen && !(reference && (await this.probe.runOnce(reference.built, text, seen.expected)).failure)) {
      // A real process failed against a real answer. That it then passed does not make the solver right.
      this.notes.add({ kind: 'passed-again' });
      return seen;
    }
    this.probe.cool();
    this.notes.add({ kind: 'warm-run-differed' });
    return undefined;
  }

  /** A warm run may hide module state, an exit code or late output, at any size. */
  private isDueForProcess(text: string): boolean {
    const lengthClass = Math.floor(Math.log2(text.length + 1) / 2);
    const passes = (this.passesByLength.get(lengthClass) ?? 0) + 1;
    this.passesByLength.set(lengthClass, passes);
    return CONFIRMED_PASSES.has(passes);
  }

  /** Whether the search can go on without an input on which the problem's programs failed. */
  private async leaveOut(turn: Turn, { text }: TriedInput, error: unknown, blame: Blame): Promise<boolean> {
    if (error instanceof SlowReference) return this.avoid(turn);
    if (!this.inputs.isOwn(turn.recipe.generator) || !(await blame.isInputAtFault(error, text))) return false;
    this.own.dropped++;
    this.schedule.refused(turn);
    return true;
  }

  private avoid(turn: Turn): boolean {
    if (!this.schedule.tooSlow(turn)) return false;
    const { generator, size } = turn.recipe;
    if (this.inputs.isOwn(generator) && this.options.generators.length > 1) this.schedule.spent(turn, this.patienceMs);
    else this.wastedMs = Math.min(this.wastedMs + this.patienceMs, 2 * this.budgetMs);
    if (this.schedule.ceiling === undefined || turn.stream.band === 'program')
      this.notes.add({ kind: 'reference-slow-on-generator', generator });
    else
      this.notes.replace({
        kind: 'reference-slow-at-size',
        size: size as number,
        ceiling: this.schedule.ceiling as number,
      });
    return true;
  }
}

export function searchingProgress({ runs, seconds }: SearchOptions, coverage: Coverage) {
  const limit = (value: number) => (Number.isFinite(value) ? value : null);
  return {
    stage: 'searching',
    runs: coverage.runs,
    maxRuns: limit(runs),
    elapsedMs: coverage.searchMs,
    maxMs: limit(seconds * 1000),
  } as const;
}
