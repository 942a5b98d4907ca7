import { functionRows, type ProfileDocument, shareText } from '@reef/results/profile-document';
import { type AnnotatedLine, annotatedSources } from '../annotated-source.ts';
import { dataTable, h } from './dom.ts';

/** The functions, and then each source with the share of the time beside its lines. */
export function profileView(document: ProfileDocument): HTMLElement {
  const functions = functionRows(document);
  return h(
    'section',
    {},
    h('h2', {}, `Profile of ${document.problem}: ${document.solver}`),
    ...document.notes.map((note) => h('pre', { class: 'muted' }, note)),
    functions.length > 0 && dataTable('Functions', ['Share', 'Function', 'Starts at'], functions),
    ...annotatedSources(document).flatMap(([file, lines]) => [
      h('h3', {}, file),
      h('pre', { class: 'source', tabindex: '0' }, ...lines.flatMap(lineView)),
    ]),
  );
}

function lineView({ line, text, share, advice }: AnnotatedLine): (HTMLElement | string | false)[] {
  const row = `${(share ? shareText(share) : '').padStart(5)} ${String(line).padStart(4)} | ${text}\n`;
  if (share === undefined) return [row];
  const marked = h('span', { class: 'hot' }, row);
  marked.style.setProperty('--share', shareText(share));
  return [marked, advice !== undefined && h('span', { class: 'survivor bad' }, advice)];
}
