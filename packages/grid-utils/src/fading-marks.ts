/** What `FadingMarks.ownerAt` returns for a cell with no mark. */
export const NO_OWNER = 0;

const FOREVER = 2 ** 30;

/**
 * A layer of marks that expire, such as scents. A mark stores the time at which it ends, so letting time pass touches
 * no cell. Every method is O(1) and expects a cell in 0..cellCount-1. The clock must stay below 2^29 ticks.
 */
export class FadingMarks {
  private now = 0;
  private readonly endsAt: Int32Array;
  private readonly owners: Int32Array;

  /** O(cellCount). */
  constructor(cellCount: number) {
    this.endsAt = new Int32Array(cellCount);
    this.owners = new Int32Array(cellCount);
  }

  /** Replaces the cell's mark with one that is gone after `ticks` (0..2^29) calls of `tick`. `owner` is above 0. */
  mark(cell: number, owner: number, ticks: number): void {
    this.endsAt[cell] = this.now + ticks;
    this.owners[cell] = owner;
  }

  /** Marks the cell for good, as a wall. `owner` is above 0. */
  markForever(cell: number, owner: number): void {
    this.endsAt[cell] = FOREVER;
    this.owners[cell] = owner;
  }

  /** Takes one tick from every mark. */
  tick(): void {
    this.now++;
  }

  /** The owner of the cell's mark, or `NO_OWNER`. It has no branch, so unpredictable cells cost no more. */
  ownerAt(cell: number): number {
    return this.owners[cell] & ((this.now - this.endsAt[cell]) >> 31);
  }

  /** The ticks until the cell's mark is gone: 0 if it has none. */
  ticksLeft(cell: number): number {
    const left = this.endsAt[cell] - this.now;
    return left & ~(left >> 31);
  }
}
