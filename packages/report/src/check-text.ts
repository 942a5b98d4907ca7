import { counted } from '@reef/core/units';
import { visible, visibleLine } from '@reef/core/visible';
import type { CheckDocument, CheckedSolution } from '@reef/results/check-document';
import { byUrgency, checkHeadline, problemLabel, solutionFacts } from '@reef/results/check-document';
import { coverageText } from '@reef/results/stress-document';
import type { Paint } from './paint.ts';
import { counterexampleText } from './stress-text.ts';
import { indent, table } from './table.ts';

const NAMED_AT_MOST = 10;

/** One solution in full. */
export function solutionText(solution: CheckedSolution, paint: Paint): string {
  const { file, outcome, counterexample, message, notes } = solution;
  const name = [file, problemLabel(solution) && `(${problemLabel(solution)})`].filter(Boolean).join(' ');
  const style = outcome === 'agrees' ? 'green' : outcome === 'broken' ? 'magenta' : 'yellow';
  const body = counterexample
    ? counterexampleText(name, counterexample, paint)
    : `${paint(style, outcome)} ${paint('bold', visibleLine(name))}\n${indent(visible(message ?? `No difference on ${coverageText(solution)}.`))}`;
  return [body, ...notes.map((note) => indent(`${paint('dim', 'note:')} ${visible(note)}`))].join('\n');
}

/** The end of a run over many: a table of what needs attention, and counts of the rest. */
export function checkText(document: CheckDocument, paint: Paint): string {
  const ordered = byUrgency(document.solutions);
  const rest = ordered.filter(({ outcome }) => outcome !== 'differs' && outcome !== 'agrees');
  const listed = [
    ...ordered.filter(({ outcome }) => outcome === 'differs'),
    ...(rest.length <= NAMED_AT_MOST
      ? rest
      : rest.filter(({ outcome }) => outcome === 'broken').slice(0, NAMED_AT_MOST)),
  ];
  const rows = listed.map((solution) => {
    const [status, facts] = solutionFacts(solution);
    const color = solution.outcome === 'differs' ? 'red' : 'yellow';
    return [
      paint(color, status),
      visibleLine(problemLabel(solution)),
      visibleLine(solution.counterexample ? solution.file : `${solution.file}: ${facts.slice(0, 100)}`),
    ];
  });
  const remembered = ordered.filter((solution) => solution.remembered).length;
  const lines = [
    ...table(rows, 'lll'),
    paint(document.ok ? 'green' : 'bold', checkHeadline(document)),
    listed.length < ordered.filter(({ outcome }) => outcome !== 'agrees').length && '--json gives the reason for each.',
    remembered > 0 && rememberedText(remembered),
  ];
  return `${lines.filter(Boolean).join('\n')}\n`;
}

export function rememberedText(count: number): string {
  return `Remembered ${counted(count, 'result')} from an earlier run, since nothing that affects ${count === 1 ? 'it' : 'them'} has changed. --fresh starts afresh.`;
}
