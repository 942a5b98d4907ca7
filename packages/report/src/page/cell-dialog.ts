import { formatBytes, formatMs } from '@reef/core/units';
import type { Cell, Detail, Excerpt, Row } from '@reef/results/test-document';
import { changedPart, type Split, tokenAt } from '../changed-part.ts';
import { block, commandBlocks, type Input, inputBlock } from './blocks.ts';
import { marked } from './change-view.ts';
import { button, h, noteList } from './dom.ts';

const DIALOG_STATE = 'dialog';

/** All that a dialog shows of one run. */
export interface RunView extends Partial<Omit<Detail, 'input'>> {
  title: string;
  subtitle: string;
  input?: Input;
  notes?: string[];
  explain?: string;
}

export function openCell(cell: Cell, row: Row, input: Input = { text: cell.detail?.input }): void {
  const of = (limit: number, unit: string) => (limit > 0 ? ` of ${limit} ${unit}` : '');
  const usage = `CPU ${formatMs(cell.cpuMs)}${of(row.timeLimitMs, 'ms')} · wall ${formatMs(cell.wallMs)} · memory ${formatBytes(cell.peakRssBytes)}${of(row.memoryLimitMb, 'MB')}`;
  const name = `${cell.verdict}: ${cell.problem} ${cell.solver}`;
  // A solver that does not compile has met no input.
  if (cell.verdict === 'CE') openRun({ ...cell.detail, title: name, subtitle: '', input: undefined });
  else openRun({ stderr: cell.stderr, ...cell.detail, title: `${name}, case ${cell.case}`, subtitle: usage, input });
}

export function openRun(run: RunView): void {
  const { expected, actual } = run;
  const dialog: HTMLDialogElement = h(
    'dialog',
    { 'aria-labelledby': 'cell-title' },
    h(
      'header',
      {},
      h('h2', { id: 'cell-title' }, run.title),
      button('Close', () => dialog.close(), { class: 'close' }),
    ),
    h('p', { class: 'muted' }, run.subtitle),
    run.message !== undefined && h('p', { class: 'message' }, run.message),
    noteList(run.notes ?? []),
    h(
      'div',
      { class: 'sides' },
      block('Expected', expected && h('span', { class: 'after' }, excerpt(expected, actual))),
      block('Actual', actual && excerpt(actual, expected)),
    ),
    block('Transcript', run.transcript),
    block('Standard error', run.stderr),
    run.input && inputBlock(run.input),
    ...commandBlocks(run),
  );
  dialog.addEventListener('close', () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  // On a phone the dialog fills the screen, so people press Back to leave it.
  if (history.state !== DIALOG_STATE) history.pushState(DIALOG_STATE, '');
  window.onpopstate = ({ state }) => {
    if (dialog.open) dialog.close();
    else if (state !== DIALOG_STATE) history.back();
  };
}

/** The marked line wraps, and the token that differs stands out. */
function excerpt({ line, mark, lines, column, isMissing }: Excerpt, other?: Excerpt): Node {
  const split = (text: string): Split => {
    if (isMissing) return [`${text} `, '(missing)', ''];
    if (column !== undefined) return tokenAt(text, column);
    const theirs = other?.lines[other.mark - other.line];
    return theirs === undefined ? [text, '', ''] : changedPart(text, theirs)[0];
  };
  return h(
    'code',
    {},
    ...lines.map((text, at) =>
      line + at === mark
        ? h('mark', {}, `> ${line + at} | `, ...marked(split(text)), '\n')
        : `  ${line + at} | ${text}\n`,
    ),
  );
}
