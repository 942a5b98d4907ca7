// A scent is one number, its end and its owner, so nothing sweeps the grid. A wall of scent pads it, so nothing checks
// bounds. A shark's four neighbours become a bit mask, and a table turns the mask into its choice. A second costs
// O(live sharks), and two kinds of game are proved endless without playing them out.
import { IntReader } from '@reef/grid-utils';

const LAST_SECOND = 1000;
/** A scent is `endsAt * SECOND + owner`. */
const SECOND = 512;
const OWNER = SECOND - 1;
const WALL = 4 * LAST_SECOND * SECOND;
/** Rows are this far apart, which leaves a wall between them. It is odd, so a cell's parity is its colour. */
export const STRIDE = 21;
const STEPS = Int32Array.of(-STRIDE, STRIDE, -1, 1);

/**
 * The first allowed direction of a preference order, at `order << 4 | allowed`. An order is its first three directions,
 * two bits each, most preferred highest; bit d of `allowed` stands for direction d.
 */
const CHOICES = Uint8Array.from({ length: 64 << 4 }, (_, at) => {
  const order = [at >> 8, (at >> 6) & 3, (at >> 4) & 3];
  return order.find((direction) => at & (1 << direction)) ?? 6 - order[0] - order[1] - order[2];
});

export class Sea {
  /** The live sharks are the first `alive` entries of `cells` and `poses`, in order of id. */
  alive = 0;
  readonly scentLife: number;
  /** Every shark steps to the other colour of a chessboard each second, so two on different ones never meet. */
  readonly isOneColour: boolean;
  readonly cells: Int32Array;
  /** `id * 4 + facing`. */
  readonly poses: Int32Array;
  private readonly scents: Int32Array;
  /** By pose: the preference order, as an offset into `CHOICES`. */
  private readonly orders: Int32Array;
  /** A scent below this has faded. */
  private faded = SECOND;

  constructor(input: string) {
    const reader = new IntReader(input);
    const side = reader.next();
    const count = reader.next();
    this.alive = count;
    this.scentLife = reader.next();
    this.cells = new Int32Array(count);
    this.poses = new Int32Array(count);
    this.orders = new Int32Array((count + 1) * 4);
    this.scents = new Int32Array(STRIDE * (side + 2)).fill(WALL);
    let colours = 0;
    for (let row = 1; row <= side; row++) {
      for (let cell = row * STRIDE; cell < row * STRIDE + side; cell++) {
        const id = reader.next();
        this.scents[cell] = id === 0 ? 0 : this.scentLife * SECOND + id;
        if (id === 0) continue;
        this.cells[id - 1] = cell;
        colours |= 1 << (cell & 1);
      }
    }
    this.isOneColour = colours !== 3;
    for (let id = 1; id <= count; id++) this.poses[id - 1] = id * 4 + reader.next() - 1;
    for (let pose = 4; pose < this.orders.length; pose++) {
      this.orders[pose] = ((reader.next() - 1) << 8) | ((reader.next() - 1) << 6) | ((reader.next() - 1) << 4);
      reader.next();
    }
  }

  /** Whose scent is in the cell, or 0. */
  ownerAt(cell: number): number {
    return this.scents[cell] < this.faded ? 0 : this.scents[cell] & OWNER;
  }

  /** Returns whether any shark found an unscented cell. */
  moveSharks(): boolean {
    const { cells, poses, orders, scents, faded, alive } = this;
    let anyUnscented = 0;
    for (let shark = 0; shark < alive; shark++) {
      const cell = cells[shark];
      const pose = poses[shark];
      const up = scents[cell - STRIDE];
      const down = scents[cell + STRIDE];
      const left = scents[cell - 1];
      const right = scents[cell + 1];
      const unscented = negatives(up - faded, down - faded, left - faded, right - faded);
      const id = pose >> 2;
      const allowed =
        unscented !== 0
          ? unscented
          : negatives(ownerGap(up, id), ownerGap(down, id), ownerGap(left, id), ownerGap(right, id));
      anyUnscented |= unscented;
      const direction = CHOICES[orders[pose] | allowed];
      cells[shark] = cell + STEPS[direction];
      poses[shark] = (pose & ~3) | direction;
    }
    return anyUnscented !== 0;
  }

  /** Lower ids mark first, so a shark that finds a brand-new scent under it has been beaten. Returns `alive`. */
  updateScents(): number {
    const { cells, poses, scents, alive } = this;
    const fresh = this.faded + this.scentLife * SECOND;
    this.faded += SECOND;
    let kept = 0;
    for (let shark = 0; shark < alive; shark++) {
      const cell = cells[shark];
      if (scents[cell] >= fresh) continue;
      const pose = poses[shark];
      scents[cell] = fresh | (pose >> 2);
      if (kept !== shark) {
        cells[kept] = cell;
        poses[kept] = pose;
      }
      kept++;
    }
    this.alive = kept;
    return kept;
  }
}

/** A mask of which of four numbers are below 0. */
function negatives(a: number, b: number, c: number, d: number): number {
  return (a >>> 31) | ((b >>> 31) << 1) | ((c >>> 31) << 2) | ((d >>> 31) << 3);
}

/** Below 0 only if the scent is that shark's. */
function ownerGap(scent: number, id: number): number {
  return ((scent ^ id) & OWNER) - 1;
}

export function solve(input: string): string {
  const sea = new Sea(input);
  return sea.isOneColour ? play(sea) : '-1\n';
}

/** With `mayStopEarly` off, every second is played. */
export function play(sea: Sea, mayStopEarly = true): string {
  const neverFades = mayStopEarly && sea.scentLife >= LAST_SECOND;
  let lastSpread = 0;
  for (let second = 1; second <= LAST_SECOND; second++) {
    if (sea.moveSharks()) lastSpread = second;
    if (sea.updateScents() === 1) return `${second}\n`;
    // Sharks meet only on unscented cells. A shark owns at most lastSpread + 1 cells, with four facings in each; once it
    // has moved among them for longer than that it is in a loop, and it leaves the loop only if some scent fades.
    if (neverFades && second - lastSpread > 4 * (lastSpread + 1)) break;
  }
  return '-1\n';
}
