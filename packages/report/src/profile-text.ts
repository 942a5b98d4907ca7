import { visibleLine } from '@reef/core/visible';
import {
  functionRows,
  HOT_SHARE,
  type ProfileDocument,
  profileSummary,
  shareText,
} from '@reef/results/profile-document';
import { type AnnotatedLine, annotatedSources } from './annotated-source.ts';
import type { Paint } from './paint.ts';
import { indent, table } from './table.ts';

/** Of a longer source, only the lines near a hot one are printed. */
const WHOLE_LINES = 40;
const CONTEXT_LINES = 2;
const LINE_WIDTH = 160;

export function profileText(document: ProfileDocument, paint: Paint): string {
  const functions = functionRows(document).map((row) => row.map((cell) => visibleLine(cell)));
  const sections = [
    ...annotatedSources(document).map(
      ([file, lines]) => `${paint('bold', visibleLine(file))}\n${listing(lines, paint)}`,
    ),
    ...(functions.length > 0 ? [`${paint('bold', 'Functions')}\n${indent(table(functions, 'rll').join('\n'))}`] : []),
    visibleLine(profileSummary(document)),
  ];
  return `${sections.join('\n\n')}\n`;
}

function listing(lines: AnnotatedLine[], paint: Paint): string {
  const width = String(lines.length).length;
  const isShown = (at: number) =>
    lines.length <= WHOLE_LINES ||
    lines.slice(Math.max(0, at - CONTEXT_LINES), at + CONTEXT_LINES + 1).some(({ share }) => share);
  const rows = lines.flatMap(({ line, text, share, advice }, at) => {
    if (!isShown(at)) return at > 0 && isShown(at - 1) ? paint('dim', `${' '.repeat(7 + width)} ...`) : [];
    const code = visibleLine(text.replaceAll('\t', '    ').slice(0, LINE_WIDTH));
    const row = `${(share ? shareText(share) : '').padStart(6)} ${String(line).padStart(width)} | ${code}`.trimEnd();
    const painted = share === undefined ? paint('dim', row) : share >= HOT_SHARE ? paint('red', row) : row;
    return advice ? [painted, paint('yellow', `${' '.repeat(7 + width)} ^ ${visibleLine(advice)}`)] : painted;
  });
  return rows.join('\n');
}
