// The rules, one function a step: O(M * N^2).
import { ALL_DIRECTIONS, DIAGONALS, type Grid, IntReader, LEFT, numbered, turn } from '@reef/grid-utils';
import { frame } from '@reef/harness/replay';

/** Clockwise from 1, left. */
const directionOf = numbered(
  1,
  ALL_DIRECTIONS.map((eighths) => turn(LEFT, eighths)),
);

export function solve(input: string): string {
  const reader = new IntReader(input);
  const [side, commands] = reader.list(2);
  const water = reader.grid(side, side);
  let clouds = [side - 2, side - 1].flatMap((row) => [water.cellAt(row, 0), water.cellAt(row, 1)]);
  frame('start', water);
  for (let command = 1; command <= commands; command++) {
    const direction = directionOf(reader.next());
    const distance = reader.next();
    const wet = clouds.map((cell) => water.stepWrapped(cell, direction, distance));
    rain(water, wet);
    frame(`move ${command}: rain`, water);
    copyWater(water, wet);
    frame(`move ${command}: copy`, water);
    clouds = evaporate(water, new Set(wet));
    frame(`move ${command}: clouds`, water, { clouds: clouds.length });
  }
  return `${water.sum()}\n`;
}

function rain(water: Grid, wet: number[]): void {
  for (const cell of wet) water.cells[cell]++;
}

function copyWater(water: Grid, wet: number[]): void {
  for (const cell of wet) water.cells[cell] += water.countNeighbours(cell, DIAGONALS, (amount) => amount > 0);
}

/** Returns the new clouds. */
function evaporate(water: Grid, wet: Set<number>): number[] {
  const clouds = water.cellsWhere((amount, cell) => amount >= 2 && !wet.has(cell));
  for (const cell of clouds) water.cells[cell] -= 2;
  return clouds;
}
