import { expect, test } from 'vitest';
import { importLines } from '../src/import-text.ts';

test('an import says what it skipped', () => {
  const lines = importLines({
    id: 'cows',
    isNew: true,
    added: { solvers: 0, cases: 0, files: 0 },
    hasCases: false,
    skipped: ['a file name that is a pattern or a path'],
    warnings: [],
  });
  expect(lines.join('\n')).toContain('a pattern or a path');
});
