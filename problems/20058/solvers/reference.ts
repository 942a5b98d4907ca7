// The rules, one function a step: O(Q * 4^N).
import { type Grid, GridSearch, IntReader, ORTHOGONALS, rotateSquare } from '@reef/grid-utils';
import { frame } from '@reef/harness/replay';

export function solve(input: string): string {
  const reader = new IntReader(input);
  const [power, spells] = reader.list(2);
  const ice = reader.grid(2 ** power, 2 ** power);
  frame('start', ice);
  for (let spell = 1; spell <= spells; spell++) {
    turnSquares(ice, 2 ** reader.next());
    frame(`spell ${spell}: rotate`, ice);
    melt(ice);
    frame(`spell ${spell}: melt`, ice);
  }
  return `${ice.sum()}\n${largestRegion(ice)}\n`;
}

function turnSquares(ice: Grid, side: number): void {
  for (let top = 0; top < ice.rows; top += side) {
    for (let left = 0; left < ice.cols; left += side) rotateSquare(ice, top, left, side, 1);
  }
}

function melt(ice: Grid): void {
  const isIce = (amount: number) => amount > 0;
  const exposed = ice.cellsWhere((amount, cell) => isIce(amount) && ice.countNeighbours(cell, ORTHOGONALS, isIce) < 3);
  for (const cell of exposed) ice.cells[cell]--;
}

function largestRegion(ice: Grid): number {
  const hasIce = (cell: number) => ice.cells[cell] > 0;
  let largest = 0;
  new GridSearch(ice).components(hasIce, hasIce, (size) => {
    largest = Math.max(largest, size);
  });
  return largest;
}
