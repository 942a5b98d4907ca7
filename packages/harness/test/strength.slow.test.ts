import { strengthExitCode } from '@reef/results/exit-codes';
import { described, folder, inC, read, testWith } from '@reef/test-support';
import { expect } from 'vitest';
import { reefIn } from './engine.ts';

const CLAMP =
  'from limit import LIMIT\nn = int(input())\nif n > LIMIT:\n    n = LIMIT\nwhile n < 0:\n    n += 1\nprint(n)\n';

testWith('python3', 'cc')('missed mutants are shown with an input, and saving makes a second run pass', async () => {
  const root = folder({
    'input.ts': described(".line('n', r.int(-9, 99))"),
    'src/limit.py': 'LIMIT = 50',
    'solvers/reference.py': CLAMP,
    'solvers/wrong-at-7.c': inC('n == 7 ? 8 : n < 0 ? 0 : n > 50 ? 50 : n'),
    'cases/1.in': '5\n',
    'cases/1.out': '5\n',
  });
  const strength = async (options) => {
    const document = await (await reefIn(root)).strength(options);
    return { ...document, exitCode: strengthExitCode(document) };
  };
  const first = await strength({ save: true });
  const statusOf = (change) => first.mutants.find((mutant) => mutant.change === change);
  expect(first).toMatchObject({ exitCode: 1, unrejected: ['wrong-at-7'], unreachedBounds: ['n min', 'n max'] });
  expect(['print(n) dropped', 'n = LIMIT dropped', '> → >=', '+= → -='].map(statusOf)).toMatchObject([
    { status: 'caught' },
    { status: 'missed', file: 'solvers/reference.py', line: 4, input: '51\n' },
    { status: 'undecided' },
    { status: 'missed' },
  ]);
  expect([
    first.saved.length < 9,
    read(root, 'cases/catches-wrong-at-7.in'),
    read(root, 'solvers/reference.py'),
  ]).toEqual([true, '7\n', CLAMP]);
  expect(await strength()).toMatchObject({ exitCode: 0, unrejected: [], unreachedBounds: [] });
  expect(await strength({ seconds: 0.001 })).toMatchObject({ exitCode: 3, mutants: [] });
});

testWith('python3')('a mutant that hangs is missed, even where the original is slower than on the cases', async () => {
  const root = folder({
    'input.ts': described(".line('n', r.int(-9, 9))"),
    'src/slow.py': 'import time\ndef up(n):\n    while time.process_time() < 0.1: pass\n    return 9\n',
    'solvers/reference.py': 'from slow import up\nn = m = int(input())\nwhile m < 0: m += up(m)\nprint(n)\n',
    'cases/1.in': '5\n',
    'cases/1.out': '5\n',
  });
  const { mutants } = await (await reefIn(root)).strength();
  expect(mutants.find(({ change }) => change === '+= → -=')).toMatchObject({ status: 'missed' });
});
