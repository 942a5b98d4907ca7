import { type Direction, ORTHOGONALS } from './direction.ts';
import { type Grid, OUTSIDE } from './grid.ts';
import { type CanEnter, type SearchOptions, UNREACHED } from './search.ts';

export interface PathOptions extends SearchOptions {
  /** Whether a path may come back to a cell that it has been on. By default it may. */
  revisits?: boolean;
  canEnter?: CanEnter;
}

/**
 * Calls `visit` with each path of exactly `steps` steps from `start`, as its cells, `start` first. Paths come in the
 * dictionary order of `directions`. The list is reused, so copy it to keep it. O(directions^steps).
 */
export function forEachPath(
  grid: Grid,
  start: number,
  steps: number,
  visit: (cells: readonly number[]) => void,
  options: PathOptions = {},
): void {
  const { directions = ORTHOGONALS, revisits = true, canEnter } = options;
  const path = [start];
  const extend = (from: number) => {
    if (path.length > steps) return visit(path);
    for (const direction of directions) {
      const cell = neighbour(grid, from, direction, options);
      if (cell === OUTSIDE || (!revisits && path.includes(cell)) || canEnter?.(cell, from) === false) continue;
      path.push(cell);
      extend(cell);
      path.pop();
    }
  };
  extend(start);
}

/**
 * The least cost from `start` to each cell, or `UNREACHED`. `costOf` gives a step's cost, at least 0, or Infinity if it
 * cannot be made. Dijkstra's algorithm: O(cells * directions * log cells).
 */
export function cheapestCosts(
  grid: Grid,
  start: number,
  costOf: (cell: number, from: number) => number,
  options: SearchOptions = {},
): Float64Array {
  const costs = new Float64Array(grid.cells.length).fill(Number.POSITIVE_INFINITY);
  const heap: Entry[] = [{ cell: start, cost: 0 }];
  costs[start] = 0;
  while (heap.length > 0) {
    const { cell: from, cost } = popCheapest(heap);
    if (cost > costs[from]) continue;
    for (const direction of options.directions ?? ORTHOGONALS) {
      const cell = neighbour(grid, from, direction, options);
      if (cell === OUTSIDE) continue;
      const next = cost + costOf(cell, from);
      if (next >= costs[cell]) continue;
      costs[cell] = next;
      push(heap, { cell, cost: next });
    }
  }
  return costs.map((cost) => (cost === Number.POSITIVE_INFINITY ? UNREACHED : cost));
}

interface Entry {
  cell: number;
  cost: number;
}

function neighbour(grid: Grid, cell: number, direction: Direction, { wrapped }: SearchOptions): number {
  return wrapped ? grid.stepWrapped(cell, direction) : grid.step(cell, direction);
}

function push(heap: Entry[], entry: Entry): void {
  let at = heap.length;
  for (; at > 0 && heap[(at - 1) >> 1].cost > entry.cost; at = (at - 1) >> 1) heap[at] = heap[(at - 1) >> 1];
  heap[at] = entry;
}

function popCheapest(heap: Entry[]): Entry {
  const [cheapest, last] = [heap[0], heap.pop() as Entry];
  if (heap.length === 0) return cheapest;
  let at = 0;
  for (let child = 1; child < heap.length; at = child, child = 2 * at + 1) {
    if (child + 1 < heap.length && heap[child + 1].cost < heap[child].cost) child++;
    if (heap[child].cost >= last.cost) break;
    heap[at] = heap[child];
  }
  heap[at] = last;
  return cheapest;
}
