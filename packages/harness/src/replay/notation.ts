// Learns how two solvers' ways of writing cells correspond. A mistake can look like another notation, so only renamings
// that people really use are believed.
import type { Frame } from './parse-frames.ts';

/** For the cells of one solver, the source, what the other writes. A cell that is not named is written alike. */
export type Renaming = ReadonlyMap<string, string>;

/** A frame of the source, and one of the other solver. */
export type FramePair = [source: Frame, other: Frame];

/** How well the frames line up under one renaming. */
export interface Fit {
  agreeing: FramePair[];
  /** Pairs that might agree under a better renaming. */
  doubtful: FramePair[];
}

const BLANK = /^(0|\.|_|-|None|null)$/;
const MAX_ROUNDS = 12;

/** What stands for an empty cell, a wall or the like, and is not a quantity. */
function isFiller(cell: string): boolean {
  return BLANK.test(cell) || /^(#|-\d+)$/.test(cell);
}

export function sameShape(a: Frame, b: Frame): boolean {
  return a.rows.length === b.rows.length && a.rows.every((cells, row) => cells.length === b.rows[row].length);
}

export function sameBoard([source, other]: FramePair, renaming: Renaming): boolean {
  return (
    sameShape(source, other) &&
    source.rows.every((cells, row) => cells.every((cell, col) => (renaming.get(cell) ?? cell) === other.rows[row][col]))
  );
}

/** How many cells differ. */
export function distance(pair: FramePair, renaming: Renaming): number {
  if (!sameShape(...pair)) return Number.POSITIVE_INFINITY;
  const others = pair[1].rows.flat();
  return pair[0].rows.flat().filter((cell, at) => (renaming.get(cell) ?? cell) !== others[at]).length;
}

export function cellsIn(frames: Frame[]): Set<string> {
  const found = new Set<string>();
  for (const { rows } of frames) for (const cells of rows) for (const cell of cells) found.add(cell);
  return found;
}

export class Notation {
  private readonly sourceCells: Set<string>;
  private readonly otherCells: Set<string>;
  private readonly starts: FramePair;

  constructor(source: Frame[], other: Frame[]) {
    this.sourceCells = cellsIn(source);
    this.otherCells = cellsIn(other);
    this.starts = [source[0], other[0]];
  }

  /** Adds to the renaming while more frames agree for it, or while it brings the first that do not agree closer. */
  learn(fitOf: (renaming: Renaming) => Fit): { renaming: Renaming; agreeing: number } {
    const rated = (renaming: Renaming) => {
      const fit = fitOf(renaming);
      return { renaming, fit, gap: Math.min(...fit.doubtful.map((pair) => distance(pair, renaming))) };
    };
    let best = rated(new Map());
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const before = best;
      const settled = cellsIn(before.fit.agreeing.map(([source]) => source));
      for (const pair of before.fit.doubtful.filter((frames) => sameShape(...frames))) {
        const added = this.suggestedBy(pair, before.renaming, settled);
        const texts = [...before.renaming, ...added].map(([, written]) => written);
        if (added.length === 0 || new Set(texts).size < texts.length) continue;
        const next = rated(new Map([...before.renaming, ...added]));
        const gain = next.fit.agreeing.length - best.fit.agreeing.length;
        const isOnlyFillers = added.every(([cell, written]) => isFiller(cell) && this.isSpare(written));
        if (gain > 0 || (gain === 0 && isOnlyFillers && next.gap < best.gap)) best = next;
      }
      if (best === before) break;
    }
    return { renaming: best.renaming, agreeing: best.fit.agreeing.length };
  }

  /** Whether the other solver is free to give this text a meaning of its own. */
  private isSpare(written: string): boolean {
    return BLANK.test(written) || !this.sourceCells.has(written);
  }

  /** For each cell whose meaning is open, what the other frame most often has in its place. */
  private suggestedBy([source, other]: FramePair, renaming: Renaming, settled: Set<string>): [string, string][] {
    const others = other.rows.flat();
    const votes = new Map<string, Map<string, number>>();
    for (const [at, cell] of source.rows.flat().entries()) {
      if (settled.has(cell) || renaming.has(cell)) continue;
      const counts = votes.get(cell) ?? new Map<string, number>();
      votes.set(cell, counts.set(others[at], (counts.get(others[at]) ?? 0) + 1));
    }
    // Both solvers begin with the input, so a renaming of two or more cells there is no mistake of the simulation's.
    const isStart = source === this.starts[0] && other === this.starts[1];
    return [...votes].flatMap(([cell, counts]) => {
      const total = [...counts.values()].reduce((sum, count) => sum + count);
      const believed = [...counts].filter(([written, count]) => {
        if (written === cell) return true;
        // Boards that have parted have a few cells of any kind in each other's places.
        if (2 * count <= total && !BLANK.test(written)) return false;
        if (!this.sourceCells.has(written))
          return isFiller(cell) || (!this.otherCells.has(cell) && (isFiller(written) || (isStart && count > 1)));
        const isFreed = renaming.has(written) || BLANK.test(written);
        return isFiller(cell) && isFreed && !this.otherCells.has(cell);
      });
      const [written = cell] = believed.sort((a, b) => b[1] - a[1]).at(0) ?? [];
      return written === cell ? [] : [[cell, written] as [string, string]];
    });
  }
}

/** The other solver's frame as the source would write it. `beside` is the source's frame that it is compared with. */
export function translator(renaming: Renaming): (frame: Frame, beside?: Frame) => Frame {
  const inverse = new Map([...renaming].map(([cell, written]) => [written, cell]));
  return (frame, beside) => ({
    ...frame,
    rows: frame.rows.map((cells, row) =>
      cells.map((written, col) => {
        const cell = beside?.rows[row]?.[col];
        if (cell !== undefined && (renaming.get(cell) ?? cell) === written) return cell;
        // The mark keeps it apart from the source's cell of the same text, which means something else.
        return inverse.get(written) ?? (renaming.has(written) ? `${written}'` : written);
      }),
    ),
  });
}
