import type { Grid } from './grid.ts';

/** The grid as right-aligned columns, a line a row, for debugging. `show` names a value. O(cells). */
export function formatGrid(grid: Grid, show: (value: number, cell: number) => string = String): string {
  const labels = Array.from(grid.cells, (value, cell) => show(value, cell));
  const width = labels.reduce((widest, label) => Math.max(widest, label.length), 0);
  return Array.from({ length: grid.rows }, (_, row) =>
    labels
      .slice(row * grid.cols, (row + 1) * grid.cols)
      .map((label) => label.padStart(width))
      .join(' '),
  ).join('\n');
}
