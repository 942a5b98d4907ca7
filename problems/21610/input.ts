import { count, grid, int, lines, record } from '@reef/harness';

export default record()
  .line('n', count(2, 50))
  .and('m', count(1, 100))
  .line('water', grid('n', 'n', int(0, 100)))
  .line('commands', lines('m', record().line('d', int(1, 8)).and('s', int(1, 50))));
