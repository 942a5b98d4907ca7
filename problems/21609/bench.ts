import { BitBoard, DOWN, Grid, GridSearch, type Orthogonal, rotated, turn, turnRight } from '@reef/grid-utils';
import { hotLoop, oncePerInput, variant } from '@reef/harness';
import { Game } from './solvers/fast.ts';
import { BLACK, bestGroup, EMPTY, fall, readBoard, remove, rotate } from './solvers/reference.ts';

/** The colour that a BitBoard holds a rainbow as. */
const RAINBOW = 6;

/** Each round's board as the player sees it, before and after its group is removed. The last has no group. */
const roundsOf = oncePerInput((input) => {
  const rounds: { before: Grid; after: Grid }[] = [];
  for (let board = readBoard(input); ; ) {
    const [before, group] = [board.clone(), bestGroup(board, new GridSearch(board))];
    if (group) remove(board, group);
    rounds.push({ before, after: board.clone() });
    if (group === undefined) return rounds;
    board = settled(board);
  }
});

function settled(board: Grid): Grid {
  fall(board);
  const turned = rotate(board);
  fall(turned);
  return turned;
}

function gameAt(input: string, round: number): Game {
  const game = new Game(input);
  for (let played = 0; played < round && game.findBestGroup() > 0; played++) {
    game.removeBestGroup();
    game.settle();
  }
  return game;
}

const boardsOf = oncePerInput((input) => ({ rounds: roundsOf(input), search: new GridSearch(readBoard(input)) }));
const gamesOf = oncePerInput((input) => roundsOf(input).map((_, round) => gameAt(input, round)));
const fallingGridsOf = oncePerInput((input) =>
  roundsOf(input).map(({ after }) => ({ saved: after, board: after.clone() })),
);
/** This board never turns, and gravity's direction does. */
const fallingBitsOf = oncePerInput((input) =>
  roundsOf(input).map(({ after }, turns) => ({
    saved: toBits(rotated(after, turns)),
    board: new BitBoard(after.rows, after.cols),
    down: turn(DOWN, 2 * turns) as Orthogonal,
  })),
);

function toBits(grid: Grid): BitBoard {
  const board = new BitBoard(grid.rows, grid.cols);
  for (const [cell, block] of grid.cells.entries()) {
    if (block === BLACK) board.fix(grid.rowOf(cell), grid.colOf(cell));
    else if (block !== EMPTY) board.put(grid.rowOf(cell), grid.colOf(cell), block || RAINBOW);
  }
  return board;
}

function toGrid(board: BitBoard): Grid {
  const grid = new Grid(board.rows, board.cols);
  for (const cell of grid.cells.keys()) {
    const [row, col] = [grid.rowOf(cell), grid.colOf(cell)];
    grid.cells[cell] = (board.fixedMask(row) >> col) & 1 ? BLACK : (board.get(row, col) || EMPTY) % RAINBOW;
  }
  return grid;
}

export default [
  hotLoop(
    'block-group BFS, every round',
    {
      reference: variant({
        prepare: boardsOf,
        run: ({ rounds, search }) =>
          rounds.reduce((sum, { before }, at) => sum + (at + 1) * (bestGroup(before, search)?.cells.length ?? 0), 0),
      }),
      fast: variant({
        prepare: gamesOf,
        run: (games) => games.reduce((sum, game, at) => sum + (at + 1) * game.findBestGroup(), 0),
      }),
    },
    { agreeOn: 'the size of the group in each round' },
  ),
  // Both first copy the round's board, which is part of their times.
  hotLoop(
    'gravity and rotation, every round',
    {
      reference: variant({
        prepare: fallingGridsOf,
        run(rounds) {
          for (const round of rounds) {
            round.board.cells.set(round.saved.cells);
            round.board = settled(round.board);
          }
          return rounds[0].board.cells[0];
        },
        outcome: (rounds) => rounds.map(({ board }) => board.toRows()),
      }),
      fast: variant({
        prepare: fallingBitsOf,
        run(rounds) {
          for (const { saved, board, down } of rounds) {
            board.copyFrom(saved);
            board.fall(down);
            board.fall(turnRight(down));
          }
          return rounds[0].board.get(0, 0);
        },
        outcome: (rounds) => rounds.map(({ board }, turns) => rotated(toGrid(board), -turns - 1).toRows()),
      }),
    },
    { agreeOn: 'the board after each round' },
  ),
];
