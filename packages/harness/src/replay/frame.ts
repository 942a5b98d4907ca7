type Cell = number | string;

/** Nested rows, lines of characters, or a flat grid such as grid-utils' `Grid`. */
export type FrameGrid = readonly (ArrayLike<Cell> | string)[] | { rows: number; cols: number; cells: ArrayLike<Cell> };

/**
 * Shows a labelled grid, and a few named values, in `reef replay`. Everywhere else the build removes the call together
 * with its arguments, so they must change nothing that the solver needs.
 */
export function frame(label: string, grid: FrameGrid, values: Record<string, Cell | boolean> = {}): void {
  const rows = 'cells' in grid ? nestedRows(grid.rows, grid.cols, grid.cells) : grid;
  const lines = [
    `#frame ${oneLine(label)}`,
    ...Object.entries(values).map(([name, value]) => `#value ${oneLine(name)} = ${oneLine(String(value))}`),
    ...rows.map((row) => Array.from(row, (cell) => String(cell).replace(/\s/g, '_') || '_').join(' ')),
    '#end',
  ];
  console.error('%s', lines.join('\n'));
}

function nestedRows(rows: number, cols: number, cells: ArrayLike<Cell>): Cell[][] {
  return Array.from({ length: rows }, (_, row) => Array.from({ length: cols }, (_, col) => cells[row * cols + col]));
}

function oneLine(text: string): string {
  return text.replace(/[\r\n]+/g, ' ');
}
