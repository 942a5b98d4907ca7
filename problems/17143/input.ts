import { count, int, lines, record } from '@reef/harness';

const allDifferent = (values: number[]) => new Set(values).size === values.length;

export default record()
  .line('rows', count(2, 100))
  .and('cols', count(2, 100))
  .and('m', ({ rows, cols }) => count(0, rows * cols))
  .line('sharks', ({ rows, cols }) =>
    lines(
      'm',
      record()
        .line('r', int(1, rows))
        .and('c', int(1, cols))
        .and('s', int(0, 1000))
        .and('d', int(1, 4))
        .and('z', int(1, 10_000)),
    ),
  )
  .rule('sizes are distinct', ({ sharks }) => allDifferent(sharks.map(({ z }) => z)))
  .rule('starting cells are distinct', ({ cols, sharks }) => allDifferent(sharks.map(({ r, c }) => r * cols + c)))
  .generator('random', ({ random, draft }) => {
    const { rows, cols, m, sharks } = draft();
    const cells = random.distinct(m, 0, rows * cols - 1);
    const sizes = random.distinct(m, 1, 10_000);
    const placed = sharks.map((shark, at) => ({
      ...shark,
      r: 1 + Math.floor(cells[at] / cols),
      c: 1 + (cells[at] % cols),
      z: sizes[at],
    }));
    return { rows, cols, m, sharks: placed };
  });
