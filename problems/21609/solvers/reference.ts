// The rules, one function a step. A round costs O(N^2 * colours), and there are at most N^2 / 2 rounds.
import { applyGravity, type Grid, GridSearch, IntReader, rotated } from '@reef/grid-utils';
import { frame } from '@reef/harness/replay';

export const BLACK = -1;
export const RAINBOW = 0;
export const EMPTY = -2;

export interface Group {
  cells: number[];
  rainbows: number;
  /** Cells are numbered in reading order, so comparing two anchors compares their rows, then their columns. */
  anchor: number;
}

/** The steps that the wrong-* solvers replace, one each. */
const RULES = { makeGroup, compareGroups, fall, rotate };

export function solve(input: string): string {
  return play(input);
}

export function play(input: string, changes: Partial<typeof RULES> = {}): string {
  const rules = { ...RULES, ...changes };
  let board = readBoard(input);
  const search = new GridSearch(board);
  let score = 0;
  frame('start', board, { score });
  for (let round = 1; ; round++) {
    const group = bestGroup(board, search, rules);
    if (group === undefined) return `${score}\n`;
    frame(`round ${round}: group`, starred(board, group), { size: group.cells.length, rainbows: group.rainbows });
    score += remove(board, group);
    frame(`round ${round}: remove`, board, { score });
    rules.fall(board);
    frame(`round ${round}: gravity`, board);
    board = rules.rotate(board);
    frame(`round ${round}: rotate`, board);
    rules.fall(board);
    frame(`round ${round}: gravity again`, board);
  }
}

export function readBoard(input: string): Grid {
  const reader = new IntReader(input);
  const [side] = reader.list(2);
  return reader.grid(side, side);
}

export function bestGroup(board: Grid, search: GridSearch, rules = RULES): Group | undefined {
  const groups: Group[] = [];
  const grouped = new Uint8Array(board.cells.length);
  board.cells.forEach((colour, start) => {
    if (colour <= RAINBOW || grouped[start]) return;
    const size = search.flood(start, (cell) => board.cells[cell] === colour || board.cells[cell] === RAINBOW);
    if (size < 2) return;
    const cells = search.reached();
    for (const cell of cells) grouped[cell] = 1;
    groups.push(rules.makeGroup(board, cells));
  });
  return groups.sort(rules.compareGroups).pop();
}

export function makeGroup(board: Grid, cells: number[]): Group {
  const normal = cells.filter((cell) => board.cells[cell] !== RAINBOW);
  return { cells, rainbows: cells.length - normal.length, anchor: Math.min(...normal) };
}

function compareGroups(a: Group, b: Group): number {
  return a.cells.length - b.cells.length || a.rainbows - b.rainbows || a.anchor - b.anchor;
}

/** Returns the points scored. */
export function remove(board: Grid, group: Group): number {
  for (const cell of group.cells) board.cells[cell] = EMPTY;
  return group.cells.length ** 2;
}

export function fall(board: Grid): void {
  applyGravity(board, { empty: EMPTY, isFixed: (block) => block === BLACK });
}

export function rotate(board: Grid): Grid {
  return rotated(board, -1);
}

function starred(board: Grid, group: Group) {
  const cells = Array.from(board.cells, (block, cell) => (group.cells.includes(cell) ? `${block}*` : block));
  return { rows: board.rows, cols: board.cols, cells };
}
