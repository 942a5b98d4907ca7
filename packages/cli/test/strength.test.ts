// The wiring of reef strength. What it finds is tested through the library.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { described, folder } from '@reef/test-support';
import { expect, test } from 'vitest';
import { reef, reefJson } from './command.ts';

const problem = () =>
  folder({
    'input.ts': described(".line('n', r.int(1, 9))"),
    'solvers/reference.js': 'exports.solve = (text) => String(Number(text) ** 2);',
    'solvers/other.js': 'exports.solve = (text) => String(text * text);',
    'cases/1.in': '2\n',
    'cases/1.out': '4\n',
  });

test('--solver is mutated, and --save adds cases', async () => {
  const root = problem();
  const { stdout } = await reef(root, ['strength', '--solver', 'other', '--save']);
  expect(stdout).toMatch(/\d+ mutants? of \S+ other: \d+ caught/);
  expect(readdirSync(join(root, 'cases')).length).toBeGreaterThan(2);
});

test('too few --seconds exit 3', async () => {
  expect(await reefJson(problem(), ['strength', '.', '--seconds', '0.001'])).toMatchObject({
    exitCode: 3,
    mutants: [],
  });
});
