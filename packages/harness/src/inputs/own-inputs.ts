import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { assetPath } from '@reef/core/assets';
import { AbortError, ReefError } from '@reef/core/errors';
import type { Description, Extent, GenerateOptions } from '@reef/input/description';
import { factTexts } from '@reef/input/inference/fact-text';
import { FormatGenerator, type MadeInput } from '@reef/input/inference/format-generator';
import type { SearchNote } from '@reef/results/search-reasons';
import type { FormatJob } from './format-worker-main.ts';
import { describeRecipe, type Recipe } from './input-source.ts';
import type { LearnedFormat } from './learn-format.ts';
import type { Validators } from './validators.ts';

/** From this length on, an input takes longer to make than a thread takes to start. */
const THREAD_BYTES = 500_000;
/** A shape that the validator refuses at this size is not worth making at a large one. */
const REHEARSAL_SIZE = 40;
/** With guessed bounds, one input in this many goes beyond those that are safe. */
const INPUTS_PER_BOLD = 12;
const ATTEMPTS = 30;

/** The inputs that Reef makes by itself, from the format that it has learnt. */
export class OwnInputs {
  readonly learned: LearnedFormat;
  /** On how many inputs the validator has not finished. */
  timeouts = 0;
  private readonly generator: FormatGenerator;
  private readonly safeGenerator?: FormatGenerator;
  private readonly validators: Validators;
  private readonly signal: AbortSignal;

  constructor(learned: LearnedFormat, validators: Validators, signal: AbortSignal) {
    this.learned = learned;
    this.generator = new FormatGenerator(learned.format, learned.samples);
    this.safeGenerator = learned.safe && new FormatGenerator(learned.safe, learned.samples);
    this.validators = validators;
    this.signal = signal;
  }

  /** Whether nothing but the samples says what is valid. */
  get isGuessed(): boolean {
    return this.safeGenerator !== undefined;
  }

  /** Whether some word, such as a time, is only ever one of those in the samples. */
  get repeatsWords(): boolean {
    const { facts, cells } = this.learned.format;
    return facts.some(({ kind, of }) => kind === 'choices' && cells[of].type === 'word');
  }

  get description(): Description<Record<string, unknown>> {
    return this.generator.description;
  }

  get largestSize(): number {
    return this.generator.largestSize;
  }

  get largestAllowed(): Extent | undefined {
    return this.generator.largestAllowed;
  }

  /** What the user should know of any search with these inputs. */
  get notes(): SearchNote[] {
    const { format, sampleCount: samples } = this.learned;
    if (this.isGuessed) return [{ kind: 'format-from-samples', samples, kept: factTexts(format) }];
    const { largestAllowed, largestSize, isTooLarge } = this.generator;
    const tooLarge =
      isTooLarge && largestAllowed && ({ kind: 'bound-too-large', ...largestAllowed, largestSize } as const);
    return [tooLarge || [], this.timeouts > 0 ? ({ kind: 'validator-slow' } as const) : []].flat();
  }

  /** One attempt. Nothing if it gave no valid input. */
  async make({ size = this.largestSize, seed, exact, capped, shape }: Recipe): Promise<MadeInput | undefined> {
    const options = { size, seed, exact, capped, shape };
    const generator = this.safeGenerator && seed % INPUTS_PER_BOLD !== 0 ? this.safeGenerator : this.generator;
    if (generator.bytesAt(size) < THREAD_BYTES) return this.ifValid(generator.make(options));
    if (size > REHEARSAL_SIZE && !(await this.ifValid(generator.make({ ...options, size: REHEARSAL_SIZE }))))
      return undefined;
    return this.ifValid(await this.makeInThread(options));
  }

  /** A valid input, from the recipe's seed or from one that follows from it. */
  async generate(recipe: Recipe): Promise<string> {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const made = await this.make({ ...recipe, seed: recipe.seed + attempt * 2 ** 32 * INPUTS_PER_BOLD });
      if (made) return made.text;
    }
    throw new ReefError(
      `${describeRecipe(recipe)} made no valid input in ${ATTEMPTS} attempts. Run "reef describe --save", and add the rule that it misses.`,
    );
  }

  private async ifValid(made: MadeInput | undefined): Promise<MadeInput | undefined> {
    if (made === undefined) return undefined;
    if (this.isGuessed) return this.description.accepts(made.text) ? made : undefined;
    const refusal = await this.validators.refusalOfOwn(made.text);
    if (refusal?.isTimeout) this.timeouts++;
    return refusal === undefined ? made : undefined;
  }

  private async makeInThread(options: GenerateOptions): Promise<MadeInput | undefined> {
    const workerData: FormatJob = { format: this.learned.safe ?? this.learned.format, options };
    const worker = new Worker(assetPath('format-worker.js'), { workerData, execArgv: [] });
    try {
      const [made] = await once(worker, 'message', { signal: this.signal });
      return made;
    } catch (error) {
      throw this.signal.aborted ? new AbortError() : error;
    } finally {
      await worker.terminate();
    }
  }
}
