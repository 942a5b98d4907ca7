import { groupBy } from '@reef/core/memo';
import { formatInterval, formatRatio } from '@reef/core/units';
import { visibleLine } from '@reef/core/visible';
import {
  type BenchDocument,
  changeInWords,
  changeText,
  historySummary,
  shortCommit,
  skippedText,
} from '@reef/results/bench-document';
import type { Paint } from './paint.ts';
import { indent, table } from './table.ts';

const SUBJECT_WIDTH = 50;

export function historyText(document: BenchDocument, paint: Paint): string {
  const { history = [], changes = [], skippedCommits = [] } = document;
  const titleOf = ({ problem, solver, workload }: (typeof history)[number]) => `${problem} ${solver}: ${workload}`;
  const styleOf = ({ change }: (typeof changes)[number]) => (change === 'slower' ? 'red' : 'green');
  const curves = [...groupBy(history, titleOf)].map(([title, points]) => {
    const rows = points.map((point, at) => {
      const change = changes.find((one) => one.commit === point.commit && titleOf(one) === title);
      return [
        shortCommit(point.commit),
        visibleLine(point.subject.slice(0, SUBJECT_WIDTH)),
        formatRatio(point.ratio),
        at === 0 ? paint('dim', 'baseline') : formatInterval(point),
        change ? paint(styleOf(change), changeInWords(change)) : '',
      ];
    });
    const header = ['commit', '', 'ratio', '95% interval', ''].map((text) => text && paint('dim', text));
    return `${paint('bold', visibleLine(title))}\n${indent(table([header, ...rows], 'llrrl').join('\n'))}`;
  });
  const skipped = skippedCommits.map((one) => visibleLine(skippedText(one)));
  const found = changes.map((change) => paint(styleOf(change), visibleLine(changeText(change))));
  return [...curves, skipped.join('\n'), [historySummary(document), ...found].join('\n')].filter(Boolean).join('\n\n');
}
