import { counted, withCommas } from '@reef/core/units';
import { visibleLine } from '@reef/core/visible';
import { soleReferenceText } from '@reef/results/caveats';
import type { ExplainDocument, FixRecord } from '@reef/results/explain-document';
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

export function confirmationText({
  confirmedBy,
  distinctRuns,
  storedRuns,
  largestTried,
  largestInputBytes,
  reachedLargest,
}: FixRecord): string {
  if (confirmedBy === 'stored-cases')
    return `it passes ${counted(storedRuns, 'stored case')}. With no reference or too few generated inputs, nothing else could confirm it, so it may be wrong on other inputs.`;
  const extent = largestTried
    ? `${largestTried.name} = ${withCommas(largestTried.value)}`
    : counted(largestInputBytes, 'byte');
  return `it agrees with the reference on ${counted(Math.max(distinctRuns, storedRuns), 'input')}, ${reachedLargest ? '' : 'but only '}up to ${extent}.`;
}

export function noFixText({
  edits = { tried: 0, total: 0, unconfirmed: 0 },
  interruptedIn,
  suspects,
}: ExplainDocument): string {
  const { tried, total, unconfirmed } = edits;
  const remedy = interruptedIn ? ' The search was interrupted.' : ' Raise --seconds to try the rest.';
  let finding = `None of ${counted(total, 'small edit')} fixes it.`;
  if (tried < total)
    finding = `No fix was found among the ${withCommas(tried)} likeliest of ${counted(total, 'small edit')}.${remedy}`;
  else if (unconfirmed > 0)
    finding = `No fix was confirmed. ${counted(unconfirmed, 'small edit')} of ${withCommas(total)} passed the known inputs, but a search could not check ${unconfirmed === 1 ? 'it' : 'them'}. Run "reef stress" on the reference to see whether the problem's programs work.`;
  return suspects.length > 0 ? `${finding} This much is certain:` : finding;
}
