import { formatBytes, formatMs } from '@reef/core/units';
import type { Cell, Detail, Excerpt, Row } from '@reef/results/test-document';
import { button, h } from './dom.ts';

/** The input of a case, as far as the results hold it, and its file. */
type ShownInput = { text?: string; file?: string };

export function openCell(cell: Cell, row: Row, input: ShownInput = {}): void {
  const of = (limit: number, unit: string) => (limit > 0 ? ` of ${limit} ${unit}` : '');
  const usage = `CPU ${formatMs(cell.cpuMs)}${of(row.timeLimitMs, 'ms')} · wall ${formatMs(cell.wallMs)} · memory ${formatBytes(cell.peakRssBytes)}${of(row.memoryLimitMb, 'MB')}`;
  openDetail(
    `${cell.verdict}: ${cell.problem} ${cell.solver}, case ${cell.case}`,
    usage,
    { stderr: cell.stderr, ...cell.detail },
    input,
  );
}

export function openDetail(title: string, subtitle: string, detail: Partial<Detail>, { text, file }: ShownInput): void {
  const block = (name: string, body: Node | string | undefined, ...extras: (Node | false)[]) =>
    body !== undefined &&
    h(
      'section',
      {},
      h('div', { class: 'controls' }, h('h3', {}, name), ...extras),
      h('pre', { tabindex: '0' }, body || '(empty)'),
    );
  const input = text ?? detail.input;
  const isWhole = input !== undefined && !/^\.\.\. \([\d,]+ bytes in all\)$|^.{200}\.\.\.$/m.test(input);
  const { expected, actual } = detail;
  const dialog: HTMLDialogElement = h(
    'dialog',
    { 'aria-labelledby': 'cell-title' },
    h(
      'header',
      {},
      h('h2', { id: 'cell-title' }, title),
      button('Close', () => dialog.close(), { class: 'close' }),
    ),
    h('p', { class: 'muted' }, subtitle),
    detail.message !== undefined && h('p', { class: 'message' }, detail.message),
    h(
      'div',
      { class: 'sides' },
      block('Expected', expected && excerpt(expected, actual)),
      block('Actual', actual && excerpt(actual, expected)),
    ),
    block('Transcript', detail.transcript),
    block('Standard error', detail.stderr),
    block(
      'Input',
      input,
      file !== undefined && h('code', {}, file),
      isWhole
        ? copyButton('Copy input', input.replace(/\n?$/, '\n'))
        : file !== undefined && copyButton('Copy path', file),
    ),
    ...Object.entries({ Rerun: detail.rerun, Replay: detail.replay, Profile: detail.profile }).map(([title, command]) =>
      block(title, command, command !== undefined && copyButton('Copy command', command)),
    ),
  );
  dialog.addEventListener('close', () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

function copyButton(label: string, text: string): HTMLElement {
  const say = (outcome: string) => () => element.replaceChildren(outcome);
  const element = button(label, () =>
    navigator.clipboard.writeText(text).then(say('Copied'), say('The browser refused: select the text instead')),
  );
  return element;
}

/** The marked line wraps, and its first token that differs from the other side's stands out. */
function excerpt({ line, mark, lines }: Excerpt, other?: Excerpt): Node {
  const theirs = other?.lines[other.mark - other.line];
  const marked = (text: string) => {
    const from = theirs === undefined ? -1 : text.split('').findIndex((char, at) => char !== theirs[at]);
    const to = from + Math.max(1, /^\S{0,20}/.exec(text.slice(from))?.[0].length ?? 0);
    return from < 0 ? [text] : [text.slice(0, from), h('ins', {}, text.slice(from, to)), text.slice(to)];
  };
  return h(
    'code',
    {},
    ...lines.map((text, at) =>
      line + at === mark ? h('mark', {}, `> ${line + at} | `, ...marked(text), '\n') : `  ${line + at} | ${text}\n`,
    ),
  );
}
