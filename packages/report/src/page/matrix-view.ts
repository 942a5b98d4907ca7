import { counted, formatBytes, formatMs } from '@reef/core/units';
import { caseKey } from '@reef/results/shown-input';
import type { SolverResult } from '@reef/results/solver-results';
import type { Cell, TestDocument } from '@reef/results/test-document';
import { wordsFor } from '../filter-words.ts';
import { summarise } from '../summary.ts';
import { openCell } from './cell-dialog.ts';
import { appendSome, button, h } from './dom.ts';
import type { PageFilter } from './filter.ts';

// Only this much is in the document at first, which keeps a large matrix quick.
const ROWS_AT_ONCE = 40;
const CELLS_AT_ONCE = 60;

const NO_BREAK_SPACE = '\u00a0';

export function matrixView(
  { results, inputs = [] }: TestDocument,
  solverResults: SolverResult[],
  filter: PageFilter,
): HTMLElement {
  const inputOf = new Map(inputs.map((input) => [caseKey(input), input]));
  const verdicts = [...new Set(results.map(({ verdict }) => verdict))].sort();
  const choice = h(
    'select',
    {},
    h('option', { value: '' }, 'All'),
    h('option', { value: 'unexpected' }, 'Unexpected'),
    ...verdicts.map((verdict) => h('option', {}, verdict)),
  );
  const count = h('p', { class: 'muted', role: 'status' });
  const list = h('div', { class: 'matrix' });
  const ordered = solverResults.toSorted((a, b) => Number(a.ok) - Number(b.ok));

  const render = () => {
    const named = ({ problem, solver, case: name, verdict }: Cell) =>
      filter.keeps(problem, solver, name, ...wordsFor(verdict));
    const rows = ordered.flatMap((solverResult) => {
      const pool =
        choice.value === 'unexpected'
          ? solverResult.unmet
            ? solverResult.cells
            : solverResult.unexpected
          : solverResult.cells.filter(({ verdict }) => verdict.startsWith(choice.value));
      const cells = pool.filter(named).sort((a, b) => Number(a.verdict === 'AC') - Number(b.verdict === 'AC'));
      return cells.length > 0 ? [{ solverResult, cells }] : [];
    });
    count.textContent = `${counted(
      rows.reduce((sum, { cells }) => sum + cells.length, 0),
      'cell',
    )} in ${counted(rows.length, 'row')}`;
    list.replaceChildren(rows.length === 0 ? h('p', {}, 'No result fits the filter.') : '');
    appendSome(list, rows, ROWS_AT_ONCE, ({ solverResult, cells }) =>
      rowView(solverResult, cells, (cell) => openCell(cell, solverResult.row, inputOf.get(caseKey(cell)))),
    );
  };
  filter.onChange(render);
  choice.addEventListener('change', render);
  render();
  const filters = h('div', { class: 'controls' }, h('label', {}, 'Verdict ', choice), count);
  const legend = h('p', { class: 'muted' }, 'Each square is one case. A row shows its failing cases first.');
  return h('section', {}, h('h2', {}, 'Matrix'), legend, filters, list);
}

function rowView(solverResult: SolverResult, cells: Cell[], open: (cell: Cell) => void): HTMLElement {
  const { row, ok } = solverResult;
  const { passed, timeMs, peakRssBytes, score, note } = summarise(solverResult);
  const unexpected = new Set(solverResult.unexpected);
  const name = `${row.problem} ${row.solver}`;
  const strip = h('div', { class: 'cells', role: 'toolbar', 'aria-label': `Cases of ${name}` });
  appendSome(strip, cells, CELLS_AT_ONCE, (cell) => {
    const kind = cell.verdict === 'AC' ? 'pass' : unexpected.has(cell) ? 'fail' : 'expected';
    const label = `${cell.case}: ${cell.verdict}`;
    return button(cell.verdict === 'AC' ? '✓' : cell.verdict, () => open(cell), {
      class: `cell ${kind}`,
      title: label,
      'aria-label': label,
      tabindex: '-1',
    });
  });
  strip.firstElementChild?.setAttribute('tabindex', '0');
  strip.addEventListener('keydown', moveFocus);
  const firstFailure = cells.find(({ verdict }) => verdict !== 'AC' && verdict !== 'CE');
  const costs = [timeMs === null ? '' : formatMs(timeMs), peakRssBytes === null ? '' : formatBytes(peakRssBytes)];
  const facts = [
    `${passed} passed`,
    score && `score ${score}`,
    ...costs.map((cost) => cost.replace(' ', NO_BREAK_SPACE)),
    note,
    firstFailure && `${firstFailure.verdict} on ${firstFailure.case}`,
  ]
    .filter(Boolean)
    .join(' · ');
  const title = h(
    'h3',
    {},
    h('span', { class: ok ? 'good' : 'bad', role: 'img', 'aria-label': ok ? 'as expected' : 'failed' }, ok ? '✓' : '✗'),
    ` ${name}`,
  );
  const unmet = solverResult.unmet && h('p', { class: 'bad' }, solverResult.unmet);
  return h('article', { class: 'row' }, h('div', {}, title, h('p', { class: 'muted' }, facts), unmet), strip);
}

/** A row is one stop for Tab, and the arrow keys move within it. */
function moveFocus(event: KeyboardEvent): void {
  const { previousElementSibling, nextElementSibling, parentElement } = event.target as HTMLElement;
  const targets = {
    ArrowLeft: previousElementSibling,
    ArrowRight: nextElementSibling,
    Home: parentElement?.firstElementChild,
    End: parentElement?.lastElementChild,
  };
  const target = targets[event.key as keyof typeof targets];
  if (!(target instanceof HTMLElement)) return;
  event.preventDefault();
  target.focus();
}
