// Files in a plain folder: testing and stressing them.
import { testExitCode } from '@reef/results/exit-codes';
import { folder, generatorInC, inC, testWith } from '@reef/test-support';
import { expect, test } from 'vitest';
import { reefIn } from './engine.ts';

const ECHO = "console.error('thinking'); process.stdout.write(require('fs').readFileSync('/dev/stdin'));";
const casesOf = ({ results }) => results.map((cell) => `${cell.problem} ${cell.case} ${cell.verdict}`);

test("each file of a contest gets the cases named for it, cph's too, and no generator is judged", async () => {
  const task = { name: 'B', tests: [{ input: '3\n', output: '4\n' }], timeLimit: 1000, memoryLimit: 256 };
  const root = folder({
    'a.js': ECHO,
    'b.js': ECHO,
    'gen.js': 'null.x',
    'a1.in': '1\n',
    'a1.out': '1\n',
    'a-big.in': '2\n',
    'a-big.out': '2\n',
    'b1.in': '5\n',
    'b1.out': '5\n',
    '.cph/.b.js_0f.prob': task,
  });
  expect(casesOf(await (await reefIn(root)).test({ problems: ['.'] }))).toEqual([
    'a.js a-big AC',
    'a.js a1 AC',
    'b.js b1 AC',
    'b.js cph-sample-1 WA',
  ]);
});

testWith('cc')(
  'stress takes its parts from options or from their names, and shrinks by inferred validity',
  async () => {
    const generator = generatorInC(
      'int n = 2 + rand() % 9; printf("%d\\n", n); while (n--) printf("%d%c", 10 + rand() % 40, n ? 32 : 10)',
    );
    const root = folder({ 'a.c': inC('sum + (sum > 65)'), 'brute.c': inC('sum'), 'gen.c': generator, 'b.c': '' });
    const reef = await reefIn(root);
    const { counterexample, notes } = await reef.stress({
      problem: 'a.c',
      reference: 'brute.c',
      generators: ['gen.c'],
      seed: 1,
      save: false,
    });
    expect([counterexample.input, counterexample.expected, notes]).toEqual([
      expect.stringMatching(/^[23]\n[1-4]\d( [1-4]\d)+\n$/),
      '66\n',
      [expect.stringContaining('inferred'), expect.stringContaining('one reference alone')],
    ]);
    await reef.stress({ problem: 'a.c' });
    const saved = await reef.test({ problems: ['a.c'] });
    expect([testExitCode(saved), casesOf(saved)]).toEqual([1, [expect.stringMatching(/^a\.c a-stress-\S+ WA$/)]]);
  },
);
