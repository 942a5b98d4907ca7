import { counted, withCommas } from '@reef/core/units';
import type { Detail } from './test-document.ts';
import type { Verdict } from './verdict.ts';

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
  detail?: Detail;
}

/** Where a counterexample is, and the commands that show it again. */
export interface KeptCounterexample {
  file: string;
  as: 'stored-case' | 'new-case' | 'cached-file';
  rerun: string;
  /** Set if the reference emits frames. */
  replay?: string;
}

/** What a search's result rests on. */
export interface CoverageRecord {
  storedRuns: number;
  /** How many generated inputs were tried. */
  runs: number;
  distinctRuns: number;
  smallestInputBytes: number;
  largestInputBytes: number;
  sizes?: { min: number; max: number };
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
