// The board is a BitBoard that never turns: gravity's direction turns instead, and anchors are read as the player would
// see them. A round first picks out, a row at a time, the few blocks that can be in a large group, and floods only from
// those. A round costs O(N^2) word operations at worst, and about O(N) on random boards.
import {
  BitBoard,
  countBits,
  DOWN,
  highestBit,
  IntReader,
  LEFT,
  lowestBit,
  type Orthogonal,
  turnRight,
  UP,
} from '@reef/grid-utils';

/** Colours are 1..5, so rainbows are the only blocks with both of the upper planes set. */
const RAINBOW = 6;
/** Sizes and rainbow counts are at most 400, and an anchor is below 1024: each fits in ten bits of a rank. */
const FIELD_BITS = 10;

// What one search for a group works with, by row + 1. Every group of at least 4, 3 or 2 blocks has one among its seeds.
const SEEDS_OF_FOUR = new Int32Array(22);
const SEEDS_OF_THREE = new Int32Array(22);
const SEEDS_OF_TWO = new Int32Array(22);
const FLOODED = new Int32Array(22);
/** By row: the best group of the last search. */
const BEST = new Int32Array(20);

export class Game {
  private readonly side: number;
  readonly board: BitBoard;
  /** Where the floor is on the unturned board. */
  private down: Orthogonal = DOWN;
  /** Once it has, only a removed group leaves gaps. */
  private hasSettled = false;

  /** The rows that the best group so far spans. */
  private bestTop = 0;
  private bestBottom = 0;
  /** Size, rainbow count and anchor in one number, so that the greatest rank wins. */
  private bestRank = 0;

  constructor(input: string) {
    const reader = new IntReader(input);
    const side = reader.next();
    reader.next();
    this.side = side;
    this.board = new BitBoard(side, side);

    for (let row = 0; row < side; row++) {
      for (let col = 0; col < side; col++) {
        const block = reader.next();
        if (block < 0) this.board.fix(row, col);
        else this.board.put(row, col, block || RAINBOW);
      }
    }
  }

  /** Returns the size of the group to take, or 0 if there is none. Smaller groups are sought only if they can win. */
  findBestGroup(): number {
    this.bestRank = 0;
    this.findSeeds();
    this.floodFrom(SEEDS_OF_FOUR);
    if (this.bestSize() < 4) this.floodFrom(SEEDS_OF_THREE);
    // The pairs that are left have no rainbow, so they lose to any group that has been found.
    if (this.bestSize() < 2) this.floodFrom(SEEDS_OF_TWO);
    return this.bestSize();
  }

  removeBestGroup(): void {
    for (let row = this.bestTop; row <= this.bestBottom; row++) this.board.clear(row, BEST[row]);
  }

  /** Gravity, a quarter turn counter-clockwise, and gravity again. The turn brings the left side to the bottom. */
  settle(): void {
    if (this.hasSettled) this.board.fall(this.down, this.bestTop, this.bestBottom);
    else this.board.fall(this.down);
    this.hasSettled = true;
    this.down = turnRight(this.down);
    this.board.fall(this.down);
  }

  private bestSize(): number {
    return this.bestRank >> (2 * FIELD_BITS);
  }

  /**
   * It runs upwards, so that each row is read once. A joint is a block with at least two like neighbours.
   *
   * With no rainbow, a group of four has a block with three like neighbours, or two linked joints. With one, it has two
   * rainbows side by side, or a block that joins a rainbow to something else, or like blocks on a rainbow's two sides.
   */
  private findSeeds(): void {
    const { board } = this;
    let low = 0;
    let middle = 0;
    let high = 0;
    let lowBelow = 0;
    let middleBelow = 0;
    let highBelow = 0;
    let down = 0;
    let jointsBelow = 0;
    let pairedBelow = 0;
    let normalBelow = 0;
    for (let row = this.side; row >= 0; row--) {
      const lowAbove = board.planeMask(row - 1, 0);
      const middleAbove = board.planeMask(row - 1, 1);
      const highAbove = board.planeMask(row - 1, 2);
      const rainbows = middle & high;
      const normal = (low | middle | high) & ~rainbows;
      const right = normal & ~((low ^ (low >> 1)) | (middle ^ (middle >> 1)) | (high ^ (high >> 1)));
      const up = normal & ~((low ^ lowAbove) | (middle ^ middleAbove) | (high ^ highAbove));
      const left = right << 1;
      const joint = (left & right) | (up & down) | ((left | right) & (up | down));
      const plain =
        (left & right & (up | down)) |
        (up & down & (left | right)) |
        (joint & (((joint >> 1) & right) | (jointsBelow & down)));

      const beside = (rainbows << 1) | (rainbows >> 1);
      const aboveOrBelow = (middleAbove & highAbove) | (middleBelow & highBelow);
      const near = beside | aboveOrBelow;
      const nearTwo =
        (beside & aboveOrBelow) |
        ((rainbows << 1) & (rainbows >> 1)) |
        (middleAbove & highAbove & middleBelow & highBelow);
      const paired = rainbows & near;
      const likeAcross = (rainbows >> 1) & ~((low ^ (low >> 2)) | (middle ^ (middle >> 2)) | (high ^ (high >> 2)));
      const likeThrough = rainbows & ~((lowAbove ^ lowBelow) | (middleAbove ^ middleBelow) | (highAbove ^ highBelow));
      const joining = nearTwo | (near & (left | right | up | down));

      FLOODED[row + 1] = 0;
      SEEDS_OF_TWO[row + 1] = right | down;
      SEEDS_OF_THREE[row + 1] = joint | (normal & near);
      SEEDS_OF_FOUR[row + 1] = plain | (normal & (joining | likeAcross | (paired << 1) | (paired >> 1) | pairedBelow));
      if (row < this.side) SEEDS_OF_FOUR[row + 2] |= normalBelow & (paired | likeThrough);
      lowBelow = low;
      middleBelow = middle;
      highBelow = high;
      low = lowAbove;
      middle = middleAbove;
      high = highAbove;
      down = up;
      jointsBelow = joint;
      pairedBelow = paired;
      normalBelow = normal;
    }
  }

  private floodFrom(seeds: Int32Array): void {
    const { board } = this;
    // As a mask, so that the many rows with no seed cost no branch.
    let rows = 0;
    for (let row = 0; row < this.side; row++) rows |= ((0 - seeds[row + 1]) >>> 31) << row;
    for (; rows !== 0; rows &= rows - 1) {
      const row = lowestBit(rows);
      for (let left = seeds[row + 1] & ~FLOODED[row + 1]; left !== 0; left &= ~FLOODED[row + 1]) {
        const size = board.flood(row, lowestBit(left), RAINBOW);
        for (let at = board.regionTop; at <= board.regionBottom; at++) FLOODED[at + 1] |= board.regionMask(at);
        if (size >= this.bestSize()) this.keepIfBest(size);
      }
    }
  }

  private keepIfBest(size: number): void {
    const { board } = this;
    let rainbows = 0;
    let anchor = 1 << FIELD_BITS;
    for (let row = board.regionTop; row <= board.regionBottom; row++) {
      const blocks = board.regionMask(row);
      const normal = blocks & ~(board.planeMask(row, 1) & board.planeMask(row, 2));
      rainbows += countBits(blocks ^ normal);
      if (normal !== 0) anchor = Math.min(anchor, this.firstAsSeen(row, normal));
    }
    const rank = (((size << FIELD_BITS) | rainbows) << FIELD_BITS) | anchor;
    if (rank <= this.bestRank) return;
    this.bestRank = rank;
    this.bestTop = board.regionTop;
    this.bestBottom = board.regionBottom;
    for (let row = board.regionTop; row <= board.regionBottom; row++) BEST[row] = board.regionMask(row);
  }

  /** The least of `32 * row + col` on the turned board, among some blocks of one unturned row. */
  private firstAsSeen(row: number, blocks: number): number {
    const last = this.side - 1;
    if (this.down === DOWN) return 32 * row + lowestBit(blocks);
    if (this.down === LEFT) return 32 * (last - highestBit(blocks)) + row;
    if (this.down === UP) return 32 * (last - row) + last - highestBit(blocks);
    return 32 * lowestBit(blocks) + last - row;
  }
}

export function solve(input: string): string {
  const game = new Game(input);
  let score = 0;
  for (let size = game.findBestGroup(); size > 0; size = game.findBestGroup()) {
    score += size * size;
    game.removeBestGroup();
    game.settle();
  }
  return `${score}\n`;
}
