import { preview } from '@reef/core/shorten';
import { visibleLine } from '@reef/core/visible';
import type { StrengthDocument } from '@reef/results/strength-document';
import { strengthSummary } from '@reef/results/strength-document';
import type { Paint } from './paint.ts';
import { indent } from './table.ts';
export function strengthText(document: StrengthDocument, paint: Paint, wasSaving = false): string {
  const lines = document.source.split('\n');
  const missed = document.mutants.filter(({ status }) => status === 'missed');
  const sections = missed.map(({ file, line, change, input = '' }) => {
    const body = [
      visibleLine(lines[line - 1].trim()),
      paint('dim', 'this input tells it apart:'),
      indent(preview(Buffer.from(input), 10)),
    ];
    return `${paint('red', 'missed')} ${paint('bold', visibleLine(`${file}:${line}`))} ${visibleLine(change)}\n${indent(body.join('\n'))}\n`;
  });
  const [headline, ...rest] = strengthSummary(document).map(visibleLine);
  const hasGaps = missed.length + document.unrejected.length + document.unreachedBounds.length > 0;
  const saving =
    document.saved.length > 0
      ? document.saved.map((path) => `Saved ${visibleLine(path)}`)
      : hasGaps && !wasSaving
        ? ['--save adds cases for these.']
        : [];
  return `${[...sections, paint(document.ok ? 'green' : 'red', headline), ...rest, ...saving].join('\n')}\n`;
}
