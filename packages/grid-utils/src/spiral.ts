import { COL_STEP, type Orthogonal, RIGHT, ROW_STEP, turnLeft, turnRight } from './direction.ts';
import { type Grid, OUTSIDE } from './grid.ts';

/** Every cell, from the top left corner inwards, going clockwise. O(cells). */
export function spiralInwards(grid: Grid): number[] {
  const order: number[] = [];
  const seen = new Uint8Array(grid.cells.length);
  let direction: Orthogonal = RIGHT;
  for (let cell = 0; order.length < seen.length; cell = grid.step(cell, direction)) {
    seen[cell] = 1;
    order.push(cell);
    const ahead = grid.step(cell, direction);
    if (ahead === OUTSIDE || seen[ahead] === 1) direction = turnRight(direction);
  }
  return order;
}

/** Every cell, from `start` outwards in legs of 1, 1, 2, 2, ... steps. Steps off the grid are skipped. O(longest side^2). */
export function spiralOutwards(grid: Grid, start: number, first: Orthogonal, { clockwise = true } = {}): number[] {
  const order = [start];
  let [row, col, direction] = [grid.rowOf(start), grid.colOf(start), first];
  for (let leg = 2; order.length < grid.cells.length; leg++) {
    for (let steps = leg >> 1; steps > 0; steps--) {
      row += ROW_STEP[direction];
      col += COL_STEP[direction];
      if (grid.contains(row, col)) order.push(grid.cellAt(row, col));
    }
    direction = clockwise ? turnRight(direction) : turnLeft(direction);
  }
  return order;
}
