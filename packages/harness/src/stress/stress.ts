import { isUtf8 } from 'node:buffer';
import { ReefError } from '../core/errors.ts';
import { isSmaller } from '../input/text-order.ts';
import type { Inputs } from '../judge/inputs.ts';
import type { Case } from '../problem/case-spec.ts';
import { readCleanBytes } from '../problem/clean-text.ts';
import { lookBelow } from './look-below.ts';
import type { Counterexample, Referee } from './referee.ts';
import { schedule } from './schedule.ts';
import { type ShrinkControl, shrink } from './shrink.ts';

const TEXT_LIMIT_MB = 128;
/** With no way to shrink, this many more inputs are tried for a shorter failure. */
const PICKING_RUNS = 300;

export interface StressOptions {
  seed: number;
  runs: number;
  seconds: number;
  shrinkSeconds: number;
  generators: string[];
  storedCases: Case[];
  tryStored: boolean;
  /** A failing input to shrink, in place of the search. */
  given?: string;
  interrupted: AbortSignal;
  onProgress(status: () => string): void;
}

export interface StressResult {
  /** Generated inputs. */
  runs: number;
  storedRuns: number;
  /** The time that the generated inputs took. */
  searchMs: number;
  notes: string[];
  found?: { first: Counterexample; smallest: Counterexample; origin: string; storedAs?: string };
}

/** Stored cases first, then generated inputs, until the solver fails; then that failure is made small. */
export class Stress {
  private readonly referee: Referee;
  private readonly inputs: Inputs;
  private readonly options: StressOptions;
  private readonly result: StressResult = { runs: 0, storedRuns: 0, searchMs: 0, notes: [] };
  private readonly generated: Generated;
  private checkedCold = false;

  constructor(referee: Referee, inputs: Inputs, options: StressOptions) {
    this.referee = referee;
    this.inputs = inputs;
    this.options = options;
    const generators = options.generators.map((name) => ({ name, sized: !inputs.isProgram(name) }));
    this.generated = inputs.generateEach(schedule(options.seed, generators, inputs.largestSize), (texts) =>
      referee.expect(texts),
    );
  }

  async run(): Promise<StressResult> {
    const { given } = this.options;
    const failure =
      given === undefined ? ((await this.tryStored()) ?? (await this.tryGenerated())) : await this.tryGiven(given);
    if (failure) {
      const smallest = await this.reduce(failure.first);
      const same = this.options.storedCases.find(({ inputPath }) =>
        readCleanBytes(inputPath).equals(Buffer.from(smallest.input)),
      );
      this.result.found = { ...failure, smallest, storedAs: same?.inputPath };
    }
    return this.result;
  }

  private async tryGiven(input: string) {
    const fault = await this.inputs.faultIn(input);
    if (fault !== undefined) throw new ReefError(`The given input is not valid: ${fault}`);
    const first = await this.referee.confirm(input);
    return first && { first, origin: 'the given input' };
  }

  private async tryStored() {
    if (!this.options.tryStored) return undefined;
    const usable: { name: string; input: string }[] = [];
    for (const { name, inputPath, answerPath } of this.options.storedCases) {
      if (this.options.interrupted.aborted) return undefined;
      this.options.onProgress(() => `Checking the reference on ${name}`);
      const bytes = readCleanBytes(inputPath);
      if (!isUtf8(bytes) || bytes.length > TEXT_LIMIT_MB * 2 ** 20) {
        this.result.notes.push(`The case ${name} was left out: it is not UTF-8 text of up to ${TEXT_LIMIT_MB} MB.`);
        continue;
      }
      if (answerPath) await this.referee.checkReference(bytes.toString(), readCleanBytes(answerPath), name);
      usable.push({ name, input: bytes.toString() });
    }
    for (const { name, input } of usable.sort((a, b) => a.input.length - b.input.length)) {
      if (this.options.interrupted.aborted) return undefined;
      this.options.onProgress(() => `Stored case ${name}`);
      this.result.storedRuns++;
      const first = await this.attempt(input);
      if (first) return { first, origin: `the stored case ${name}` };
    }
    return undefined;
  }

  private async tryGenerated() {
    const { runs, seconds, interrupted, onProgress } = this.options;
    const began = performance.now();
    if (runs === 0 || interrupted.aborted) return undefined;
    for await (const [{ recipe, text }, screening] of this.referee.screenEach({ next: () => next(this.generated) })) {
      const first = await this.attempt(text, screening);
      this.result.runs++;
      this.result.searchMs = performance.now() - began;
      if (first) return { first, origin: `run ${this.result.runs}, from the generator "${recipe.generator}"` };
      onProgress(() => `${this.result.runs.toLocaleString('en')} inputs, no difference yet`);
      if (this.result.runs >= runs || this.result.searchMs >= seconds * 1000 || interrupted.aborted) break;
    }
    return undefined;
  }

  /** The very first input always gets real processes, which shows what a worker hides, such as a slow start. */
  private async attempt(input: string, screening = this.referee.screen(input)): Promise<Counterexample | undefined> {
    const { verdict, failure: seen } = await screening;
    const isFirst = !this.checkedCold;
    this.checkedCold = true;
    if (verdict === 'AC' && !isFirst) return undefined;
    const confirmed = await this.referee.confirm(input);
    if (confirmed || verdict === 'AC') return confirmed;
    if (seen && (await this.referee.isTrueAnswer(input, seen.expected))) {
      // A real process failed against a real answer. That it then passed does not make the solver right.
      this.result.notes.push(
        'The solver passed this input when it was run again: it is not deterministic, or is near a limit.',
      );
      return seen;
    }
    await this.referee.cool();
    this.result.notes.push(
      'A result changed in a fresh process: a solver keeps state between calls, or is not deterministic. From then on, each input got fresh processes.',
    );
    return undefined;
  }

  private async reduce(first: Counterexample): Promise<Counterexample> {
    const { interrupted, shrinkSeconds, onProgress } = this.options;
    const deadline = performance.now() + shrinkSeconds * 1000;
    const stopped = () => interrupted.aborted || performance.now() > deadline;
    const onSmaller = (input: string) =>
      onProgress(() => `Found ${first.verdict}; down to ${input.length.toLocaleString('en')} characters`);
    onSmaller(first.input);
    if (!this.inputs.canValidate) return this.pickShortest(first, { stopped, onSmaller });
    const fault = await this.inputs.faultIn(first.input);
    if (fault !== undefined) {
      this.result.notes.push(`It was not shrunk, because it is not a valid input: ${fault}`);
      return first;
    }
    const control = { stopped, onSmaller };
    const shrunk = await shrink(first, this.referee, this.inputs, control);
    const smallest = await lookBelow(shrunk, this.referee, this.inputs, { ...this.options, ...control });
    if (stopped())
      this.result.notes.push(
        `Shrinking was cut short by ${interrupted.aborted ? 'Ctrl-C' : '--shrink-seconds'}. --input goes on from a saved case.`,
      );
    return smallest;
  }

  private async pickShortest(first: Counterexample, { stopped, onSmaller }: ShrinkControl): Promise<Counterexample> {
    this.result.notes.push('With no validator, nothing can be shrunk: this is the shortest failure that was seen.');
    let shortest = first;
    const searching = this.options.given === undefined && this.options.generators.length > 0;
    for (let run = 0; searching && run < PICKING_RUNS && this.result.runs < this.options.runs && !stopped(); run++) {
      const input = (await next(this.generated)).value.text;
      if (!isSmaller(input, shortest.input)) continue;
      this.result.runs++;
      shortest = (await this.attempt(input)) ?? shortest;
      onSmaller(shortest.input);
    }
    return shortest;
  }
}

type Generated = ReturnType<Inputs['generateEach']>;

function next(generated: Generated) {
  return generated.next().catch((error) => {
    throw error instanceof ReefError ? new ReefError(`FAIL: ${error.message}`) : error;
  });
}
