import { GridSearch } from '@reef/grid-utils';
import { hotLoop, variant } from '@reef/harness';
import { Game } from './solvers/fast.ts';
import { bestGroup, fall, readBoard, remove, rotate } from './solvers/reference.ts';

function boardWithSearch(input: string) {
  const board = readBoard(input);
  return { board, search: new GridSearch(board) };
}

export default [
  hotLoop('block-group BFS', {
    reference: variant({
      prepare: boardWithSearch,
      run: ({ board, search }) => bestGroup(board, search)?.cells.length ?? 0,
    }),
    fast: variant({ prepare: (input) => new Game(input), run: (game) => game.findBestGroup() }),
  }),
  // Both start with the first group removed, so that there is something to fall.
  hotLoop('gravity and rotation', {
    reference: variant({
      prepare(input) {
        const { board, search } = boardWithSearch(input);
        const group = bestGroup(board, search);
        if (group) remove(board, group);
        return board;
      },
      run(board) {
        fall(board);
        const turned = rotate(board);
        fall(turned);
        return turned.cells[0];
      },
    }),
    fast: variant({
      prepare(input) {
        const game = new Game(input);
        if (game.findBestGroup() > 0) game.removeBestGroup();
        return game;
      },
      run(game) {
        game.settle();
        return game.board.get(0, 0);
      },
    }),
  }),
];
