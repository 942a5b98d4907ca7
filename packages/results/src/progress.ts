import type { Verdict } from './verdict.ts';

/** How far a search has come. A limit that was not set is `null`. */
export type SearchProgress =
  | { stage: 'stored-case'; case: string }
  | {
      stage: 'searching';
      runs: number;
      maxRuns: number | null;
      elapsedMs: number;
      maxMs: number | null;
      slowestMs?: number;
    }
  | { stage: 'shrinking'; verdict: Verdict; inputLength: number };

/** How far a long task has come. */
export type Progress =
  | SearchProgress
  | { stage: 'problem-found'; problem: string | null; site?: string; title?: string; folder: string }
  | { stage: 'surviving-mutants'; searched: number; total: number }
  | { stage: 'unrejected-solver'; solver: string }
  | { stage: 'trying-edits'; tried: number; total: number }
  | { stage: 'sampling'; input: string }
  | { stage: 'checking-answers' }
  | { stage: 'commit'; commit: string }
  | { stage: 'workload'; workload: string }
  | { stage: 'size'; size: number };
