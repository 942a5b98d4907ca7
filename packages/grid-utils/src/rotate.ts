import { Grid } from './grid.ts';

/** A new grid: `grid` turned clockwise by any whole number of quarter turns (-1 is counter-clockwise). O(cells). */
export function rotated(grid: Grid, quarterTurns: number): Grid {
  const turns = quarterTurns & 3;
  const { rows, cols } = grid;
  const result = turns % 2 === 0 ? new Grid(rows, cols) : new Grid(cols, rows);
  for (let row = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++) {
      const value = grid.get(row, col);
      if (turns === 0) result.set(row, col, value);
      else if (turns === 1) result.set(col, rows - 1 - row, value);
      else if (turns === 2) result.set(rows - 1 - row, cols - 1 - col, value);
      else result.set(cols - 1 - col, row, value);
    }
  }
  return result;
}

/**
 * Turns the square with corner (`top`, `left`) clockwise in place, by any whole number of quarter turns.
 * The square lies on the grid, or it throws. O(side^2), with no allocation.
 */
export function rotateSquare(grid: Grid, top: number, left: number, side: number, quarterTurns: number): void {
  if (top < 0 || left < 0 || top + side > grid.rows || left + side > grid.cols) {
    throw new RangeError(`A square of side ${side} at (${top}, ${left}) leaves the ${grid.rows} by ${grid.cols} grid`);
  }
  const { cells } = grid;
  const last = side - 1;
  for (let row = 0; row < side >> 1; row++) {
    for (let col = row; col < last - row; col++) {
      const north = grid.cellAt(top + row, left + col);
      const east = grid.cellAt(top + col, left + last - row);
      const south = grid.cellAt(top + last - row, left + last - col);
      const west = grid.cellAt(top + last - col, left + row);
      for (let turns = quarterTurns & 3; turns > 0; turns--) {
        const kept = cells[north];
        cells[north] = cells[west];
        cells[west] = cells[south];
        cells[south] = cells[east];
        cells[east] = kept;
      }
    }
  }
}
