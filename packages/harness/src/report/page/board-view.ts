import { cellDiffers, inkOn, type Look, type Replay, type Step, valueDiffers } from '../../results/replay-document.ts';
import { h } from './dom.ts';

const CELLS_DRAWN = 20_000;

export function swatch(tag: 'td' | 'span', { text, color, raw, name }: Look): HTMLElement {
  const element = h(tag, { class: color ? 'tile' : 'tile blank', title: name ? `${raw} (${name})` : raw }, text);
  if (color) Object.assign(element.style, { background: color, color: inkOn(color) });
  return element;
}

/** One solver's side of a step. A differing cell has a thick outline and a corner mark, as well as its colour. */
export function boardView({ solvers, looks }: Replay, step: Step, side: number): HTMLElement {
  const picture = step.pictures[side];
  const heading = h('h3', {}, solvers[side].name);
  if (picture === null) return h('section', {}, heading, h('p', { class: 'muted' }, 'No frame with this label.'));
  const cols = picture.rows.reduce((most, cells) => Math.max(most, cells.length), 1);
  const shown = picture.rows.slice(0, Math.ceil(CELLS_DRAWN / cols));
  const rows = shown.map((cells, row) => {
    const tiles = cells.slice(0, CELLS_DRAWN).map((look, col) => {
      const tile = swatch('td', looks[look]);
      if (cellDiffers(step, row, col)) {
        tile.classList.add('differs');
        tile.setAttribute('aria-label', `${looks[look].text}, differs`);
      }
      return tile;
    });
    return h('tr', {}, ...tiles);
  });
  const board = h('table', { class: cols > 10 ? 'board dense' : 'board' }, h('tbody', {}, ...rows));
  const values = Object.entries(picture.values).map(([name, value]) =>
    valueDiffers(step, name) ? h('mark', {}, `${name}: ${value} (differs)`) : h('span', {}, `${name}: ${value}`),
  );
  return h(
    'section',
    {},
    heading,
    h('div', { class: 'scroll', tabindex: '0', role: 'region', 'aria-label': `Board of ${solvers[side].name}` }, board),
    shown.length < picture.rows.length &&
      h('p', { class: 'muted' }, `Only the first ${shown.length} of ${picture.rows.length} rows are drawn.`),
    h('p', { class: 'values' }, ...values),
  );
}
