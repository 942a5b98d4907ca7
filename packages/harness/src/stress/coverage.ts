import { hash } from 'node:crypto';
import type { MadeInput } from '@reef/input/inference/format-generator';
import type { CoverageRecord, Validity } from '@reef/results/stress-document';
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
    const isKnown = inputs.described ? Number.isFinite(inputs.largestSize) : inputs.own?.largestAllowed !== undefined;
    const counts = { runs: 0, distinctRuns: 0, smallestInputBytes: 0, largestInputBytes: 0, searchMs: 0 };
    this.coverage = { ...counts, reachedLargest: isKnown ? false : null, validity: inputs.validity };
    this.inputs = inputs;
  }

  /** Returns whether the input is new. */
  count({ text, extent, isLargest }: TriedInput, recipe?: Recipe): boolean {
    const { coverage, inputs } = this;
    const input = inputBytes(text);
    const bytes = input.length;
    coverage.smallestInputBytes = coverage.runs++ === 0 ? bytes : Math.min(coverage.smallestInputBytes, bytes);
    coverage.largestInputBytes = Math.max(coverage.largestInputBytes, bytes);
    const before = coverage.distinctRuns;
    coverage.distinctRuns = this.seen.add(text.length <= 64 ? text : hash('sha1', input, 'base64')).size;
    if (extent) this.reach(extent, isLargest);
    if (recipe && inputs.described && !inputs.isProgram(recipe.generator)) this.countDescribed(recipe);
    return coverage.distinctRuns > before;
  }

  private countDescribed({ size: wanted, exact = true }: Recipe): void {
    const { coverage, inputs } = this;
    const largest = inputs.largestSize as number;
    const size = Math.min(wanted ?? largest, largest);
    coverage.sizes = {
      min: Math.min(coverage.sizes?.min ?? size, size),
      max: Math.max(coverage.sizes?.max ?? size, size),
    };
    this.reach({ name: inputs.described?.sizeName ?? 'size', value: size }, exact && size === largest);
  }

  private reach(extent: NonNullable<MadeInput['extent']>, isLargest = false): void {
    const { coverage } = this;
    if (extent.value > (coverage.largestTried?.value ?? Number.NEGATIVE_INFINITY)) coverage.largestTried = extent;
    if (isLargest && coverage.reachedLargest !== null) coverage.reachedLargest = true;
  }
}
