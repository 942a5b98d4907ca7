import { counted } from '@reef/core/units';
import type { Look, Replay, Step } from '@reef/results/replay-document';
import { cellDiffers, inkOn, valueDiffers } from '@reef/results/replay-document';
import { h } from './dom.ts';

const CELLS_DRAWN = 20_000;
const WIDE_LETTER = /[\p{Script=Hangul}\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]/gu;
/** A longer text does not widen all cells. It is cut, and is whole in the cell's tooltip. */
const WIDEST_CELL = 12;

export function swatch(tag: 'td' | 'span', { text, color, raw, name }: Look): HTMLElement {
  const element = h(tag, { class: color ? 'tile' : 'tile blank', title: name ? `${raw} (${name})` : raw }, text);
  if (color) Object.assign(element.style, { background: color, color: inkOn(color) });
  return element;
}

/** One solver's side of a replay. Its box lasts from frame to frame, and so keeps its focus and its scroll position. */
export class BoardView {
  readonly element: HTMLElement;
  readonly box: HTMLElement;
  private readonly replay: Replay;
  private readonly side: number;
  private readonly below = h('div');
  private readonly cellCharacters: number;

  constructor(replay: Replay, side: number) {
    const { name } = replay.solvers[side];
    this.replay = replay;
    this.side = side;
    this.box = h('div', { class: 'scroll board-box', tabindex: '0', role: 'region', 'aria-label': `Board of ${name}` });
    this.element = h('section', {}, h('h3', {}, name), this.box, this.below);
    const widths = replay.looks.map(({ text }) => text.replace(WIDE_LETTER, '..').length);
    this.cellCharacters = widths.reduce((most, width) => (width <= WIDEST_CELL ? Math.max(most, width) : most), 2);
  }

  /** A differing cell has a thick outline and a corner mark, as well as its colour. */
  show(step: Step): void {
    const { looks, matchedBy } = this.replay;
    const picture = step.pictures[this.side];
    if (picture === null) {
      this.box.replaceChildren(
        h('p', { class: 'muted' }, matchedBy ? 'No matching frame.' : 'No frame with this label.'),
      );
      this.below.replaceChildren();
      return;
    }
    const cols = Math.min(
      CELLS_DRAWN,
      picture.rows.reduce((most, cells) => Math.max(most, cells.length), 1),
    );
    const shown = picture.rows.slice(0, Math.ceil(CELLS_DRAWN / cols));
    const rows = shown.map((cells, row) => {
      const tiles = cells.slice(0, cols).map((look, col) => {
        const tile = swatch('td', looks[look]);
        if (cellDiffers(step, row, col)) {
          tile.classList.add('differs');
          tile.setAttribute('aria-label', `${looks[look].text}, differs`);
        }
        return tile;
      });
      return h('tr', {}, h('th', { scope: 'row' }, String(row + 1)), ...tiles);
    });
    const numbers = Array.from({ length: cols + 1 }, (_, col) =>
      h('th', { scope: 'col' }, col === 0 ? '' : String(col)),
    );
    const board = h(
      'table',
      { class: cols > 10 ? 'board dense' : 'board' },
      h('thead', {}, h('tr', {}, ...numbers)),
      h('tbody', {}, ...rows),
    );
    const cellPx = cols > 10 ? Math.max(25, 7 * this.cellCharacters + 6) : Math.max(44, 9 * this.cellCharacters + 8);
    board.style.width = `${cols * (cellPx + 2) + 32}px`;
    const values = Object.entries(picture.values).map(([name, value]) =>
      valueDiffers(step, name) ? h('mark', {}, `${name}: ${value} (differs)`) : h('span', {}, `${name}: ${value}`),
    );
    this.box.replaceChildren(board);
    const cut =
      shown.length < picture.rows.length
        ? [h('p', { class: 'muted' }, `Only the first ${shown.length} of ${picture.rows.length} rows are drawn.`)]
        : [];
    this.below.replaceChildren(...cut, h('p', { class: 'values' }, ...values));
  }

  /** Scrolls the box so that the first differing cell is in its middle. */
  revealDifference(): void {
    const [cell, box] = [this.box.querySelector('.differs')?.getBoundingClientRect(), this.box.getBoundingClientRect()];
    if (cell)
      this.box.scrollBy(
        cell.x + cell.width / 2 - box.x - box.width / 2,
        cell.y + cell.height / 2 - box.y - box.height / 2,
      );
  }
}

/** How many cells differ, and where the first is. */
export function differencesIn(step: Step): string {
  const rows = step.pictures.reduce<number[][]>(
    (most, picture) => (picture && picture.rows.length > most.length ? picture.rows : most),
    [],
  );
  const places = rows.flatMap((cells, row) =>
    cells.flatMap((_, col) => (cellDiffers(step, row, col) ? `row ${row + 1}, column ${col + 1}` : [])),
  );
  return places.length === 0 ? '' : ` in ${counted(places.length, 'cell')}, first at ${places[0]}`;
}
