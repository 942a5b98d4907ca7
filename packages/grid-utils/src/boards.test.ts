import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  ALL_DIRECTIONS,
  applyGravity,
  BitBoard,
  COL_STEP,
  countBits,
  Grid,
  GridSearch,
  highestBit,
  lowestBit,
  ORTHOGONALS,
  ROW_STEP,
  UNREACHED,
} from './index.ts';

const FIXED = -1;

/** Every board of these values with up to `most` cells and sides up to 4. */
function* tinyBoards(values, most) {
  for (let rows = 1; rows <= 4; rows++) {
    for (let cols = 1; cols <= 4 && rows * cols <= most; cols++) {
      for (let code = 0; code < values.length ** (rows * cols); code++) {
        const valueAt = (cell) => values[Math.floor(code / values.length ** cell) % values.length];
        yield Array.from({ length: rows }, (_, row) =>
          Array.from({ length: cols }, (_, col) => valueAt(row * cols + col)),
        );
      }
    }
  }
}

function checkBoards(values, most, check) {
  for (const board of tinyBoards(values, most)) check(board);
  const side = fc.oneof(fc.integer({ min: 1, max: 12 }), fc.constant(30));
  const exactly = (item, length) => fc.array(item, { minLength: length, maxLength: length });
  const palette = fc.array(fc.integer({ min: FIXED, max: 7 }), { minLength: 1, maxLength: 5 });
  const boards = fc
    .tuple(side, side, palette)
    .chain(([rows, cols, own]) => exactly(exactly(fc.constantFrom(...values, ...own, ...own), cols), rows));
  fc.assert(fc.property(boards, check), { seed: 1, numRuns: 40 });
}

/** Far quicker than `toEqual`, over tens of thousands of boards. */
function expectSame(actual, expected) {
  if (String(actual) !== String(expected)) expect(actual).toEqual(expected);
}

function plainDistances(board, starts, isOpen, directions = ORTHOGONALS, wrapped = false) {
  const [rows, cols] = [board.length, board[0].length];
  const distances = board.flat().map((_, cell) => (starts.includes(cell) ? 0 : UNREACHED));
  for (let distance = 0; distances.includes(distance); distance++) {
    distances.forEach((known, cell) => {
      for (const direction of known === distance ? directions : []) {
        let [row, col] = [Math.floor(cell / cols) + ROW_STEP[direction], (cell % cols) + COL_STEP[direction]];
        if (wrapped) [row, col] = [(row + rows) % rows, (col + cols) % cols];
        if (board[row]?.[col] !== undefined && isOpen(board[row][col]) && distances[row * cols + col] === UNREACHED)
          distances[row * cols + col] = distance + 1;
      }
    });
  }
  return distances;
}

function plainFall(original, direction) {
  const board = original.map((row) => [...row]);
  for (let moved = true; moved; ) {
    moved = false;
    board.forEach((values, row) => {
      values.forEach((value, col) => {
        if (value <= 0 || board[row + ROW_STEP[direction]]?.[col + COL_STEP[direction]] !== 0) return;
        board[row + ROW_STEP[direction]][col + COL_STEP[direction]] = value;
        values[col] = 0;
        moved = true;
      });
    });
  }
  return board;
}

function toBits(board) {
  const bits = new BitBoard(board.length, board[0].length);
  board.forEach((values, row) => {
    for (const [col, value] of values.entries()) value === FIXED ? bits.fix(row, col) : bits.put(row, col, value);
  });
  return bits;
}

describe('GridSearch', () => {
  test.each([
    [ORTHOGONALS, false],
    [ALL_DIRECTIONS, false],
    [ORTHOGONALS, true],
  ])('distances agree with plain loops (%j, wrapped: %s)', (directions, wrapped) => {
    checkBoards([0, 1], 9, (board) => {
      const grid = Grid.from(board);
      const search = new GridSearch(grid, { directions, wrapped });
      const isOpen = (cell) => grid.cells[cell] > 0;
      const [middle, last] = [grid.cells.length >> 1, grid.cells.length - 1];
      for (const starts of [[0], [middle], [last, 0, last]]) {
        const size = starts.length === 1 ? search.flood(starts[0], isOpen) : search.floodFromAll(starts, isOpen);
        const expected = plainDistances(board, starts, (value) => value > 0, directions, wrapped);
        expectSame(
          expected.map((_, cell) => search.distanceTo(cell)),
          expected,
        );
        const inOrder = search.reached().map((cell) => expected[cell]);
        expectSame(size, inOrder.length);
        expectSame(
          inOrder,
          expected.filter((distance) => distance !== UNREACHED).sort((a, b) => a - b),
        );
      }
    });
  });

  test('components are the regions of one value', () => {
    checkBoards([0, 1, 2], 6, (board) => {
      const grid = Grid.from(board);
      const search = new GridSearch(grid);
      const sizes = [];
      const count = search.components(
        (cell) => grid.cells[cell] > 0,
        (cell, from) => grid.cells[cell] === grid.cells[from],
        (size) => sizes.push(size),
      );
      const seen = new Set();
      const expected = board.flat().flatMap((value, start) => {
        if (value <= 0 || seen.has(start)) return [];
        return plainDistances(board, [start], (other) => other === value).filter(
          (distance, cell) => distance >= 0 && seen.add(cell),
        ).length;
      });
      expectSame([count, ...sizes], [expected.length, ...expected]);
    });
  });

  test('a cell that two components could enter goes to the first', () => {
    const sizes = [];
    new GridSearch(new Grid(1, 3)).components(
      (cell) => cell !== 1,
      (cell) => cell === 1,
      (size) => sizes.push(size),
    );
    expect(sizes).toEqual([2, 1]);
  });
});

test.each(ORTHOGONALS)(
  'gravity towards %i agrees with falling a cell at a time, on a Grid and on a BitBoard',
  (direction) => {
    checkBoards([0, FIXED, 3, 6], 6, (board) => {
      const expected = plainFall(board, direction);
      const grid = Grid.from(board);
      applyGravity(grid, { empty: 0, isFixed: (value) => value === FIXED, direction });
      expectSame(grid.toRows(), expected);
      const bits = toBits(board);
      bits.fall(direction);
      expectSame(
        board.map((values, row) =>
          values.map((_, col) => ((bits.fixedMask(row) >> col) & 1 ? FIXED : bits.get(row, col))),
        ),
        expected,
      );
    });
  },
);

describe('BitBoard', () => {
  test.each(ORTHOGONALS)('a fall to %i that is told which rows were emptied equals a whole one', (direction) => {
    checkBoards([0, 1, FIXED], 6, (board) => {
      const [top, bottom] = [board.length >> 2, board.length >> 1];
      const after = (...rows) => {
        const bits = toBits(board);
        bits.fall(direction);
        for (let row = top; row <= bottom; row++) bits.clear(row, row % 2 ? 0x15555555 : 0x2db6db6d);
        bits.fall(direction, ...rows);
        return board.map((values, row) => values.map((_, col) => bits.get(row, col)));
      };
      expectSame(after(top, bottom), after());
    });
  });
  test('floods agree with plain loops', () => {
    checkBoards([0, 1, 6], 8, (board) => {
      const bits = toBits(board);
      const cols = board[0].length;
      board.flat().forEach((value, start) => {
        if (value <= 0 || (board.length * cols > 20 && start % 61 !== 0)) return;
        const expected = plainDistances(board, [start], (other) => other === value || other === 6).map((distance) =>
          Number(distance >= 0),
        );
        const size = bits.flood(Math.floor(start / cols), start % cols, 6);
        expectSame(
          expected.map((_, cell) => (bits.regionMask(Math.floor(cell / cols)) >> (cell % cols)) & 1),
          expected,
        );
        const rowsSpanned = [expected.indexOf(1), expected.lastIndexOf(1)].map((cell) => Math.floor(cell / cols));
        expectSame([size, bits.regionTop, bits.regionBottom], [expected.filter(Boolean).length, ...rowsSpanned]);
      });
    });
  });

  test('masks show values, and clear empties them', () => {
    const bits = toBits([[1, 5, FIXED, 5]]);
    expect([bits.valueMask(0, 5), bits.planeMask(0, 0), bits.valueMask(-1, 5), bits.valueMask(1, 5)]).toEqual([
      0b1010, 0b1011, 0, 0,
    ]);
    bits.clear(0, 0b0110);
    expect([bits.valueMask(0, 5), bits.fixedMask(0)]).toEqual([0b1000, 0b0100]);
    expect(() => new BitBoard(31, 1)).toThrow('1..30');
  });

  test('bit counts agree with the binary digits', () => {
    const agrees = (bits) => {
      const digits = [...(bits >>> 0).toString(2)].reverse();
      expect([countBits(bits), lowestBit(bits), highestBit(bits)]).toEqual([
        digits.filter(Number).length,
        digits.indexOf('1'),
        digits.length - 1,
      ]);
    };
    fc.assert(fc.property(fc.integer().filter(Boolean), agrees), { seed: 1 });
  });
});
