import { groupBy } from '@reef/core/memo';
import type { Cell, Row, TestDocument } from './test-document.ts';
import { isRejection, REJECTIONS } from './verdict.ts';

export type Matrix = Omit<TestDocument, 'version' | 'ok'>;

/** How one solver did against what is asked of it. */
export interface SolverResult {
  row: Row;
  cells: Cell[];
  unexpected: Cell[];
  /** Set when no case gave the rejection that had to occur. */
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
    const unexpected = cells.filter(
      ({ verdict }) => verdict !== 'AC' && !(expected.length > 0 && isRejection(verdict)),
    );
    // One shard of several cannot tell whether a case in another rejects the solver.
    const due = row.mustBeRejected && (shard?.count ?? 1) === 1 && unexpected.length === 0;
    const how = expected.length === REJECTIONS.length ? 'rejected' : `given ${expected.join(' or ')}`;
    const unmet =
      due && !cells.some(({ verdict }) => expected.includes(verdict))
        ? `It must be ${how} by at least one stored case, but none does that. Add a case that exposes it.`
        : undefined;
    return { row, cells, unexpected, unmet, ok: unexpected.length === 0 && unmet === undefined };
  });
}
