// The rules, one function a step. A second costs O(N^2), and there are at most 1000 of them.
import { type Direction, DOWN, Grid, IntReader, LEFT, OUTSIDE, RIGHT, UP } from '@reef/grid-utils';
import { frame } from '@reef/harness/replay';

/** In the input's order. A facing is a position in this list. */
const DIRECTIONS: Direction[] = [UP, DOWN, LEFT, RIGHT];
const NOBODY = 0;

export interface Shark {
  id: number;
  cell: number;
  facing: number;
  /** For each facing, the facings to try, most preferred first. */
  preferences: number[][];
}

export interface Sea {
  /** In order of id. */
  sharks: Shark[];
  scentOwners: Grid;
  scentTicks: Grid;
  scentLife: number;
}

/** The steps that the wrong-* solvers replace, one each. */
const RULES = { lastSecond: 1000, choose, move, expel };

export function solve(input: string): string {
  return play(input);
}

export function play(input: string, changes: Partial<typeof RULES> = {}): string {
  const rules = { ...RULES, ...changes };
  const sea = readSea(input);
  frame('start', picture(sea), { sharks: sea.sharks.length });
  for (let second = 1; second <= rules.lastSecond; second++) {
    moveSharks(sea, rules);
    frame(`second ${second}: move`, picture(sea));
    sea.sharks = rules.expel(sea.sharks);
    frame(`second ${second}: expel`, picture(sea), { sharks: sea.sharks.length });
    updateScents(sea);
    frame(`second ${second}: scent`, picture(sea));
    if (sea.sharks.length === 1) return `${second}\n`;
  }
  return '-1\n';
}

export function readSea(input: string): Sea {
  const reader = new IntReader(input);
  const [side, count, scentLife] = reader.list(3);
  const start = reader.grid(side, side);
  const readFacings = (length: number) => reader.list(length).map((facing) => facing - 1);
  const sharks = readFacings(count).map((facing, at) => ({
    id: at + 1,
    cell: start.cells.indexOf(at + 1),
    facing,
    preferences: DIRECTIONS.map(() => readFacings(4)),
  }));
  const sea = { sharks, scentOwners: new Grid(side, side), scentTicks: new Grid(side, side), scentLife };
  updateScents(sea);
  return sea;
}

/** No scent changes until all have moved, so all choose from the same scents. */
export function moveSharks(sea: Sea, rules = RULES): void {
  for (const shark of sea.sharks) rules.move(sea, shark, rules.choose(sea, shark));
}

function choose(sea: Sea, shark: Shark): number {
  const facing = firstScented(sea, shark, [NOBODY]) ?? firstScented(sea, shark, [shark.id]);
  if (facing === undefined) throw new Error(`Shark ${shark.id} cannot move, which no valid input allows`);
  return facing;
}

/** The shark's most preferred facing towards a cell whose scent belongs to one of `owners`. */
export function firstScented(sea: Sea, shark: Shark, owners: number[]): number | undefined {
  return shark.preferences[shark.facing].find((facing) => {
    const cell = sea.scentOwners.step(shark.cell, DIRECTIONS[facing]);
    return cell !== OUTSIDE && owners.includes(sea.scentOwners.cells[cell]);
  });
}

export function move(sea: Sea, shark: Shark, facing: number): void {
  shark.cell = sea.scentOwners.step(shark.cell, DIRECTIONS[facing]);
  shark.facing = facing;
}

/** Keeps the first shark of the list in each cell. */
export function expel(sharks: Shark[]): Shark[] {
  const taken = new Set<number>();
  return sharks.filter(({ cell }) => !taken.has(cell) && taken.add(cell));
}

export function updateScents({ sharks, scentOwners, scentTicks, scentLife }: Sea): void {
  for (let cell = 0; cell < scentTicks.cells.length; cell++) {
    if (scentTicks.cells[cell] > 0 && --scentTicks.cells[cell] === 0) scentOwners.cells[cell] = NOBODY;
  }
  for (const { id, cell } of sharks) {
    scentOwners.cells[cell] = id;
    scentTicks.cells[cell] = scentLife;
  }
}

/** A shark is its id and facing, as `2^`; a scent is its owner and the ticks left, as `2:3`. */
function picture({ sharks, scentOwners, scentTicks }: Sea) {
  const cells = Array.from(scentOwners.cells, (owner, cell) => {
    const here = sharks.filter((shark) => shark.cell === cell).map(({ id, facing }) => `${id}${'^v<>'[facing]}`);
    return here.join('+') || (owner === NOBODY ? '.' : `${owner}:${scentTicks.cells[cell]}`);
  });
  return { rows: scentOwners.rows, cols: scentOwners.cols, cells };
}
