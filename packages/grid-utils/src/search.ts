import { type Direction, ORTHOGONALS } from './direction.ts';
import { type Grid, OUTSIDE } from './grid.ts';

/** What `GridSearch.distanceTo` returns for a cell that the last search did not reach. */
export const UNREACHED = -1;

/** Whether a search may step from the cell `from` into its neighbour `cell`. */
export type CanEnter = (cell: number, from: number) => boolean;

/**
 * Breadth-first search over grids of one shape. Make it once and reuse it: a search allocates nothing, and costs
 * O(cells it reaches + cells the previous search reached). Callbacks must not start a search on the same object.
 */
export class GridSearch {
  /** The cells that the last search reached, nearest first. Only the first `size` entries count. */
  readonly cells: Int32Array;
  private count = 0;
  private readonly degree: number;
  private readonly neighbours: Int32Array;
  private readonly distances: Int32Array;
  private readonly claimed: Uint8Array;

  /** Takes only the shape of `grid`. With `wrapped`, opposite edges are joined. O(cells * directions). */
  constructor(grid: Grid, { directions = ORTHOGONALS, wrapped = false }: SearchOptions = {}) {
    const area = grid.cells.length;
    this.cells = new Int32Array(area);
    this.degree = directions.length;
    this.neighbours = new Int32Array(area * this.degree);
    this.distances = new Int32Array(area).fill(UNREACHED);
    this.claimed = new Uint8Array(area);
    for (let cell = 0, at = 0; cell < area; cell++) {
      for (const direction of directions) {
        this.neighbours[at++] = wrapped ? grid.stepWrapped(cell, direction) : grid.step(cell, direction);
      }
    }
  }

  /** How many cells the last search reached. */
  get size(): number {
    return this.count;
  }

  /** Searches from `start`, which is on the grid and always counts as reached. Returns `size`. */
  flood(start: number, canEnter: CanEnter): number {
    this.forget();
    this.reach(start, 0);
    return this.spread(canEnter, false);
  }

  /** Searches from all of `starts` at once, so distances are to the nearest. Starts may repeat. Returns `size`. */
  floodFromAll(starts: ArrayLike<number>, canEnter: CanEnter): number {
    this.forget();
    for (let at = 0; at < starts.length; at++) {
      if (this.distances[starts[at]] === UNREACHED) this.reach(starts[at], 0);
    }
    return this.spread(canEnter, false);
  }

  /**
   * Floods from each cell that passes `canStart` and is in no earlier component, in reading order, and calls `visit`
   * while that component is in `cells`. No cell is in two components. Returns their number. O(cells) in all.
   */
  components(canStart: (cell: number) => boolean, canEnter: CanEnter, visit?: (size: number) => void): number {
    this.claimed.fill(0);
    let found = 0;
    for (let start = 0; start < this.claimed.length; start++) {
      if (this.claimed[start] === 1 || !canStart(start)) continue;
      this.forget();
      this.reach(start, 0);
      const size = this.spread(canEnter, true);
      for (let at = 0; at < size; at++) this.claimed[this.cells[at]] = 1;
      found++;
      visit?.(size);
    }
    return found;
  }

  /** A copy of the cells that the last search reached, nearest first. O(size). */
  reached(): number[] {
    return [...this.cells.subarray(0, this.count)];
  }

  /** The steps from the last search's start to `cell`, or `UNREACHED`. O(1). */
  distanceTo(cell: number): number {
    return this.distances[cell];
  }

  private forget(): void {
    for (let at = 0; at < this.count; at++) this.distances[this.cells[at]] = UNREACHED;
    this.count = 0;
  }

  private reach(cell: number, distance: number): void {
    this.distances[cell] = distance;
    this.cells[this.count++] = cell;
  }

  private spread(canEnter: CanEnter, skipClaimed: boolean): number {
    const { cells, degree, neighbours, distances, claimed } = this;
    for (let head = 0; head < this.count; head++) {
      const from = cells[head];
      for (let at = from * degree; at < (from + 1) * degree; at++) {
        const cell = neighbours[at];
        if (cell === OUTSIDE || distances[cell] !== UNREACHED || (skipClaimed && claimed[cell] === 1)) continue;
        if (canEnter(cell, from)) this.reach(cell, distances[from] + 1);
      }
    }
    return this.count;
  }
}

export interface SearchOptions {
  directions?: readonly Direction[];
  wrapped?: boolean;
}
