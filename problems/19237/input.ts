import { Grid, ORTHOGONALS } from '@reef/grid-utils';
import { count, grid, int, lines, list, type Parsed, permutation, type Random, record } from '@reef/harness';
import { ends } from './src/ends.ts';

const sea = record()
  .line('n', count(2, 20))
  .and('m', ({ n }) => count(2, n * n))
  .and('k', int(1, 1000))
  .line('board', ({ m }) => grid('n', 'n', int(0, m)))
  .line('facings', list('m', int(1, 4)))
  .line('orders', lines('m', lines(4, permutation(4))))
  .rule('each shark is on the grid exactly once', ({ m, board }) => {
    const sharks = board.flat().filter(Boolean);
    return sharks.length === m && new Set(sharks).size === m;
  })
  .rule('each shark has an empty neighbour', ({ board }) => allCanMove(Grid.from(board)));

type Sea = Parsed<typeof sea>;

export default sea
  .generator('random', ({ random, size }) => {
    const most = random.int(2, random.pick([3, 3, size + 2, size * size + 2]));
    return preferEnding(size, () => randomSea(random, size, most, random.pick([1, 2, 3, 5, 10, 30]), true));
  })
  .generator('crowded', ({ random, size }) => {
    const life = () => random.pick([1, 2, 3, size, 2 * size, random.int(1, 1000)]);
    if (random.chance(0.1)) return randomSea(random, size, size * size, life(), false);
    return preferEnding(size, () => randomSea(random, size, size * size, life(), true));
  })
  .shrinker(function* (value) {
    for (let shark = value.m; shark >= 1; shark--) yield withoutShark(value, shark);
  });

/** Nine in ten uniform games never end, and -1 hides most mistakes. So this draws a few, and takes one that does. */
function preferEnding(size: number, draw: () => Sea): Sea {
  let value = draw();
  for (let tries = size > 8 ? 1 : 4; tries > 0 && !ends(value); tries--) value = draw();
  return value;
}

function allCanMove(board: Grid): boolean {
  return board.cells.every(
    (shark, cell) => shark === 0 || board.countNeighbours(cell, ORTHOGONALS, (other) => other === 0) > 0,
  );
}

/** With as many sharks as fit, up to `most`. Only sharks on one colour of a chessboard can ever meet. */
function randomSea(random: Random, size: number, most: number, k: number, oneColour: boolean): Sea {
  const n = Math.max(2, size);
  const board = new Grid(n, n);
  // Each shark keeps one neighbour empty for good.
  const keptEmpty = new Set<number>();
  const cells: number[] = [];
  const colour = random.int(0, 1);
  for (const cell of random.distinct(n * n, 0, n * n - 1)) {
    if (oneColour && (board.rowOf(cell) + board.colOf(cell)) % 2 !== colour) continue;
    const exits = ORTHOGONALS.map((direction) => board.step(cell, direction)).filter((next) => board.cells[next] === 0);
    if (keptEmpty.has(cell) || exits.length === 0) continue;
    keptEmpty.add(exits.find((exit) => keptEmpty.has(exit)) ?? random.pick(exits));
    board.cells[cell] = cells.push(cell);
    if (cells.length >= Math.max(2, most)) break;
  }
  const order = () => random.shuffle([1, 2, 3, 4]);
  return {
    n,
    m: cells.length,
    k,
    board: board.toRows(),
    facings: cells.map(() => random.int(1, 4)),
    orders: cells.map(() => [order(), order(), order(), order()]),
  };
}

function withoutShark({ m, board, facings, orders, ...rest }: Sea, shark: number): Sea {
  return {
    ...rest,
    m: m - 1,
    board: board.map((row) => row.map((id) => (id === shark ? 0 : id > shark ? id - 1 : id))),
    facings: facings.toSpliced(shark - 1, 1),
    orders: orders.toSpliced(shark - 1, 1),
  };
}
