import { hash } from 'node:crypto';
import type { MadeInput } from '@reef/input/inference/format-generator';
import type { CoverageRecord, Validity } from '@reef/results/stress-document';
import type { DescribedInputs } from '../inputs/described-inputs.ts';
import type { Recipe } from '../inputs/input-source.ts';
import { inputBytes } from '../inputs/input-text.ts';
import type { Inputs } from '../inputs/inputs.ts';

/** What a search's result rests on. */
export interface Coverage extends Omit<CoverageRecord, 'storedRuns'> {
  reachedLargest: boolean | null;
  validity: Validity;
  searchMs: number;
}

/** An input, with what is known of its size if Reef made it. */
export type TriedInput = Pick<MadeInput, 'text'> & Partial<MadeInput>;

/** Adds up the inputs that a search has tried. */
export class CoverageCounter {
  readonly coverage: Coverage;
  private readonly inputs: Inputs;
  private readonly seen = new Set<string>();

  constructor(inputs: Inputs) {
    const isKnown = (inputs.described ?? inputs.own)?.largestAllowed !== undefined;
    const counts = { runs: 0, distinctRuns: 0, smallestInputBytes: 0, largestInputBytes: 0, searchMs: 0 };
    this.coverage = { ...counts, reachedLargest: isKnown ? false : null, validity: inputs.validity };
    this.inputs = inputs;
  }

  hasSeen(text: string): boolean {
    return this.seen.has(keyOf(text, inputBytes(text)));
  }

  async count({ text, extent, isLargest }: TriedInput, recipe?: Recipe): Promise<void> {
    const { coverage, inputs } = this;
    const input = inputBytes(text);
    const bytes = input.length;
    coverage.smallestInputBytes = coverage.runs++ === 0 ? bytes : Math.min(coverage.smallestInputBytes, bytes);
    coverage.largestInputBytes = Math.max(coverage.largestInputBytes, bytes);
    coverage.distinctRuns = this.seen.add(keyOf(text, input)).size;
    if (extent) this.reach(extent, isLargest);
    if (recipe && inputs.described && !inputs.isProgram(recipe.generator))
      await this.countDescribed(inputs.described, text, recipe);
  }

  private async countDescribed(
    described: DescribedInputs,
    text: string,
    { size: wanted, exact = true, generator }: Recipe,
  ): Promise<void> {
    const { coverage } = this;
    const { largestSize: largest, largestAllowed } = described;
    const size = Math.min(wanted ?? largest, largest);
    coverage.sizes = {
      min: Math.min(coverage.sizes?.min ?? size, size),
      max: Math.max(coverage.sizes?.max ?? size, size),
    };
    if (largestAllowed === undefined || coverage.reachedLargest) return;
    // A generator of the user's may ignore the size, and many tiny tests have no large count. So the text decides.
    if (exact && size === largest && (await described.call('isLargest', [text]))) this.reach(largestAllowed, true);
    else if (generator === 'random' && size < largest && largestAllowed.value === largest)
      this.reach({ name: largestAllowed.name, value: size });
  }

  private reach(extent: NonNullable<MadeInput['extent']>, isLargest = false): void {
    const { coverage } = this;
    if (extent.value > (coverage.largestTried?.value ?? Number.NEGATIVE_INFINITY)) coverage.largestTried = extent;
    if (isLargest && coverage.reachedLargest !== null) coverage.reachedLargest = true;
  }
}

function keyOf(text: string, bytes: Buffer): string {
  return text.length <= 64 ? text : hash('sha1', bytes, 'base64');
}
