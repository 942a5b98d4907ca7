import { expect, test } from 'vitest';
import { ALL_DIRECTIONS, COL_STEP, formatGrid, Grid, OUTSIDE, ROW_STEP, rotated, rotateSquare } from './index.ts';

const shapes = [1, 2, 3, 4].flatMap((rows) => [1, 2, 3, 4].map((cols) => [rows, cols]));
const numbered = (rows, cols) =>
  Array.from({ length: rows }, (_, row) => Array.from({ length: cols }, (_, col) => row * cols + col));
const clockwise = (rows, turns) =>
  turns === 0
    ? rows
    : clockwise(
        rows[0].map((_, col) => rows.map((row) => row[col]).reverse()),
        turns - 1,
      );

test.each(shapes)('steps and neighbours on %i by %i agree with nested rows', (rows, cols) => {
  const plain = numbered(rows, cols);
  const grid = Grid.from(plain);
  for (const cell of plain.flat()) {
    const [row, col] = [grid.rowOf(cell), grid.colOf(cell)];
    expect([plain[row][col], grid.get(row, col), grid.cellAt(row, col)]).toEqual([cell, cell, cell]);
    const at = (direction, distance) => [row + ROW_STEP[direction] * distance, col + COL_STEP[direction] * distance];
    for (const direction of ALL_DIRECTIONS) {
      for (const distance of [1, 2, 9]) {
        const [r, c] = at(direction, distance);
        expect(grid.step(cell, direction, distance)).toBe(plain[r]?.[c] ?? OUTSIDE);
        expect(grid.stepWrapped(cell, direction, distance)).toBe(plain[(r + 9 * rows) % rows][(c + 9 * cols) % cols]);
      }
    }
    const odd = ALL_DIRECTIONS.map((direction) => at(direction, 1)).filter(([r, c]) => plain[r]?.[c] % 2 === 1);
    expect(grid.countNeighbours(cell, ALL_DIRECTIONS, (value) => value % 2 === 1)).toBe(odd.length);
  }
});

test.each(shapes)('%i by %i turns as nested rows do, whole or a square at a time', (rows, cols) => {
  const plain = numbered(rows, cols);
  for (let turns = -2; turns <= 5; turns++) {
    expect(rotated(Grid.from(plain), turns).toRows()).toEqual(clockwise(plain, (turns + 4) % 4));
    for (const cell of plain.flat()) {
      const [top, left] = [Math.floor(cell / cols), cell % cols];
      for (let side = 1; top + side <= rows && left + side <= cols; side++) {
        const square = clockwise(
          plain.slice(top, top + side).map((row) => row.slice(left, left + side)),
          (turns + 4) % 4,
        );
        const grid = Grid.from(plain);
        rotateSquare(grid, top, left, side, turns);
        expect(grid.toRows()).toEqual(
          plain.map((values, row) => values.map((value, col) => square[row - top]?.[col - left] ?? value)),
        );
      }
    }
  }
});

test('a clone is independent, and sums go past 32 bits', () => {
  const grid = new Grid(2, 2, 2 ** 31 - 1);
  grid.clone().set(0, 0, 0);
  expect(grid.sum()).toBe(4 * (2 ** 31 - 1));
});

test('cellsWhere lists cells in reading order', () => {
  expect(
    Grid.from([
      [5, 0],
      [7, 9],
    ]).cellsWhere((value, cell) => value > 0 && cell !== 2),
  ).toEqual([0, 3]);
});

test('bad shapes are refused', () => {
  expect(() => new Grid(-1, 2)).toThrow('-1 by 2');
  expect(() => Grid.from([[1, 2], [3]])).toThrow('Row 1 has 1 cells, not 2');
  expect(() => rotateSquare(new Grid(3, 3), 2, 0, 2, 1)).toThrow('leaves the 3 by 3 grid');
});

test('formatGrid lines columns up', () => {
  const grid = Grid.from([
    [1, -20],
    [0, 4],
  ]);
  expect(formatGrid(grid)).toBe('  1 -20\n  0   4');
  expect(formatGrid(grid, (value) => (value ? '#' : '.'))).toBe('# #\n. #');
});
