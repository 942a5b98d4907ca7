import { visibleLine } from '@reef/core/visible';
import type { ListDocument } from '@reef/results/list-document';
import type { Paint } from './paint.ts';
import { table } from './table.ts';

export function listText({ problems }: ListDocument, paint: Paint): string {
  if (problems.length === 0) return '';
  const header = ['problem', 'title', 'limits', 'cases', 'has', 'solvers'].map((title) => paint('dim', title));
  const rows = problems.map(({ id, title, timeLimitMs, memoryLimitMb, cases, parts, solvers }) =>
    [
      id,
      title ?? '',
      `${timeLimitMs} ms, ${memoryLimitMb} MB`,
      String(cases.length),
      parts.join(' '),
      solvers.join(' '),
    ].map(visibleLine),
  );
  return `${table([header, ...rows], 'lllrll').join('\n')}\n`;
}
