// The rules, one function a step: O(M * N^2).
import { DIAGONALS, type Direction, type Grid, IntReader, LEFT, turn } from '@reef/grid-utils';

export function solve(input: string): string {
  const reader = new IntReader(input);
  const [side, commands] = reader.list(2);
  const water = reader.grid(side, side);
  let clouds = [side - 2, side - 1].flatMap((row) => [water.cellAt(row, 0), water.cellAt(row, 1)]);
  for (let command = 0; command < commands; command++) {
    // The input's directions go clockwise from 1, left.
    const direction: Direction = turn(LEFT, reader.next() - 1);
    const distance = reader.next();
    const wet = clouds.map((cell) => water.stepWrapped(cell, direction, distance));
    rain(water, wet);
    clouds = evaporate(water, new Set(wet));
  }
  return `${water.sum()}\n`;
}

function rain(water: Grid, wet: number[]): void {
  for (const cell of wet) water.cells[cell]++;
  for (const cell of wet) water.cells[cell] += water.countNeighbours(cell, DIAGONALS, (amount) => amount > 0);
}

/** Returns the new clouds. */
function evaporate(water: Grid, wet: Set<number>): number[] {
  const clouds = water.cellsWhere((amount, cell) => amount >= 2 && !wet.has(cell));
  for (const cell of clouds) water.cells[cell] -= 2;
  return clouds;
}
