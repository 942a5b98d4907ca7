import { expect, test } from 'vitest';
import {
  Buckets,
  cheapestCosts,
  DOWN,
  forEachPath,
  Grid,
  IntReader,
  LEFT,
  numbered,
  ORTHOGONALS,
  OUTSIDE,
  spiralInwards,
  spiralOutwards,
  UNREACHED,
  UP,
} from './index.ts';

const SHAPES = [1, 2, 3, 4, 5].flatMap((rows) => [1, 2, 3, 4, 5].map((cols) => new Grid(rows, cols)));
const allCells = (grid) => [...grid.cells.keys()];

test('spirals go the way that statements draw them', () => {
  expect(spiralInwards(new Grid(3, 4))).toEqual([0, 1, 2, 3, 7, 11, 10, 9, 8, 4, 5, 6]);
  expect(spiralOutwards(new Grid(3, 3), 4, LEFT, { clockwise: false })).toEqual([4, 3, 6, 7, 8, 5, 2, 1, 0]);
  expect(spiralOutwards(new Grid(3, 3), 4, UP)).toEqual([4, 1, 2, 5, 8, 7, 6, 3, 0]);
});

test('spirals visit each cell once, on every tiny grid and from every cell', () => {
  for (const grid of SHAPES) {
    for (const order of [spiralInwards(grid), ...allCells(grid).map((start) => spiralOutwards(grid, start, DOWN))])
      expect(order.toSorted((a, b) => a - b)).toEqual(allCells(grid));
  }
});

test('paths are those of a plain loop, in its order', () => {
  for (const grid of SHAPES) {
    let plain = [[0]];
    for (let steps = 0; steps <= 3; steps++) {
      for (const revisits of [true, false]) {
        const found = [];
        forEachPath(grid, 0, steps, (cells) => found.push([...cells]), { revisits, canEnter: (cell) => cell !== 4 });
        expect(found).toEqual(
          plain.filter((path) => !path.includes(4) && (revisits || new Set(path).size === path.length)),
        );
      }
      plain = plain
        .flatMap((path) => ORTHOGONALS.map((direction) => [...path, grid.step(path.at(-1), direction)]))
        .filter((path) => path.at(-1) !== OUTSIDE);
    }
  }
});

test('cheapest costs are those of relaxing every step again and again', () => {
  for (const grid of SHAPES) {
    for (const wrapped of [false, true]) {
      const costOf = (cell, from) => (cell % 7 === 5 ? Number.POSITIVE_INFINITY : (cell * 13 + from * 5) % 9);
      const plain = allCells(grid).map((cell) => (cell === 0 ? 0 : Number.POSITIVE_INFINITY));
      for (const from of allCells(grid).flatMap(() => allCells(grid))) {
        for (const cell of ORTHOGONALS.map((direction) => grid[wrapped ? 'stepWrapped' : 'step'](from, direction)))
          if (cell !== OUTSIDE) plain[cell] = Math.min(plain[cell], plain[from] + costOf(cell, from));
      }
      expect([...cheapestCosts(grid, 0, costOf, { wrapped })]).toEqual(
        plain.map((cost) => (Number.isFinite(cost) ? cost : UNREACHED)),
      );
    }
  }
});

test('buckets keep their order, and a pile can be lifted', () => {
  const buckets = new Buckets(new Grid(2, 2));
  for (const [cell, item] of [
    [3, 'a'],
    [1, 'b'],
    [3, 'c'],
    [3, 'd'],
  ])
    buckets.add(cell, item);
  expect([buckets.occupied(), buckets.occupied(2), buckets.take(3, 1), buckets.at(3)]).toEqual([
    [1, 3],
    [3],
    ['c', 'd'],
    ['a'],
  ]);
});

test('a grid of characters is read between numbers, whatever the line ends', () => {
  const reader = new IntReader('2 3\r\n.#.\r\nS.#\r\n7');
  expect([reader.charGrid(reader.next(), reader.next(), '.#S').toRows(), reader.next()]).toEqual([
    [
      [0, 1, 0],
      [2, 0, 1],
    ],
    7,
  ]);
  expect(() => new IntReader('.x').charGrid(1, 2, '.#')).toThrow('Expected one of ".#" at character 1');
});

test('directions are numbered as given, and no other number is one', () => {
  expect([1, 2].map(numbered(1, [UP, DOWN]))).toEqual([UP, DOWN]);
  expect(() => numbered(1, [UP, DOWN])(0)).toThrow('numbered 1..2');
});
