import { COL_STEP, DOWN, type Orthogonal, ROW_STEP } from './direction.ts';
import type { Grid } from './grid.ts';

export interface GravityOptions {
  /** The value of a cell that holds nothing. */
  empty: number;
  /** Which other values stay put and hold up what lands on them. By default, none. */
  isFixed?: (value: number) => boolean;
  /** By default, down. */
  direction?: Orthogonal;
}

/** Drops every loose value, in place and in order, until it rests on another or on the edge. O(cells). */
export function applyGravity(grid: Grid, { empty, isFixed, direction = DOWN }: GravityOptions): void {
  const { rows, cols, cells } = grid;
  const vertical = ROW_STEP[direction] !== 0;
  const length = vertical ? rows : cols;
  const step = ROW_STEP[direction] * cols + COL_STEP[direction];
  for (let lane = 0; lane < (vertical ? cols : rows); lane++) {
    const floor = (vertical ? lane : lane * cols) + (step > 0 ? (length - 1) * step : 0);
    let landing = floor;
    for (let height = 0, cell = floor; height < length; height++, cell -= step) {
      const value = cells[cell];
      if (value === empty) continue;
      if (isFixed?.(value)) landing = cell;
      cells[cell] = empty;
      cells[landing] = value;
      landing -= step;
    }
  }
}
