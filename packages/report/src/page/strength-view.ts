import { groupBy } from '@reef/core/memo';
import {
  type MutantRecord,
  type StrengthDocument,
  strengthSummary,
  UNDECIDED_TEXT,
} from '@reef/results/strength-document';
import { openRun } from './cell-dialog.ts';
import { changeView } from './change-view.ts';
import { button, h, noteList } from './dom.ts';

/** The source, with each survivor under its line. */
export function strengthView(document: StrengthDocument): HTMLElement {
  const survivors = document.mutants.filter(({ status }) => status !== 'caught');
  const byLine = groupBy(survivors, ({ line }) => line);
  const undecided = new Set(survivors.flatMap(({ status, line }) => (status === 'undecided' ? line : [])));
  const lines = document.source
    .trimEnd()
    .split(/\r?\n/)
    .flatMap((text, at) => {
      const own = byLine.get(at + 1) ?? [];
      const numbered = `${String(at + 1).padStart(4)} | ${text}\n`;
      return [
        own.some(({ status }) => status === 'missed') ? h('mark', {}, numbered) : numbered,
        ...own.map(survivorView),
      ];
    });
  return h(
    'section',
    {},
    h('h2', {}, `Strength of ${document.problem}: ${document.file}`),
    ...strengthSummary(document).map((line) => h('p', {}, line)),
    document.saved.length === 0 &&
      survivors.some(({ status }) => status === 'missed') &&
      h('p', {}, 'Run "reef strength" with --save to add cases that catch the missed mutants.'),
    undecided.size > 0 && h('p', {}, `Undecided lines: ${[...undecided].join(', ')}. ${UNDECIDED_TEXT}`),
    noteList([...document.notes, ...document.saved.map((path) => `Saved ${path}`)]),
    h('pre', { class: 'source', tabindex: '0' }, ...lines),
  );
}

function survivorView({ status, line, change, before, after, input }: MutantRecord): HTMLElement {
  const open = () => openRun({ title: `Missed: line ${line}`, subtitle: change, input: { whole: input } });
  return h(
    'span',
    { class: `survivor ${status === 'missed' ? 'bad' : 'muted'}` },
    `${status}: ${change} `,
    input !== undefined && button('Input', open, { class: 'more' }),
    before !== undefined && after !== undefined && changeView(before, after),
  );
}
