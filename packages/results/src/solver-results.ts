import { groupBy } from '@reef/core/memo';
import { expectedScoreText, meetsScore, scoreOf } from './score.ts';
import type { Cell, Row, Score, TestDocument } from './test-document.ts';
import { isRejection, REJECTIONS } from './verdict.ts';

const CASES_NAMED = 8;

export type Matrix = Omit<TestDocument, 'version' | 'ok'>;

/** How one solver did against what is asked of it. */
export interface SolverResult {
  row: Row;
  cells: Cell[];
  unexpected: Cell[];
  score?: Score;
  /** Set when no case gave the rejection that had to occur, or the score is not the declared one. */
  unmet?: string;
  /** Whether it is the score. */
  missesScore: boolean;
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
    const isUnrejected = due && !cells.some(({ verdict }) => expected.includes(verdict));
    const { expectedScore } = row;
    const missesScore =
      score !== undefined &&
      expectedScore !== undefined &&
      !meetsScore(score, expectedScore) &&
      unexpected.length === 0;
    let unmet: string | undefined;
    if (missesScore)
      unmet = `It must score ${expectedScoreText(expectedScore)}, but it scores ${score.score}.${failedCasesText(cells)}`;
    else if (isUnrejected)
      unmet = `It must be ${how} by at least one stored case, but none does that. Add a case that exposes it.`;
    return { row, cells, unexpected, score, unmet, missesScore, ok: unexpected.length === 0 && unmet === undefined };
  });
}

function failedCasesText(cells: Cell[]): string {
  const failed = cells.filter(({ verdict }) => verdict !== 'AC').map((cell) => `${cell.case} (${cell.verdict})`);
  const more = failed.length > CASES_NAMED ? `, and ${failed.length - CASES_NAMED} more` : '';
  return failed.length > 0 ? ` It fails ${failed.slice(0, CASES_NAMED).join(', ')}${more}.` : '';
}
