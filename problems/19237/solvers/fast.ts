// Scents store when they end, so nothing sweeps the grid. A wall of scent pads it, so nothing checks bounds. A shark's
// four neighbours become a bit mask, and a table turns the mask into its choice, so nothing branches on the scents.
// A second costs O(live sharks), and two kinds of game are proved endless without playing them out.
import { FadingMarks, IntReader } from '@reef/grid-utils';

const LAST_SECOND = 1000;
const WALL = 1000;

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
  alive: number;
  readonly scentLife: number;
  private readonly stride: number;
  private readonly cells: Int32Array;
  /** `id * 4 + facing`. */
  private readonly poses: Int32Array;
  /** By pose: the preference order, as an offset into `CHOICES`. */
  private readonly orders: Int32Array;
  private readonly steps: Int32Array;
  private readonly scents: FadingMarks;

  constructor(input: string) {
    const reader = new IntReader(input);
    const side = reader.next();
    const count = reader.next();
    const stride = side + 1;
    const area = stride * (side + 2);
    this.alive = count;
    this.scentLife = reader.next();
    this.stride = stride;
    this.cells = new Int32Array(count);
    this.poses = new Int32Array(count);
    this.orders = new Int32Array((count + 1) * 4);
    this.steps = Int32Array.of(-stride, stride, -1, 1);
    this.scents = new FadingMarks(area);
    for (let cell = 0; cell < area; cell++) this.scents.markForever(cell, WALL);
    for (let row = 1; row <= side; row++) {
      for (let cell = row * stride; cell < row * stride + side; cell++) {
        const id = reader.next();
        this.scents.mark(cell, id || WALL, id === 0 ? 0 : this.scentLife);
        if (id !== 0) this.cells[id - 1] = cell;
      }
    }
    for (let id = 1; id <= count; id++) this.poses[id - 1] = id * 4 + reader.next() - 1;
    for (let pose = 4; pose < this.orders.length; pose++) {
      this.orders[pose] = ((reader.next() - 1) << 8) | ((reader.next() - 1) << 6) | ((reader.next() - 1) << 4);
      reader.next();
    }
  }

  /** Returns whether any shark found an unscented cell. */
  moveSharks(): boolean {
    const { cells, poses, orders, steps, scents, stride, alive } = this;
    let anyUnscented = 0;
    for (let shark = 0; shark < alive; shark++) {
      const cell = cells[shark];
      const pose = poses[shark];
      const up = scents.ownerAt(cell - stride);
      const down = scents.ownerAt(cell + stride);
      const left = scents.ownerAt(cell - 1);
      const right = scents.ownerAt(cell + 1);
      const unscented = zeroes(up, down, left, right);
      const id = pose >> 2;
      const allowed = unscented !== 0 ? unscented : zeroes(up ^ id, down ^ id, left ^ id, right ^ id);
      const direction = CHOICES[orders[pose] | allowed];
      cells[shark] = cell + steps[direction];
      poses[shark] = (pose & ~3) | direction;
      anyUnscented |= unscented;
    }
    return anyUnscented !== 0;
  }

  /** Lower ids mark first, so a shark that finds a brand-new scent under it has been beaten. Returns `alive`. */
  updateScents(): number {
    const { cells, poses, scents, scentLife, alive } = this;
    scents.tick();
    let kept = 0;
    for (let shark = 0; shark < alive; shark++) {
      const cell = cells[shark];
      if (scents.ticksLeft(cell) === scentLife) continue;
      const pose = poses[shark];
      scents.mark(cell, pose >> 2, scentLife);
      cells[kept] = cell;
      poses[kept++] = pose;
    }
    this.alive = kept;
    return kept;
  }
}

/** A mask of which of four numbers >= 0 are 0. */
function zeroes(a: number, b: number, c: number, d: number): number {
  return ((a - 1) >>> 31) | (((b - 1) >>> 31) << 1) | (((c - 1) >>> 31) << 2) | (((d - 1) >>> 31) << 3);
}

export function solve(input: string): string {
  return startOnOneColour(input) ? simulate(input) : '-1\n';
}

/** Every shark steps to the other colour of a chessboard each second, so two that start on different ones never meet. */
function startOnOneColour(input: string): boolean {
  const reader = new IntReader(input);
  const [side] = reader.list(3);
  let colours = 0;
  for (let row = 0; row < side && colours !== 3; row++) {
    for (let col = 0; col < side; col++) if (reader.next() !== 0) colours |= 1 << ((row + col) & 1);
  }
  return colours !== 3;
}

export function simulate(input: string): string {
  const sea = new Sea(input);
  let lastSpread = 0;
  for (let second = 1; second <= LAST_SECOND; second++) {
    if (sea.moveSharks()) lastSpread = second;
    if (sea.updateScents() === 1) return `${second}\n`;
    // Sharks meet only on unscented cells. A shark owns at most lastSpread + 1 cells, with four facings in each; once it
    // has moved among them for longer than that it is in a loop, and it leaves the loop only if some scent fades.
    if (sea.scentLife >= LAST_SECOND && second - lastSpread > 4 * (lastSpread + 1)) break;
  }
  return '-1\n';
}
