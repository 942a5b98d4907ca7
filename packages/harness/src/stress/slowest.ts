import { BrokenProblem, ignoreAbort } from '@reef/core/errors';
import type { Shape } from '@reef/input/draw';
import { Random } from '@reef/input/random';
import { HURTING_SHAPES } from '@reef/input/shapes';
import type { Problem } from '@reef/problem/problem';
import type { SearchNote } from '@reef/results/search-reasons';
import { isOverLimit } from '@reef/results/verdict';
import type { Recipe } from '../inputs/input-source.ts';
import { SlowReference } from '../judge/reference.ts';
import { Blame } from './blame.ts';
import { blameTheProblem, passOverBrokenParts } from './broken-parts.ts';
import { type Coverage, CoverageCounter, type TriedInput } from './coverage.ts';
import { notesOnOwnInputs, type OwnTally } from './own-input-notes.ts';
import type { Found, SearchOptions } from './search.ts';
import { searchingProgress } from './search.ts';
import type { SearchSetup } from './search-setup.ts';
import type { StressResult } from './stress.ts';
import { Stress } from './stress.ts';
import { suggestTimeLimit } from './time-limit.ts';

const MOST_FAILED_RECIPES = 200;
const LEADERS = 3;
const REMEASUREMENTS = 3;
/** A change must gain this much, twice, before the climb follows it. */
const GAIN = 1.05;

/** Where an input came from: a generator, the shape that it was asked for, and whether the search then changed it. */
interface Origin {
  generator: string;
  shapes: string[];
  isChanged?: boolean;
  isOwn: boolean;
}

export function describeOrigin({ generator, shapes, isChanged }: Origin): string {
  return `an input from "${generator}"${shapes.length > 0 ? ` (${shapes.join(', ')})` : ''}${isChanged ? ', changed' : ''}`;
}

export interface Measured {
  input: string;
  expected?: Buffer;
  cpuMs: number;
  peakRssBytes: number | null;
  origin: Origin;
}

export interface SlowestResult {
  coverage: Coverage;
  /** Absent only if nothing finished. */
  slowest?: Measured;
  found?: Found;
  notes: SearchNote[];
  own: OwnTally;
}

/** Looks for the valid input on which a solver takes longest: from the shapes that hurt, then by changing the best. */
class SlowestSearch {
  private readonly setup: SearchSetup;
  private readonly options: SearchOptions;
  private readonly random: Random;
  private readonly blame: Blame;
  private readonly counter: CoverageCounter;
  private readonly result: SlowestResult;
  private leaders: Measured[] = [];
  private began = 0;
  private isAnswered = true;
  /** How many attempts in a row have given no valid input. */
  private failedRecipes = 0;

  constructor(setup: SearchSetup, options: SearchOptions) {
    this.setup = setup;
    this.options = options;
    this.random = new Random(options.seed);
    this.counter = new CoverageCounter(setup.inputs);
    this.result = { coverage: this.counter.coverage, notes: [], own: { runs: 0, dropped: 0 } };
    this.blame = new Blame(setup);
  }

  async run(): Promise<SlowestResult> {
    const { signal } = this.options;
    this.began = performance.now();
    await this.explore().catch((error) => signal.aborted || Promise.reject(error));
    this.result.coverage.searchMs = performance.now() - this.began;
    return { ...this.result, slowest: this.result.slowest ?? this.leaders[0] };
  }

  private async explore(): Promise<void> {
    const { inputs } = this.setup;
    const { generators } = this.options;
    const described = generators.filter((name) => !inputs.isProgram(name));
    for (const generator of generators)
      await this.tryRecipe(generator, inputs.isOwn(generator) ? HURTING_SHAPES[0] : undefined);
    for (const shape of HURTING_SHAPES) for (const generator of described) await this.tryRecipe(generator, shape);
    for (let turn = 0; this.mayGoOn(); turn++) {
      await new Promise(setImmediate);
      if (described.length > 0 && this.leaders.length > 0 && turn % 4 !== 0) await this.tryChange();
      else await this.tryRecipe(this.random.pick(generators));
    }
    if (this.result.found) return;
    // The leader is the luckiest of many runs, so each is measured anew, and that alone counts.
    for (const leader of this.leaders) {
      const times: number[] = [];
      while (times.length < REMEASUREMENTS)
        times.push((await this.measure(leader.input, leader.origin, leader.expected))?.cpuMs ?? leader.cpuMs);
      leader.cpuMs = times.sort((a, b) => a - b)[REMEASUREMENTS >> 1];
    }
    this.leaders.sort((a, b) => b.cpuMs - a.cpuMs);
    if (this.leaders.length > 0 && !(await this.isValid(this.leaders[0].input)))
      throw new BrokenProblem(`${describeOrigin(this.leaders[0].origin)} is not a valid input.`);
  }

  private mayGoOn(): boolean {
    const { runs, seconds, signal } = this.options;
    return (
      !this.result.found &&
      !signal.aborted &&
      this.failedRecipes < MOST_FAILED_RECIPES &&
      this.result.coverage.runs < runs &&
      performance.now() - this.began < seconds * 1000
    );
  }

  private async isValid(text: string): Promise<boolean> {
    return (await this.setup.inputs.whyInvalid(text)) === undefined;
  }

  private async tryRecipe(generator: string, shape?: Shape): Promise<void> {
    if (!this.mayGoOn()) return;
    const { inputs } = this.setup;
    const { size, maxSize } = this.options;
    // A program knows nothing of the largest size that Reef has learnt.
    const largest = inputs.isProgram(generator) && inputs.own ? undefined : inputs.largestSize;
    const recipe = {
      generator,
      shape,
      seed: this.random.int(1, 2 ** 31 - 1),
      size: size === 'max' ? largest : (size ?? maxSize),
      capped: maxSize !== undefined,
    };
    const input = inputs.isOwn(generator)
      ? await inputs.own?.make({ ...recipe, shape: shape ?? {} })
      : await inputs.generate(recipe).then((text) => ({ text }), shape ? passOverBrokenParts : blameTheProblem);
    if (input === undefined) {
      this.failedRecipes++;
      return;
    }
    const endsWithEdges = /^\d+ \d+( \d+)?$/m.test(input.text.slice(-40));
    const shapes = [shape?.values, endsWithEdges ? shape?.tree : undefined].filter((word) => word !== undefined);
    await this.consider(input, { generator, shapes, isOwn: inputs.isOwn(generator) }, recipe);
  }

  private async tryChange(): Promise<void> {
    const { input, origin } = this.leaders[this.random.chance(0.7) ? 0 : this.random.int(0, this.leaders.length - 1)];
    const { inputs } = this.setup;
    const text = await inputs.vary(input, this.random.int(1, 2 ** 31 - 1));
    if (text === undefined || (inputs.own && !(await this.isValid(text)))) this.failedRecipes++;
    else await this.consider({ text }, { ...origin, isChanged: true, isOwn: inputs.own !== undefined });
  }

  private async consider(input: TriedInput, origin: Origin, recipe?: Recipe): Promise<void> {
    const { coverage } = this.result;
    const { text } = input;
    if (this.counter.hasSeen(text)) return this.counter.count(input, recipe);
    let expected: Buffer | undefined;
    let measured: Measured | undefined;
    try {
      expected = await this.answer(text);
      measured = await this.measure(text, origin, expected);
    } catch (error) {
      if (!origin.isOwn || !(await this.blame.isInputAtFault(error, text))) throw error;
      this.result.own.dropped++;
      this.failedRecipes++;
      return;
    }
    this.failedRecipes = 0;
    if (origin.isOwn) this.result.own.runs++;
    await this.counter.count(input, recipe);
    const bar = () => (this.leaders.length < LEADERS ? 0 : GAIN * this.leaders[LEADERS - 1].cpuMs);
    if (measured && measured.cpuMs > bar() && bar() > 0) {
      const again = await this.measure(text, origin, expected);
      measured = again && again.cpuMs < measured.cpuMs ? again : measured;
    }
    if (measured && measured.cpuMs >= bar())
      this.leaders = [...this.leaders, measured].sort((a, b) => b.cpuMs - a.cpuMs).slice(0, LEADERS);
    coverage.searchMs = performance.now() - this.began;
    this.options.onProgress({ ...searchingProgress(this.options, coverage), slowestMs: this.leaders[0]?.cpuMs ?? 0 });
  }

  private async answer(text: string): Promise<Buffer | undefined> {
    const { probe } = this.setup;
    if (!this.isAnswered) return undefined;
    return probe.answer(text, probe.solver.limits.timeMs).catch(async (error) => {
      if (error instanceof SlowReference) {
        this.isAnswered = false;
        this.result.notes.push({ kind: 'outputs-unchecked' });
      } else if (await this.isValid(text)) throw error;
      return undefined;
    });
  }

  private async measure(input: string, origin: Origin, expected?: Buffer): Promise<Measured | undefined> {
    const { probe } = this.setup;
    const { run, failure } = await probe.runOnce(probe.solver, input, expected);
    const measured = run && { input, expected, origin, cpuMs: run.cpuMs ?? run.wallMs, peakRssBytes: run.peakRssBytes };
    if (failure === undefined) return measured;
    if (origin.isOwn) await this.blame.requireFairInput(failure);
    if (await this.isValid(input))
      Object.assign(this.result, {
        found: { failure: { ...failure, isOwn: origin.isOwn || undefined }, origin: describeOrigin(origin) },
        slowest: isOverLimit(failure.verdict) ? measured : this.leaders[0],
      });
    return undefined;
  }
}

export type SlowestStress = StressResult & { slowest?: Measured; timeLimitAdvice?: string };

/** The search, with a failure on the way treated as any other. A limit that was passed is not shrunk away unless asked. */
export async function stressSlowest(
  setup: SearchSetup,
  whole: Problem,
  options: SearchOptions & { shrinkSeconds?: number },
): Promise<SlowestStress> {
  const { coverage, slowest, found, notes, own: tally } = await new SlowestSearch(setup, options).run();
  const shrinkSeconds = options.shrinkSeconds ?? (found && isOverLimit(found.failure.verdict) ? 0 : 4);
  const reduced = found && (await new Stress(setup, { ...options, shrinkSeconds, tryStored: false }).run(found));

  const mayAdvise = slowest && !options.signal.aborted;
  const advising = mayAdvise ? suggestTimeLimit(setup, whole, slowest.input) : Promise.resolve(undefined);
  return {
    ...coverage,
    outcome: reduced?.outcome ?? (slowest ? 'agrees' : 'inconclusive'),
    reason: reduced || slowest ? reduced?.reason : { kind: 'nothing-finished' },
    storedRuns: 0,
    notes: [
      ...notes,
      ...(reduced?.notes ?? notesOnOwnInputs(setup.inputs, { tally, isWhole: !options.signal.aborted })),
    ],
    found: reduced?.found,
    slowest,
    timeLimitAdvice: await advising.catch(ignoreAbort),
  };
}
