import { formatBytes, formatMs } from '@reef/core/units';
import type { Cell, Detail, Excerpt, Row, ShownInput } from '@reef/results/test-document';
import { changedPart, type Split, tokenAt } from '../changed-part.ts';
import { button, h, noteList } from './dom.ts';

/** How a preview ends, or one of its lines, where something was left out. An older result has no other sign of that. */
const CUT = /^\.\.\. \([\d,]+ bytes in all\)$|^.{200}\.\.\.$/m;
/** A browser needs seconds to lay out much more. */
const SHOWN_CHARACTERS = 100_000;

type Input = Partial<Pick<ShownInput, 'text' | 'whole' | 'file'>>;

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
      block('Expected', expected && excerpt(expected, actual)),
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
}

export function commandBlocks({
  rerun,
  explain,
  replay,
  profile,
}: Pick<RunView, 'rerun' | 'explain' | 'replay' | 'profile'>): (HTMLElement | false)[] {
  return Object.entries({ Rerun: rerun, Explain: explain, Replay: replay, Profile: profile }).map(([title, command]) =>
    block(title, command, command !== undefined && copyButton('Copy command', command)),
  );
}

function block(name: string, body: Node | string | undefined, ...extras: (Node | false)[]): HTMLElement | false {
  return (
    body !== undefined &&
    h(
      'section',
      {},
      h('div', { class: 'controls' }, h('h3', {}, name), ...extras),
      h('pre', { tabindex: '0' }, body || '(empty)'),
    )
  );
}

function inputBlock({ text, whole, file }: Input): HTMLElement | false {
  const isExact = whole === undefined && text !== undefined && !CUT.test(text);
  const exact = isExact ? text && `${text}\n` : whole;
  const path = file !== undefined && h('code', {}, file);
  if (typeof exact !== 'string') {
    const note = h(
      'span',
      { class: 'muted' },
      `The page has only a part of it.${path ? ' The whole input is in' : ''}`,
    );
    return block('Input', text, note, path, file !== undefined && copyButton('Copy path', file));
  }
  const rest = exact.length > SHOWN_CHARACTERS ? '\n... (copy it or download it for the rest)' : '';
  const shown = isExact ? text : exact.slice(0, SHOWN_CHARACTERS) + rest;
  return block(
    'Input',
    shown,
    path,
    copyButton('Copy input', exact),
    downloadButton(file?.split(/[\\/]/).at(-1) ?? 'case.in', exact),
  );
}

function copyButton(label: string, text: string): HTMLElement {
  const say = (outcome: string) => () => element.replaceChildren(outcome);
  const element = button(label, () =>
    navigator.clipboard.writeText(text).then(say('Copied'), say('The browser refused: select the text instead')),
  );
  return element;
}

function downloadButton(name: string, text: string): HTMLElement {
  return button('Download', () => h('a', { href: URL.createObjectURL(new Blob([text])), download: name }).click());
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

export function marked([start, changed, end]: Split): (Node | string)[] {
  return [start, changed && h('ins', {}, changed), end];
}
