import { count, type GeneratorContext, grid, int, record } from '@reef/harness';

export default record()
  .line('n', count(1, 20))
  .and('m', int(1, 5))
  .line('board', ({ m }) => grid('n', 'n', int(-1, m)))
  // Many small groups of equal size, some with rainbows, so that the tie-breaks decide.
  .generator('ties', (context) => mixed(context, context.random.int(2, 4), 0.15, 0.2))
  .generator('few-blacks', (context) => mixed(context, context.random.int(3, 5), 0.04, 0.06));

function mixed({ random, size: n }: GeneratorContext<unknown>, m: number, black: number, rainbow: number) {
  const block = () => (random.chance(black) ? -1 : random.chance(rainbow) ? 0 : random.int(1, m));
  return { n, m, board: Array.from({ length: n }, () => Array.from({ length: n }, block)) };
}
