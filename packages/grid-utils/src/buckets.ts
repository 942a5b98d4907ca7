import type { Grid } from './grid.ts';

/** Any number of items in each cell of a grid, in the order they came. Methods expect a cell that is on the grid. */
export class Buckets<Item> {
  private readonly items: Item[][];

  /** Takes only the shape of `grid`. O(cells). */
  constructor(grid: Grid) {
    this.items = Array.from(grid.cells, () => []);
  }

  /** O(1). */
  add(cell: number, item: Item): void {
    this.items[cell].push(item);
  }

  /** The cell's own list, which may be changed in place. O(1). */
  at(cell: number): Item[] {
    return this.items[cell];
  }

  /** Removes and returns the cell's items from position `from` on, as when a pile is lifted. O(their number). */
  take(cell: number, from = 0): Item[] {
    return this.items[cell].splice(from);
  }

  /** The cells that hold at least `least` items, in reading order. O(cells). */
  occupied(least = 1): number[] {
    const cells: number[] = [];
    for (let cell = 0; cell < this.items.length; cell++) if (this.items[cell].length >= least) cells.push(cell);
    return cells;
  }
}
