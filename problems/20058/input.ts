import { count, grid, int, list, record, sized } from '@reef/harness';

const side = sized('n', (n) => 2 ** n);

export default record()
  .line('n', count(2, 6))
  .and('q', count(1, 1000))
  .line('ice', grid(side, side, int(0, 100)))
  .line('levels', ({ n }) => list('q', int(0, n)));
