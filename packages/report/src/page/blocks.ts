// Titled blocks of text, with the buttons that copy or download them.
import { exactInput } from '@reef/results/shown-input';
import type { ShownInput } from '@reef/results/test-document';
import { button, h } from './dom.ts';

/** A browser needs seconds to lay out much more. */
const SHOWN_CHARACTERS = 100_000;

export type Input = Partial<Pick<ShownInput, 'text' | 'whole' | 'file' | 'case'>>;

export function commandBlocks({
  rerun,
  explain,
  replay,
  profile,
}: Partial<Record<'rerun' | 'explain' | 'replay' | 'profile', string>>): (HTMLElement | false)[] {
  return Object.entries({ Rerun: rerun, Explain: explain, Replay: replay, Profile: profile }).map(([title, command]) =>
    block(title, command, command !== undefined && copyButton('Copy command', command)),
  );
}

export function block(name: string, body: Node | string | undefined, ...extras: (Node | false)[]): HTMLElement | false {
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

export function inputBlock(input: Input): HTMLElement | false {
  const { text, whole, file } = input;
  const exact = exactInput(input);
  const path = file !== undefined && h('code', {}, file);
  if (exact === undefined) {
    const note = h(
      'span',
      { class: 'muted' },
      `The page has only a part of it.${path ? ' The whole input is in' : ''}`,
    );
    return block('Input', text, note, path, file !== undefined && copyButton('Copy path', file));
  }
  const rest = exact.length > SHOWN_CHARACTERS ? '\n... (copy it or download it for the rest)' : '';
  const shown = whole === undefined ? text : exact.slice(0, SHOWN_CHARACTERS) + rest;
  return block(
    'Input',
    shown,
    path,
    copyButton('Copy input', exact),
    downloadButton(input.case === undefined ? (file?.split(/[\\/]/).at(-1) ?? 'case.in') : `${input.case}.in`, exact),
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
