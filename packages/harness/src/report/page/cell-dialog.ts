import { formatBytes, formatMs } from '../../core/units.ts';
import type { Cell, Excerpt, Row } from '../../results/test-document.ts';
import { button, h } from './dom.ts';

export function openCell(cell: Cell, row: Row, input: string | undefined): void {
  const { detail } = cell;
  const block = (title: string, body: Node | string | undefined) =>
    body !== undefined && h('section', {}, h('h3', {}, title), h('pre', { tabindex: '0' }, body || '(empty)'));
  const of = (limit: number, unit: string) => (limit > 0 ? ` of ${limit} ${unit}` : '');
  const usage = `CPU ${formatMs(cell.cpuMs)}${of(row.timeLimitMs, 'ms')} · wall ${formatMs(cell.wallMs)} · memory ${formatBytes(cell.peakRssBytes)}${of(row.memoryLimitMb, 'MB')}`;
  const dialog: HTMLDialogElement = h(
    'dialog',
    { 'aria-labelledby': 'cell-title' },
    h(
      'header',
      {},
      h('h2', { id: 'cell-title' }, `${cell.verdict}: ${cell.problem} ${cell.solver}, case ${cell.case}`),
      button('Close', () => dialog.close(), { class: 'close' }),
    ),
    h('p', { class: 'muted' }, usage),
    detail && h('p', { class: 'message' }, detail.message),
    h(
      'div',
      { class: 'sides' },
      block('Expected', detail?.expected && excerpt(detail.expected)),
      block('Actual', detail?.actual && excerpt(detail.actual)),
    ),
    block('Transcript', detail?.transcript),
    block('Standard error', detail?.stderr),
    block('Input', detail?.input ?? input),
    block('Rerun', detail?.rerun),
  );
  dialog.addEventListener('close', () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

function excerpt({ line, mark, lines }: Excerpt): Node {
  const numbered = (text: string, at: number) =>
    line + at === mark ? h('mark', {}, `> ${line + at} | ${text}\n`) : `  ${line + at} | ${text}\n`;
  return h('code', {}, ...lines.map(numbered));
}
