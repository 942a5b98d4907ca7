// One breadth-first search a meal: O(N^4) in all.
import { type Grid, GridSearch, IntReader } from '@reef/grid-utils';
import { frame } from '@reef/harness/replay';

const SHARK = 9;

export function solve(input: string): string {
  const reader = new IntReader(input);
  const side = reader.next();
  const sea = reader.grid(side, side);
  const search = new GridSearch(sea);
  let cell: number | undefined = sea.cells.indexOf(SHARK);
  let seconds = 0;
  frame('start', sea);
  for (let meal = 1, size = 2, eaten = 0; ; meal++) {
    sea.cells[cell] = 0;
    cell = nearestMeal(sea, search, cell, size);
    if (cell === undefined) return `${seconds}\n`;
    seconds += search.distanceTo(cell);
    if (++eaten === size) [size, eaten] = [size + 1, 0];
    frame(`meal ${meal}: eat`, withShark(sea, cell), { seconds, size });
  }
}

/** Cells are numbered in reading order, so the least cell has the least row, then the least column. */
function nearestMeal(sea: Grid, search: GridSearch, from: number, size: number): number | undefined {
  search.flood(from, (cell) => sea.cells[cell] <= size);
  const meals = search.reached().filter((cell) => sea.cells[cell] > 0 && sea.cells[cell] < size);
  return meals.sort((a, b) => search.distanceTo(a) - search.distanceTo(b) || a - b).at(0);
}

function withShark({ rows, cols, cells }: Grid, shark: number) {
  return { rows, cols, cells: Array.from(cells, (fish, cell) => (cell === shark ? SHARK : fish)) };
}
