import { counted, withCommas } from '@reef/core/units';
import type { Detail } from './test-document.ts';
import type { Verdict } from './verdict.ts';

/** A shorter input tells nothing of a solver's speed. */
const SMALL_INPUT_BYTES = 10_000;

export interface CounterexampleRecord {
  input: string;
  expected: string;
  actual: string;
  verdict: Verdict;
  message: string;
  /** Where the input is stored, if it is. */
  file: string | null;
  /** Where it was found, and how far it was shrunk. */
  origin?: string;
  /** The reference's name, if no stored answer and no second reference confirms the expected answer. */
  soleReference?: string;
  /** Set if no generator of the problem's made the input, but Reef's own. */
  madeByReef?: boolean;
  detail?: Detail;
}

/** Where a counterexample is, and the commands that show it again. */
export interface KeptCounterexample {
  file: string;
  as: 'stored-case' | 'new-case' | 'cached-file';
  rerun: string;
  /** Set if the reference emits frames. */
  replay?: string;
  /** Set if Reef can look for the wrong line in the solver's language. */
  explain?: string;
  /** Set for a TLE, if Reef can profile the solver's language. */
  profile?: string;
}

/** Whether a description or a validator says which inputs are valid, or only other inputs do. */
export type Validity = 'validated' | 'inferred';

/** What a search's result rests on. */
export interface CoverageRecord {
  storedRuns: number;
  /** How many generated inputs were tried. */
  runs: number;
  distinctRuns: number;
  smallestInputBytes: number;
  largestInputBytes: number;
  sizes?: { min: number; max: number };
  /** Whether an input of the largest valid size was tried, or `null` if that size is unknown. */
  reachedLargest?: boolean | null;
  /** The greatest count of any input that was tried, with its name, where a format gives one. */
  largestTried?: { name: string; value: number };
  validity?: Validity;
}

export interface StressDocument extends CoverageRecord {
  version: 1;
  ok: boolean;
  problem: string;
  solver: string;
  /** The reference's name, or `null` if the search had none. */
  reference?: string | null;
  outcome: 'agrees' | 'differs' | 'inconclusive';
  /** Why it is inconclusive, and what to do. */
  message?: string;
  seed: number;
  searchMs: number;
  counterexample: CounterexampleRecord | null;
  slowest?: { file: string; cpuMs: number; limitShare: number; peakRssBytes: number | null; origin: string };
  /** Set if it was aborted: while its programs were being built, or later. */
  interruptedIn?: 'build' | 'search';
  kept?: KeptCounterexample;
  timeLimitAdvice?: string;
  notes: string[];
}

export function coverageText({
  storedRuns,
  runs,
  distinctRuns,
  smallestInputBytes,
  largestInputBytes,
  sizes,
}: CoverageRecord): string {
  const span = (low: number, high: number) => [...new Set([low, high])].map(withCommas).join(' to ');
  const extent = [
    `${withCommas(distinctRuns)} different`,
    sizes && `size ${span(sizes.min, sizes.max)}`,
    `${span(smallestInputBytes, largestInputBytes)} bytes`,
  ];
  return `${counted(storedRuns, 'stored case')} and ${counted(runs, 'generated input')}${runs > 0 ? `: ${extent.filter(Boolean).join(', ')}` : ''}`;
}

/** How far a search that found nothing went. Nothing if it generated no input, or an older Reef wrote the result. */
export function reachText({
  runs,
  reachedLargest,
  largestTried,
  largestInputBytes,
  validity,
}: CoverageRecord): string | undefined {
  if (runs === 0 || reachedLargest === undefined) return undefined;
  const extent = largestTried
    ? `${largestTried.name} = ${withCommas(largestTried.value)}`
    : counted(largestInputBytes, 'byte');
  if (reachedLargest) return `The inputs went up to ${extent}, the largest allowed.`;
  // Where the bounds are known and no count has one, a short input can still hold the largest values.
  const hasTinyValues = largestTried
    ? largestTried.value < SMALL_INPUT_BYTES
    : validity === 'inferred' || reachedLargest === false;
  if (largestInputBytes < SMALL_INPUT_BYTES && hasTinyValues)
    return `The inputs went only up to ${extent}, so speed and overflow were not tested.`;
  const rest =
    reachedLargest === null ? 'and the largest allowed size is not known' : 'which is not the largest allowed';
  return `The inputs went only up to ${extent}, ${rest}. So speed and overflow were not fully tested.`;
}

const KEPT_AS = {
  'stored-case': 'Already stored',
  'new-case': 'Saved',
  'cached-file': 'Not saved as a case, but kept',
};

export function keptText({ file, as }: KeptCounterexample, show: (path: string) => string): string {
  return `${KEPT_AS[as]} as ${show(file)}`;
}

/** The result in a word or two. A search that compared no outputs has not agreed with anything. */
export function outcomeText({ counterexample, outcome, slowest, reference }: StressDocument): string {
  if (counterexample) return counterexample.verdict;
  return outcome === 'agrees' && (slowest || reference === null) ? 'did not fail' : outcome;
}
