import { changedPart } from '../changed-part.ts';
import { marked } from './cell-dialog.ts';
import { h } from './dom.ts';

/** A line before and after a change, with the change marked in both. */
export function changeView(before: string, after: string): HTMLElement {
  const [was, becomes] = changedPart(before.trim(), after.trim());
  return h('code', { class: 'change' }, '- ', ...marked(was), '\n+ ', ...marked(becomes));
}
