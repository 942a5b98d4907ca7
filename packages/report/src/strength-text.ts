import { preview } from '@reef/core/shorten';
import { visibleLine } from '@reef/core/visible';
import type { MutantRecord, StrengthDocument } from '@reef/results/strength-document';
import { strengthSummary, UNDECIDED_TEXT } from '@reef/results/strength-document';
import type { Paint } from './paint.ts';
import { indent } from './table.ts';

export function strengthText(document: StrengthDocument, paint: Paint, wasSaving = false): string {
  const lines = document.source.split('\n');
  const missed = document.mutants.filter(({ status }) => status === 'missed');
  const undecided = document.mutants.filter(({ status }) => status === 'undecided');
  const place = ({ file, line, change }: MutantRecord) =>
    `${paint('bold', visibleLine(`${file}:${line}`))} ${visibleLine(change)}`;
  const sections = missed.map((mutant) => {
    const { line, before = lines[line - 1], after, input = '' } = mutant;
    const body = [
      ...changeLines(before.trim(), after?.trim(), paint),
      paint('dim', 'this input tells it apart:'),
      indent(preview(Buffer.from(input), 10)),
    ];
    return `${paint('red', 'missed')} ${place(mutant)}\n${indent(body.join('\n'))}\n`;
  });
  if (undecided.length > 0)
    sections.push(
      `${UNDECIDED_TEXT}\n${indent(undecided.map((mutant) => `${paint('yellow', 'undecided')} ${place(mutant)}`).join('\n'))}\n`,
    );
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

/** An older result has only the line as it is. */
function changeLines(before: string, after: string | undefined, paint: Paint): string[] {
  if (after === undefined) return [visibleLine(before)];
  return [paint('red', `- ${visibleLine(before)}`), paint('green', `+ ${visibleLine(after)}`)];
}
