// Lets input.ts prefer games that end. It shares no code with a solver, whose mistakes must not shape its own inputs.

interface Game {
  n: number;
  k: number;
  board: number[][];
  facings: number[];
  orders: number[][][];
}

/** Whether one shark is left within 1000 seconds. O(1000 * sharks). */
export function ends({ n, k, board, facings, orders }: Game): boolean {
  const stride = n + 1;
  const steps = [0, -stride, stride, -1, 1];
  const owners = new Int32Array(stride * (n + 2));
  // The walls' scent is nobody's, and outlasts the game.
  const markedAt = owners.map(() => 2000);
  const sharks = facings.map((facing, at) => ({ id: at + 1, facing, cell: 0 }));
  for (const [at, id] of board.flat().entries()) {
    const cell = (Math.floor(at / n) + 1) * stride + (at % n);
    [owners[cell], markedAt[cell]] = [id, id === 0 ? -k : 0];
    if (id !== 0) sharks[id - 1].cell = cell;
  }
  for (let second = 1; second <= 1000 && sharks.length > 1; second++) {
    for (const shark of sharks) {
      const order = orders[shark.id - 1][shark.facing - 1];
      let facing = 0;
      for (let at = 0; at < 4 && facing === 0; at++)
        if (markedAt[shark.cell + steps[order[at]]] < second - k) facing = order[at];
      for (let at = 0; at < 4 && facing === 0; at++)
        if (owners[shark.cell + steps[order[at]]] === shark.id) facing = order[at];
      shark.facing = facing;
      shark.cell += steps[facing];
    }
    let kept = 0;
    for (const shark of sharks) {
      if (markedAt[shark.cell] === second) continue;
      markedAt[shark.cell] = second;
      owners[shark.cell] = shark.id;
      sharks[kept++] = shark;
    }
    if (kept < sharks.length) sharks.length = kept;
  }
  return sharks.length === 1;
}
