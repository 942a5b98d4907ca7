import { groupBy } from '@reef/core/memo';
import { escapeRegExp } from '@reef/core/regexp';
import { counted } from '@reef/core/units';
import type { BenchDocument } from '@reef/results/bench-document';
import { expectedScoreText } from '@reef/results/score';
import type { SolverResult } from '@reef/results/solver-results';
import type { Cell, Notice, Score, TestDocument } from '@reef/results/test-document';
import type { Verdict } from '@reef/results/verdict';

/** A solver's line of the matrix, for every format. Times are its slowest case's: CPU time, or else wall time. */
export interface RowSummary {
  verdicts: Verdict[];
  passed: string;
  timeMs: number | null;
  peakRssBytes: number | null;
  /** Such as "30/100 (small 30, all 0)". Empty if it has none. */
  score: string;
  note: string;
}

export function summarise(result: SolverResult): RowSummary {
  const { cells, score } = result;
  const failed = cells.filter(({ verdict }) => verdict !== 'AC');
  const greatest = (measure: (cell: Cell) => number | null) =>
    cells.map(measure).reduce((most, value) => (value === null ? most : Math.max(most ?? 0, value)), null);
  return {
    verdicts: failed.length > 0 ? [...groupBy(failed, ({ verdict }) => verdict).keys()] : ['AC'],
    passed: `${cells.length - failed.length}/${cells.length}`,
    timeMs: greatest((cell) => cell.cpuMs ?? cell.wallMs),
    peakRssBytes: greatest((cell) => cell.peakRssBytes),
    score: score ? scoreText(score) : '',
    note: noteOn(result),
  };
}

function noteOn({
  row: { expectedRejections, expectedScore },
  cells,
  ok,
  unmet,
  score,
  missesScore,
}: SolverResult): string {
  if (missesScore && expectedScore !== undefined) return `should score ${expectedScoreText(expectedScore)}`;
  if (unmet) return 'should be rejected';
  if (!ok || expectedRejections.length === 0) return '';
  const hasDeclaredScore = score !== undefined && expectedScore !== undefined;
  return hasDeclaredScore || cells.some(({ verdict }) => verdict !== 'AC')
    ? 'as expected'
    : 'not rejected by these cases';
}

export function pointsText(points: number): string {
  return String(Number(points.toFixed(3)));
}

function scoreText({ score, maxScore, groups }: Score): string {
  return `${pointsText(score)}/${pointsText(maxScore)} (${groups.map((group) => `${group.name} ${pointsText(group.score)}`).join(', ')})`;
}

export function headline({ results, errors, shard, ok }: TestDocument, solverResults: SolverResult[]): string {
  const failing = solverResults.filter((solverResult) => !solverResult.ok).length;
  const solvers = solverResults.filter(({ cells }) => cells.length > 0).length;
  const scope = `${counted(results.length, 'run')} of ${counted(solvers, 'solver')}${shard ? ` in shard ${shard.index}/${shard.count}` : ''}`;
  if (ok) return `All as expected: ${scope}.`;
  const faults = [
    failing > 0 && `${counted(failing, 'solver')} not as expected`,
    errors.length > 0 && counted(errors.length, 'error'),
  ];
  return `Failed: ${faults.filter(Boolean).join(', ')} (${scope}).`;
}

/** The message, after its problem's name unless it has that already. */
export function noticeText({ problem, message }: Notice): string {
  const hasName = (name: string) => new RegExp(`^${escapeRegExp(name)}[ :]|/${escapeRegExp(name)}[/ :]`).test(message);
  return problem && !hasName(problem) ? `${problem}: ${message}` : message;
}

export function rejectedNotices({ rejected }: BenchDocument): Notice[] {
  return rejected.map(({ problem, solver, message }) => ({
    message: `${problem} ${solver} is not ranked: ${message}`,
  }));
}
