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
  const owners = new Array<number>(stride * (n + 2)).fill(0);
  const markedAt = owners.map(() => Number.POSITIVE_INFINITY);
  let sharks = facings.map((facing, at) => ({ id: at + 1, facing, cell: 0 }));
  for (const [at, id] of board.flat().entries()) {
    const cell = (Math.floor(at / n) + 1) * stride + (at % n);
    [owners[cell], markedAt[cell]] = [id, id === 0 ? -k : 0];
    if (id !== 0) sharks[id - 1].cell = cell;
  }
  for (let second = 1; second <= 1000 && sharks.length > 1; second++) {
    for (const shark of sharks) {
      const order = orders[shark.id - 1][shark.facing - 1];
      const unscented = order.find((facing) => markedAt[shark.cell + steps[facing]] < second - k);
      shark.facing = unscented ?? order.find((facing) => owners[shark.cell + steps[facing]] === shark.id) ?? 0;
      shark.cell += steps[shark.facing];
    }
    sharks = sharks.filter(({ id, cell }) => {
      if (markedAt[cell] === second) return false;
      markedAt[cell] = second;
      owners[cell] = id;
      return true;
    });
  }
  return sharks.length === 1;
}
