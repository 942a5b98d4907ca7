import { visibleLine } from '@reef/core/visible';
import { soleReferenceText } from '@reef/results/caveats';
import { confirmationText, type ExplainDocument, type FixRecord, noFixText } from '@reef/results/explain-document';
import type { Paint } from './paint.ts';
import { counterexampleText, solverLabel, stressText } from './stress-text.ts';
import { indent } from './table.ts';

export function explainText(document: ExplainDocument, paint: Paint): string {
  const { counterexample, fixes, suspects } = document;
  if (counterexample === null) return stressText(document, paint);
  const parts = [
    counterexampleText(solverLabel(document), counterexample, paint),
    ...fixes.map((fix, at) => fixText(fix, at > 0, paint)),
    ...(fixes.length === 0 && document.edits ? [noFixText(document)] : []),
    ...suspects.map(({ file, line, reason, source }) =>
      [`${place(file, line, paint)}: ${visibleLine(reason)}`, indent(visibleLine(source.trim().slice(0, 200)))].join(
        '\n',
      ),
    ),
  ];
  return `${parts.join('\n\n')}\n`;
}

function place(file: string, line: number, paint: Paint): string {
  return paint('bold', visibleLine(`${file}:${line}`));
}

function fixText(fix: FixRecord, isFurther: boolean, paint: Paint): string {
  const { file, line, before, after, soleReference } = fix;
  const shown = (text: string) => visibleLine(text.replaceAll('\t', '    '));
  const change = after === undefined ? [] : [paint('red', `- ${shown(before)}`), paint('green', `+ ${shown(after)}`)];
  const start = after === undefined ? 'With one small change to this line' : 'With this change';
  return [
    `${isFurther ? 'Or ' : ''}${place(file, line, paint)}`,
    ...change,
    visibleLine(`${start}, ${confirmationText(fix)}`),
    ...(soleReference !== undefined && !isFurther ? [visibleLine(soleReferenceText(soleReference))] : []),
  ].join('\n');
}
