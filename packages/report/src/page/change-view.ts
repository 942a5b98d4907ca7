import { changedPart, type Split } from '../changed-part.ts';
import { h } from './dom.ts';

/** A line before and after a change, with the change marked in both. */
export function changeView(before: string, after: string): HTMLElement {
  const [was, becomes] = changedPart(before.trim(), after.trim());
  return h(
    'code',
    { class: 'change' },
    '- ',
    ...marked(was),
    '\n',
    h('span', { class: 'after' }, '+ ', ...marked(becomes)),
  );
}

export function marked([start, changed, end]: Split): (Node | string)[] {
  return [start, changed && h('ins', {}, changed), end];
}
