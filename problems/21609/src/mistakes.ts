// A plain solver that shares no code with the others, and can make any one of the mistakes that solvers report.

/** Each mistake, and the stored case that was chosen to catch it. */
export const MISTAKES = {
  'rainbow-stays-seen': 'rainbow-in-two-groups',
  'rainbow-is-anchor': 'anchor-is-never-rainbow',
  'greatest-block-is-anchor': 'anchor-is-least-block',
  'anchor-by-column-first': 'anchor-row-before-column',
  'least-anchor-wins': 'tie-greatest-anchor',
  'least-anchor-column-wins': 'tie-greatest-column',
  'tie-by-column-first': 'tie-row-before-column',
  'no-rainbow-tie': 'tie-most-rainbows',
  'fewest-rainbows-win': 'tie-most-rainbows',
  'one-block-is-group': 'smallest',
  'rainbows-alone-are-group': 'only-rainbows',
  'black-falls': 'black-stays-up',
  'rainbow-stays-up': 'rainbow-falls',
  'falls-through-black': 'black-holds-blocks',
  'falls-one-cell': 'long-fall',
  'no-first-gravity': 'gravity-before-turn',
  'no-second-gravity': 'gravity-after-turn',
  'turns-clockwise': 'turn-counter-clockwise',
  transposes: 'turn-is-not-transpose',
} as const;

export type Mistake = keyof typeof MISTAKES | 'none';
type Board = number[][];
type Place = [row: number, col: number];

const [EMPTY, BLACK, RAINBOW] = [-2, -1, 0];

export function solveWith(mistake: Mistake, input: string): string {
  const [n, , ...blocks] = input.trim().split(/\s+/).map(Number);
  let board = Array.from({ length: n }, (_, row) => blocks.slice(row * n, (row + 1) * n));
  for (let score = 0; ; ) {
    const ranked = groups(board, mistake).map((group) => ({ group, rank: rank(board, group, mistake) }));
    const best = ranked.sort((a, b) => a.rank - b.rank).pop()?.group;
    if (best === undefined) return `${score}\n`;
    score += best.length ** 2;
    for (const [row, col] of best) board[row][col] = EMPTY;
    if (mistake !== 'no-first-gravity') drop(board, mistake);
    board = turn(board, mistake);
    if (mistake !== 'no-second-gravity') drop(board, mistake);
  }
}

function groups(board: Board, mistake: Mistake): Place[][] {
  const seen = board.map((row) => row.map(() => false));
  const lowest = mistake === 'rainbows-alone-are-group' ? RAINBOW : 1;
  return board.flatMap((blocks, top) =>
    blocks.flatMap((colour, left) => {
      if (colour < lowest || seen[top][left]) return [];
      const group: Place[] = [];
      const visit = (row: number, col: number): void => {
        if (![colour, RAINBOW].includes(board[row]?.[col]) || seen[row][col]) return;
        seen[row][col] = true;
        group.push([row, col]);
        for (const side of [-1, 1]) {
          visit(row + side, col);
          visit(row, col + side);
        }
      };
      visit(top, left);
      for (const [row, col] of group) seen[row][col] = board[row][col] !== RAINBOW || mistake === 'rainbow-stays-seen';
      return group.length > 1 || mistake === 'one-block-is-group' ? [group] : [];
    }),
  );
}

function rank(board: Board, group: Place[], mistake: Mistake): number {
  const normal = group.filter(([row, col]) => board[row][col] !== RAINBOW);
  const position = ([row, col]: Place) => (mistake === 'anchor-by-column-first' ? col * 100 + row : row * 100 + col);
  const inOrder = (mistake === 'rainbow-is-anchor' || normal.length === 0 ? group : normal).toSorted(
    (a, b) => position(a) - position(b),
  );
  const [row, col] = inOrder[mistake === 'greatest-block-is-anchor' ? inOrder.length - 1 : 0];
  const anchorRanks: Partial<Record<Mistake, number>> = {
    'least-anchor-wins': -row * 100 - col,
    'least-anchor-column-wins': row * 100 - col,
    'tie-by-column-first': col * 100 + row,
  };
  const rainbowWeight = mistake === 'no-rainbow-tie' ? 0 : mistake === 'fewest-rainbows-win' ? -1e4 : 1e4;
  return (
    group.length * 1e8 + (group.length - normal.length) * rainbowWeight + (anchorRanks[mistake] ?? row * 100 + col)
  );
}

function drop(board: Board, mistake: Mistake): void {
  const stays = [EMPTY, mistake === 'black-falls' ? EMPTY : BLACK, mistake === 'rainbow-stays-up' ? RAINBOW : EMPTY];
  const passes = [EMPTY, mistake === 'falls-through-black' ? BLACK : EMPTY];
  for (let row = board.length - 2; row >= 0; row--) {
    board[row].forEach((block, col) => {
      if (stays.includes(block)) return;
      let landing = row;
      for (let below = row + 1; passes.includes(board[below]?.[col]); below++) {
        if (board[below][col] === EMPTY && (mistake !== 'falls-one-cell' || below === row + 1)) landing = below;
      }
      board[row][col] = EMPTY;
      board[landing][col] = block;
    });
  }
}

function turn(board: Board, mistake: Mistake): Board {
  const transposed = board.map((_, col) => board.map((row) => row[col]));
  if (mistake === 'transposes') return transposed;
  return mistake === 'turns-clockwise' ? transposed.map((row) => row.reverse()) : transposed.reverse();
}
