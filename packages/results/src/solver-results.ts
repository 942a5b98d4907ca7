import { groupBy } from '@reef/core/memo';
import { scoreOf } from './score.ts';
import type { Cell, Row, Score, TestDocument } from './test-document.ts';
import { isRejection, REJECTIONS } from './verdict.ts';

export type Matrix = Omit<TestDocument, 'version' | 'ok'>;

/** How one solver did against what is asked of it. */
export interface SolverResult {
  row: Row;
  cells: Cell[];
  unexpected: Cell[];
  score?: Score;
  /** Set when no case gave the rejection that had to occur, or the score is not the declared one. */
  unmet?: string;
  ok: boolean;
}

export function rowKey({ problem, solver }: { problem: string; solver: string }): string {
  return `${problem}\0${solver}`;
}

export function solverResultsOf({ solvers, results, shard }: Matrix): SolverResult[] {
  const cellsByRow = groupBy(results, rowKey);
  return solvers.map((row) => {
    const cells = cellsByRow.get(rowKey(row)) ?? [];
    const expected: readonly string[] = row.expectedRejections;
    const isAllowed = ({ verdict }: Cell) =>
      verdict === 'AC' || (expected.length > 0 && isRejection(verdict) && !row.forbiddenRejections?.includes(verdict));
    const unexpected = cells.filter((cell) => !isAllowed(cell));
    const score = scoreOf(row, cells);
    // One shard of several cannot tell whether a case in another rejects the solver.
    const due = row.mustBeRejected && (shard?.count ?? 1) === 1 && unexpected.length === 0;
    const how = expected.length === REJECTIONS.length ? 'rejected' : `given ${expected.join(' or ')}`;
    const unmet =
      due && !cells.some(({ verdict }) => expected.includes(verdict))
        ? `It must be ${how} by at least one stored case, but none does that. Add a case that exposes it.`
        : unexpected.length === 0
          ? wrongScore(row, score)
          : undefined;
    return { row, cells, unexpected, score, unmet, ok: unexpected.length === 0 && unmet === undefined };
  });
}

export function wrongScore({ expectedScore }: Row, score: Score | undefined): string | undefined {
  if (expectedScore === undefined || score === undefined || score.score === expectedScore) return undefined;
  return `It must score ${expectedScore}, but it scores ${score.score}.`;
}
