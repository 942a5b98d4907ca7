import { counted } from '@reef/core/units';
import { visible, visibleLine } from '@reef/core/visible';
import type { CheckDocument, CheckedSolution } from '@reef/results/check-document';
import {
  checkHeadline,
  problemLabel,
  SOLE_REFERENCE_HEADING,
  solutionFacts,
  splitBySoleReference,
} from '@reef/results/check-document';
import { coverageText, reachText } from '@reef/results/stress-document';
import type { Paint } from './paint.ts';
import { counterexampleText } from './stress-text.ts';
import { indent, table } from './table.ts';

const NAMED_AT_MOST = 10;

/** One solution in full. */
export function solutionText(solution: CheckedSolution, paint: Paint): string {
  const { file, outcome, counterexample, message, notes } = solution;
  const name = [file, problemLabel(solution) && `(${problemLabel(solution)})`].filter(Boolean).join(' ');
  const style = outcome === 'agrees' ? 'green' : outcome === 'broken' ? 'magenta' : 'yellow';
  const finding = [
    message ?? `No difference on ${coverageText(solution)}.`,
    outcome === 'agrees' && reachText(solution),
  ];
  const body = counterexample
    ? counterexampleText(name, counterexample, paint)
    : `${paint(style, outcome)} ${paint('bold', visibleLine(name))}\n${indent(visible(finding.filter(Boolean).join('\n')))}`;
  const explain = solution.explain === undefined ? [] : [indent(`explain: ${visibleLine(solution.explain)}`)];
  return [body, ...explain, ...notes.map((note) => indent(`${paint('dim', 'note:')} ${visible(note)}`))].join('\n');
}

/** The end of a run over many: a table of what needs attention, and counts of the rest. */
export function checkText(document: CheckDocument, paint: Paint): string {
  const [ordered, sole] = splitBySoleReference(document.solutions);
  const rest = ordered.filter(({ outcome }) => outcome !== 'differs' && outcome !== 'agrees');
  const needAttention = ordered.filter(({ outcome }) => outcome !== 'agrees').length;
  // Where nothing else is to be shown, there is room to say which problem each of a few solutions agrees with.
  const showsAgreeing = needAttention + sole.length === 0 && ordered.length <= NAMED_AT_MOST;
  const listed = [
    ...(showsAgreeing ? ordered : []),
    ...ordered.filter(({ outcome }) => outcome === 'differs'),
    ...(showsAgreeing ? [] : ordered.filter(({ outcome, needsPyPy }) => outcome === 'agrees' && needsPyPy)),
    ...(rest.length <= NAMED_AT_MOST
      ? rest
      : rest.filter(({ outcome }) => outcome === 'broken').slice(0, NAMED_AT_MOST)),
  ];
  const rowOf = (solution: CheckedSolution) => {
    const [status, facts] = solutionFacts(solution);
    const color = solution.outcome === 'differs' ? 'red' : solution.outcome === 'agrees' ? 'green' : 'yellow';
    return [
      paint(color, status),
      visibleLine(problemLabel(solution)),
      visibleLine(solution.counterexample ? solution.file : `${solution.file}: ${facts.slice(0, 120)}`),
    ];
  };
  const remembered = document.solutions.filter((solution) => solution.remembered).length;
  const lines = [
    ...table(listed.map(rowOf), 'lll'),
    sole.length > 0 && `${SOLE_REFERENCE_HEADING}:`,
    ...table(sole.map(rowOf), 'lll').map((line) => indent(line)),
    localFilesText(document.solutions, paint),
    paint(document.ok ? 'green' : 'bold', checkHeadline(document)),
    listed.filter(({ outcome }) => outcome !== 'agrees').length < needAttention && '--json gives the reason for each.',
    remembered > 0 && rememberedText(remembered),
  ];
  return `${lines.filter(Boolean).join('\n')}\n`;
}

function localFilesText(solutions: CheckedSolution[], paint: Paint): string | undefined {
  const users = solutions.filter(({ localFiles }) => localFiles);
  if (users.length === 0) return undefined;
  const lines = users
    .slice(0, NAMED_AT_MOST)
    .map(({ file, localFiles }) => visibleLine(`${file}: ${localFiles?.join(', ')}`));
  if (users.length > NAMED_AT_MOST) lines.push(`and ${users.length - NAMED_AT_MOST} more, which --json names`);
  const heading = `Reef gave ${counted(users.length, 'solution')} a file that the judge would not supply:`;
  return `${paint('yellow', 'warning:')} ${heading}\n${indent(lines.join('\n'))}`;
}

export function rememberedText(count: number): string {
  return `Remembered ${counted(count, 'result')} from an earlier run, since nothing that affects ${count === 1 ? 'it' : 'them'} has changed. Pass --fresh to check everything again.`;
}
