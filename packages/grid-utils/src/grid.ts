import { wrap } from './axis.ts';
import { COL_STEP, type Direction, ROW_STEP } from './direction.ts';

/** What `Grid.step` returns for a step off the grid. */
export const OUTSIDE = -1;

/**
 * A rectangle of 32-bit integers in one flat array. A "cell" is an index into `cells`: `row * cols + col`.
 * Methods are O(1) unless they say otherwise, and do not check that a cell, row or column is on the grid.
 */
export class Grid {
  readonly rows: number;
  readonly cols: number;
  readonly cells: Int32Array;

  /** Both sizes are whole numbers >= 0, or it throws. O(rows * cols). */
  constructor(rows: number, cols: number, fill = 0) {
    if (!Number.isInteger(rows) || !Number.isInteger(cols) || rows < 0 || cols < 0) {
      throw new RangeError(`A grid's sizes must be whole numbers >= 0, but they are ${rows} by ${cols}`);
    }
    this.rows = rows;
    this.cols = cols;
    this.cells = new Int32Array(rows * cols).fill(fill);
  }

  /** Copies nested rows. They all have the same length, or it throws. O(rows * cols). */
  static from(rows: readonly ArrayLike<number>[]): Grid {
    const grid = new Grid(rows.length, rows.length === 0 ? 0 : rows[0].length);
    rows.forEach((values, row) => {
      if (values.length !== grid.cols) throw new RangeError(`Row ${row} has ${values.length} cells, not ${grid.cols}`);
      grid.cells.set(values, row * grid.cols);
    });
    return grid;
  }

  cellAt(row: number, col: number): number {
    return row * this.cols + col;
  }

  rowOf(cell: number): number {
    return (cell / this.cols) | 0;
  }

  colOf(cell: number): number {
    return cell % this.cols;
  }

  /** Takes any whole row and column. */
  contains(row: number, col: number): boolean {
    return row >= 0 && row < this.rows && col >= 0 && col < this.cols;
  }

  get(row: number, col: number): number {
    return this.cells[row * this.cols + col];
  }

  set(row: number, col: number, value: number): void {
    this.cells[row * this.cols + col] = value;
  }

  /** The cell `distance` steps away, or `OUTSIDE`. */
  step(cell: number, direction: Direction, distance = 1): number {
    const row = this.rowOf(cell) + ROW_STEP[direction] * distance;
    const col = this.colOf(cell) + COL_STEP[direction] * distance;
    return this.contains(row, col) ? this.cellAt(row, col) : OUTSIDE;
  }

  /** The cell `distance` steps away when opposite edges are joined. */
  stepWrapped(cell: number, direction: Direction, distance = 1): number {
    const row = wrap(this.rowOf(cell) + ROW_STEP[direction] * distance, this.rows);
    return this.cellAt(row, wrap(this.colOf(cell) + COL_STEP[direction] * distance, this.cols));
  }

  /** How many neighbours on the grid hold a value that passes `test`. O(directions). */
  countNeighbours(cell: number, directions: readonly Direction[], test: (value: number) => boolean): number {
    const row = this.rowOf(cell);
    const col = cell - row * this.cols;
    let count = 0;
    for (let at = 0; at < directions.length; at++) {
      const nextRow = row + ROW_STEP[directions[at]];
      const nextCol = col + COL_STEP[directions[at]];
      if (this.contains(nextRow, nextCol) && test(this.get(nextRow, nextCol))) count++;
    }
    return count;
  }

  /** The cells that pass `test`, in reading order. O(rows * cols). */
  cellsWhere(test: (value: number, cell: number) => boolean): number[] {
    const found: number[] = [];
    for (let cell = 0; cell < this.cells.length; cell++) if (test(this.cells[cell], cell)) found.push(cell);
    return found;
  }

  /** The total of all values. O(rows * cols). */
  sum(): number {
    return this.cells.reduce((total, value) => total + value, 0);
  }

  /** O(rows * cols). */
  clone(): Grid {
    const copy = new Grid(this.rows, this.cols);
    copy.cells.set(this.cells);
    return copy;
  }

  /** A copy as nested rows. O(rows * cols). */
  toRows(): number[][] {
    return Array.from({ length: this.rows }, (_, row) => [
      ...this.cells.subarray(row * this.cols, (row + 1) * this.cols),
    ]);
  }
}
