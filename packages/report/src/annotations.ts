import { visible } from '@reef/core/visible';
import { solverResultsOf } from '@reef/results/solver-results';
import type { TestDocument } from '@reef/results/test-document';
import { plainFailureText } from './failure-text.ts';

/** GitHub Actions workflow commands: an error on the file of each failing solver. `root` leads from the repository to the workspace. */
export function annotations(document: TestDocument, root = ''): string {
  const ofSolvers = solverResultsOf(document).flatMap(({ row, unexpected: [first, ...others], unmet, ok }) => {
    if (ok) return [];
    const title = `${row.problem} ${row.solver}: ${first ? `${first.verdict} on ${first.case}` : 'not rejected'}`;
    const text = unmet ?? plainFailureText(first);
    const file = row.file === null ? '' : `file=${escapeProperty(root ? `${root}/${row.file}` : row.file)},`;
    const more =
      others.length > 0 ? `\n${others.length} more ${others.length === 1 ? 'case fails' : 'cases fail'}.` : '';
    return `::error ${file}title=${escapeProperty(title)}::${escapeData(text + more)}\n`;
  });
  return [...ofSolvers, ...document.errors.map(({ message }) => `::error::${escapeData(message)}\n`)].join('');
}

/** Keeps the runner from obeying workflow commands that a solver printed. `token` must be unguessable. */
export function withCommandsOff(text: string, token: string): string {
  return `::stop-commands::${token}\n${text}::${token}::\n`;
}

function escapeData(text: string): string {
  return visible(text).replace(/[%\n]/g, encodeURIComponent);
}

function escapeProperty(text: string): string {
  return escapeData(text).replace(/[:,]/g, encodeURIComponent);
}
