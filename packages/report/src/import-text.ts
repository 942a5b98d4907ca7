import { counted } from '@reef/core/units';
import { visibleLine } from '@reef/core/visible';
import type { ImportResult } from '@reef/results/import-document';

export function importLines({ id, isNew, added, skipped, warnings }: ImportResult): string[] {
  const counts = [
    [added.solvers, 'solver'],
    [added.cases, 'case'],
    [added.files, 'other file'],
  ] as const;
  const what = counts.flatMap(([count, noun]) => (count > 0 ? [counted(count, noun)] : [])).join(', ');
  const summary = isNew ? `new, with ${what || 'nothing in it'}` : what ? `added ${what}` : 'nothing new';
  return [
    `${id}: ${summary}`,
    ...skipped.map((note) => `  not carried over: ${visibleLine(note)}`),
    ...warnings.map((note) => `  warning: ${visibleLine(note)}`),
  ];
}
