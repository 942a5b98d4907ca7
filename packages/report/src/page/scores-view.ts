import { groupBy } from '@reef/core/memo';
import type { SolverResult } from '@reef/results/solver-results';
import { pointsText } from '../summary.ts';
import { dataTable, h } from './dom.ts';

/** For each problem that has groups: its solvers by score, with a column for each group. */
export function scoreViews(solverResults: SolverResult[]): HTMLElement[] {
  const scored = solverResults.flatMap(({ row, score }) => (score ? { ...score, declared: row.groups ?? [] } : []));
  return [...groupBy(scored, ({ problem }) => problem)].map(([problem, scores]) => {
    const [{ declared, maxScore }] = scores;
    const header = [
      'Solver',
      `Score of ${pointsText(maxScore)}`,
      ...declared.map(({ name, points }) => `${name} (${pointsText(points)})`),
    ];
    const rows = scores
      .toSorted((a, b) => b.score - a.score)
      .map(({ solver, score, groups }) => [solver, ...[{ score }, ...groups].map((part) => pointsText(part.score))]);
    return h('section', {}, h('h2', {}, `Scores of ${problem}`), dataTable(`Scores of ${problem}`, header, rows));
  });
}
