import { meetsScore } from '@reef/results/score';
import type { SolverResult } from '@reef/results/solver-results';
import { COARSE_VERDICTS } from '@reef/results/verdict';

/**
 * The folder of submissions/ whose rule a solver meets or, if there is none, what completes "the solver X, which ...".
 * Without `keepsPresentationErrors`, the package accepts an output that Reef calls PE.
 */
export function verdictFolderOf(
  { ok, cells, score }: SolverResult,
  keepsPresentationErrors: boolean,
): { folder: string } | { reason: string } {
  const got = (...verdicts: string[]) => cells.some(({ verdict }) => verdicts.includes(verdict));
  if (got('FAIL')) return { reason: 'cannot be judged here' };
  if (got('CE')) return { reason: 'does not compile' };
  if (!ok) return { reason: 'is not as expected in "reef test"' };
  if (got('PE') && !keepsPresentationErrors && (score || !got('WA', 'OLE', 'TLE', 'RE', 'MLE')))
    return { reason: "fails by its white space, and Kattis's comparison accepts that" };
  if (score && meetsScore(score, 'partial')) return { folder: 'partially_accepted' };
  if (got(...COARSE_VERDICTS.RE)) return { folder: 'run_time_error' };
  if (got('TLE')) return { folder: 'time_limit_exceeded' };
  return { folder: got(...COARSE_VERDICTS.WA) ? 'wrong_answer' : 'accepted' };
}
