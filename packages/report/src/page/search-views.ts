// The sections for what reef check, stress and strength have found.

import { groupBy } from '@reef/core/memo';
import { formatMs } from '@reef/core/units';
import type { CheckedSolution } from '@reef/results/check-document';
import {
  problemLabel,
  SOLE_REFERENCE_HEADING,
  solutionFacts,
  splitBySoleReference,
} from '@reef/results/check-document';
import type { StrengthDocument } from '@reef/results/strength-document';
import { strengthSummary } from '@reef/results/strength-document';
import type { CounterexampleRecord, StressDocument } from '@reef/results/stress-document';
import { coverageText } from '@reef/results/stress-document';
import { openDetail } from './cell-dialog.ts';
import { button, h } from './dom.ts';
import { appendSome } from './matrix-view.ts';

const ROWS_AT_ONCE = 60;

export function solutionsView(solutions: CheckedSolution[]): HTMLElement | false {
  const [others, sole] = splitBySoleReference(solutions);
  return (
    solutions.length > 0 &&
    h(
      'section',
      {},
      h('h2', {}, 'Solutions'),
      solutionList(others),
      sole.length > 0 && h('section', {}, h('h2', {}, SOLE_REFERENCE_HEADING), solutionList(sole)),
    )
  );
}

function solutionList(solutions: CheckedSolution[]): HTMLElement {
  const list = h('div');
  appendSome(list, solutions, ROWS_AT_ONCE, (solution) => {
    const [status, facts] = solutionFacts(solution);
    return findingRow(status, solution.outcome, problemLabel(solution), solution.file, facts, solution.counterexample);
  });
  return list;
}

export function stressView(stress: StressDocument): HTMLElement {
  const { problem, solver, outcome, counterexample, message, slowest } = stress;
  const facts = [
    coverageText(stress),
    message,
    slowest && `the slowest input takes ${formatMs(slowest.cpuMs)}: ${slowest.file}`,
  ];
  return h(
    'section',
    {},
    h('h2', {}, 'Stress'),
    findingRow(
      counterexample?.verdict ?? outcome,
      outcome,
      problem,
      solver,
      facts.filter(Boolean).join(' · '),
      counterexample,
    ),
  );
}

/** The source, with each survivor under its line. */
export function strengthView(document: StrengthDocument): HTMLElement {
  const survivors = groupBy(
    document.mutants.filter(({ status }) => status !== 'caught'),
    ({ line }) => line,
  );
  const lines = document.source
    .trimEnd()
    .split(/\r?\n/)
    .flatMap((text, at) => {
      const own = survivors.get(at + 1) ?? [];
      const numbered = `${String(at + 1).padStart(4)} | ${text}\n`;
      const notes = own.map(({ status, change, input }) =>
        h(
          'span',
          { class: `survivor ${status === 'missed' ? 'bad' : 'muted'}` },
          `${status}: ${change} `,
          input !== undefined &&
            button('Input', () => openDetail(`Missed: line ${at + 1}`, change, {}, { text: input }), { class: 'more' }),
        ),
      );
      return [own.some(({ status }) => status === 'missed') ? h('mark', {}, numbered) : numbered, ...notes];
    });
  return h(
    'section',
    {},
    h('h2', {}, `Strength of ${document.problem}: ${document.file}`),
    ...strengthSummary(document).map((line) => h('p', {}, line)),
    h('pre', { class: 'source', tabindex: '0' }, ...lines),
  );
}

function findingRow(
  status: string,
  outcome: string,
  problem: string,
  name: string,
  facts: string,
  found: CounterexampleRecord | null,
): HTMLElement {
  const open = ({ verdict, origin = '', detail, message, input, file }: CounterexampleRecord) =>
    openDetail(`${verdict}: ${problem} ${name}`, origin, detail ?? { message }, {
      text: input,
      file: file ?? undefined,
    });
  const style = { agrees: 'good', differs: 'bad' }[outcome] ?? 'muted';
  const title = h('h3', {}, h('span', { class: style }, status), ` ${problem}`);
  return h(
    'article',
    { class: 'row' },
    h('div', {}, title, h('p', { class: 'muted' }, name)),
    h('p', {}, `${facts} `, found && button('Show', () => open(found), { class: 'more' })),
  );
}
