import { count, grid, oneOf, record } from '@reef/harness';

const SHARK = 9;

export default record()
  .line('n', count(2, 20))
  .line('sea', grid('n', 'n', oneOf(0, 1, 2, 3, 4, 5, 6, SHARK)))
  .rule('there is exactly one shark', ({ sea }) => sea.flat().filter((cell) => cell === SHARK).length === 1)
  .generator('random', ({ random, draft }) => {
    const { n, sea } = draft();
    // Small fish in place of the draft's sharks, and some more of them, so that the shark gets to grow.
    for (const row of sea) for (const col of row.keys()) if (row[col] === SHARK || random.chance(0.3)) row[col] = 1;
    random.pick(sea)[random.int(0, n - 1)] = SHARK;
    return { n, sea };
  });
