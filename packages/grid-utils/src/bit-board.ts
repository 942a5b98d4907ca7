import { countBits, highestBit, lowestBit } from './bits.ts';
import { DOWN, LEFT, type Orthogonal, UP } from './direction.ts';

const MAX_SIDE = 30;
// A row is four words: three bit planes of the values, then the fixed cells. An empty row pads each end.
const WORDS = 4;
const FIXED = 3;
/** By row + 1, the cells that the current flood may enter. A row is filled in when the flood comes next to it. */
const matching = new Int32Array(MAX_SIDE + 2);

/**
 * A board of at most 30 by 30 cells, each empty (0), loose (1..7) or fixed. A row is a few bit masks, bit `col` for
 * column `col`, so one operation handles a whole row. Masks may be asked for rows -1 and `rows`, and are 0 there.
 * Methods allocate nothing, are O(1) unless they say otherwise, and do not check their arguments.
 */
export class BitBoard {
  readonly rows: number;
  readonly cols: number;
  /** The first row of the last `flood`. */
  regionTop = 0;
  /** The last row of the last `flood`. */
  regionBottom = -1;
  private readonly words: Int32Array;
  private readonly region: Int32Array;

  /** Both sizes are in 1..30, or it throws. O(rows). */
  constructor(rows: number, cols: number) {
    if (!(rows >= 1 && rows <= MAX_SIDE && cols >= 1 && cols <= MAX_SIDE)) {
      throw new RangeError(`A BitBoard's sizes must be in 1..${MAX_SIDE}, but they are ${rows} by ${cols}`);
    }
    this.rows = rows;
    this.cols = cols;
    this.words = new Int32Array((rows + 2) * WORDS);
    this.region = new Int32Array(rows + 2);
  }

  /** The cell's value: 0 if it is empty or fixed. */
  get(row: number, col: number): number {
    const { words } = this;
    const at = (row + 1) * WORDS;
    return ((words[at] >> col) & 1) | (((words[at + 1] >> col) & 1) << 1) | (((words[at + 2] >> col) & 1) << 2);
  }

  /** Puts a value in 1..7 into an empty cell. */
  put(row: number, col: number, value: number): void {
    const { words } = this;
    const at = (row + 1) * WORDS;
    words[at] |= (value & 1) << col;
    words[at + 1] |= ((value >> 1) & 1) << col;
    words[at + 2] |= (value >> 2) << col;
  }

  /** Takes the cells of a board of the same size. O(rows). */
  copyFrom(other: BitBoard): void {
    this.words.set(other.words);
  }

  /** Makes an empty cell an obstacle that never falls. */
  fix(row: number, col: number): void {
    this.words[(row + 1) * WORDS + FIXED] |= 1 << col;
  }

  /** Empties the loose cells of `row` that are in `mask`. */
  clear(row: number, mask: number): void {
    const { words } = this;
    const at = (row + 1) * WORDS;
    words[at] &= ~mask;
    words[at + 1] &= ~mask;
    words[at + 2] &= ~mask;
  }

  /** The cells of `row` whose value has bit `plane` (0..2) set. */
  planeMask(row: number, plane: number): number {
    return this.words[(row + 1) * WORDS + plane];
  }

  /** The cells of `row` that hold `value` (1..7). */
  valueMask(row: number, value: number): number {
    return eitherMask(this.words, (row + 1) * WORDS, value, value);
  }

  /** The fixed cells of `row`. */
  fixedMask(row: number): number {
    return this.words[(row + 1) * WORDS + FIXED];
  }

  /** The cells of `row` that the last `flood` reached. */
  regionMask(row: number): number {
    return this.region[row + 1];
  }

  /**
   * Finds the edge-connected region around a loose cell, through cells with its value or with `alsoValue` (1..7), and
   * returns its size. O(the rows it spans) for each time that the region turns from going down to going up.
   */
  flood(row: number, col: number, alsoValue = this.get(row, col)): number {
    const { region, words } = this;
    const value = this.get(row, col);
    let open = eitherMask(words, (row + 1) * WORDS, value, alsoValue);
    for (let old = this.regionTop; old <= this.regionBottom; old++) region[old + 1] = 0;
    let size = 0;
    // In both, bit r + 1 stands for row r: the rows that the region has reached, and those that have cells to gain.
    let reached = 0;
    let pending = 0;
    let padded = row + 1;
    let seeds = 1 << col;
    for (;;) {
      let gained = seeds & open;
      gained |= open & ~(open + gained);
      // Runs are short, so two steps to the left are taken without asking.
      gained |= (gained >> 1) & open;
      gained |= (gained >> 1) & open;
      for (let more = (gained >> 1) & open & ~gained; more !== 0; more = (more >> 1) & open & ~gained) gained |= more;
      region[padded] |= gained;
      size += countBits(gained);
      reached |= 1 << padded;
      const matchingAbove = eitherMask(words, (padded - 1) * WORDS, value, alsoValue);
      const matchingBelow = eitherMask(words, (padded + 1) * WORDS, value, alsoValue);
      matching[padded - 1] = matchingAbove;
      matching[padded + 1] = matchingBelow;
      const above = gained & matchingAbove & ~region[padded - 1];
      const below = gained & matchingBelow & ~region[padded + 1];
      pending |= (anyBit(above) | (anyBit(below) << 2)) << (padded - 1);
      if (pending === 0) break;
      padded = lowestBit(pending);
      pending &= pending - 1;
      seeds = region[padded - 1] | region[padded + 1];
      open = matching[padded] & ~region[padded];
    }
    this.regionTop = lowestBit(reached) - 1;
    this.regionBottom = highestBit(reached) - 1;
    return size;
  }

  /**
   * Drops every loose value until it rests on another, a fixed cell or the edge. If all were at rest that way until cells
   * of the rows `top`..`bottom` were emptied, name those, and less is looked at. O(rows * the longest side).
   */
  fall(direction: Orthogonal, top = 0, bottom = this.rows - 1): void {
    const first = (top + 1) * WORDS;
    const last = (bottom + 1) * WORDS;
    const end = (this.rows + 1) * WORDS;
    if (direction === DOWN) this.fallAcrossRows(last, end, 0, WORDS);
    else if (direction === UP) this.fallAcrossRows(first, 0, end, -WORDS);
    else if (direction === LEFT) for (let at = first; at <= last; at += WORDS) this.fallLeft(at);
    else for (let at = first; at <= last; at += WORDS) this.fallRight(at);
  }

  /** Nearest the floor first, a row's cells fall together, and each is set down in the row where it is stopped. */
  private fallAcrossRows(lowestGap: number, beyondFloor: number, beyondCeiling: number, step: number): void {
    const { words } = this;
    // For now, the padding row below the floor stops whatever falls that far.
    words[beyondFloor + FIXED] = -1;
    for (let from = lowestGap - step; from !== beyondCeiling; from -= step) {
      const low = words[from];
      const middle = words[from + 1];
      const high = words[from + 2];
      let falling = (low | middle | high) & ~solidMask(words, from + step);
      if (falling === 0) continue;
      words[from] = low & ~falling;
      words[from + 1] = middle & ~falling;
      words[from + 2] = high & ~falling;

      for (let to = from + step; falling !== 0; to += step) {
        const stopped = falling & solidMask(words, to + step);
        words[to] |= low & stopped;
        words[to + 1] |= middle & stopped;
        words[to + 2] |= high & stopped;
        falling ^= stopped;
      }
    }
    words[beyondFloor + FIXED] = 0;
  }

  /** Each unbroken run of loose cells with a gap on its left crosses the whole gap in one shift. */
  private fallLeft(at: number): void {
    const { words } = this;
    for (;;) {
      const loose = words[at] | words[at + 1] | words[at + 2];
      const solid = loose | words[at + FIXED];
      const starts = loose & (~solid << 1);
      if (starts === 0) return;
      const first = starts & -starts;
      const run = loose & ~(loose + first);
      const gap = highestBit(first) - highestBit(solid & (first - 1)) - 1;
      words[at] = (words[at] & ~run) | ((words[at] & run) >> gap);
      words[at + 1] = (words[at + 1] & ~run) | ((words[at + 1] & run) >> gap);
      words[at + 2] = (words[at + 2] & ~run) | ((words[at + 2] & run) >> gap);
    }
  }

  private fallRight(at: number): void {
    const { words } = this;
    const wall = 1 << this.cols;
    for (;;) {
      const loose = words[at] | words[at + 1] | words[at + 2];
      const solid = loose | words[at + FIXED] | wall;
      const ends = loose & (~solid >> 1);
      if (ends === 0) return;
      const last = highestBit(ends);
      const upToLast = ~(-2 << last);
      const run = upToLast & (-1 << (highestBit(~loose & upToLast) + 1));
      const gap = lowestBit(solid & ~upToLast) - last - 1;
      words[at] = (words[at] & ~run) | ((words[at] & run) << gap);
      words[at + 1] = (words[at + 1] & ~run) | ((words[at + 1] & run) << gap);
      words[at + 2] = (words[at + 2] & ~run) | ((words[at + 2] & run) << gap);
    }
  }
}

function solidMask(words: Int32Array, at: number): number {
  return words[at] | words[at + 1] | words[at + 2] | words[at + FIXED];
}

/** The cells that hold `a` or `b`. XOR with all ones flips each plane in which the value has a 0. */
function eitherMask(words: Int32Array, at: number, a: number, b: number): number {
  const low = words[at];
  const middle = words[at + 1];
  const high = words[at + 2];
  return (
    ((low ^ ((a & 1) - 1)) & (middle ^ (((a >> 1) & 1) - 1)) & (high ^ ((a >> 2) - 1))) |
    ((low ^ ((b & 1) - 1)) & (middle ^ (((b >> 1) & 1) - 1)) & (high ^ ((b >> 2) - 1)))
  );
}

/** 1 if a mask below 2^31 has any bit, else 0, with no branch. */
function anyBit(mask: number): number {
  return (0 - mask) >>> 31;
}
