import { folder, read, under } from '@reef/test-support';
import { expect, test } from 'vitest';
import { engineIn } from './engine.ts';

const READ = "const n = Number(require('fs').readFileSync(0, 'utf8'));";
const RIGHT = `${READ} console.log(n * 2);`;
const GENERATOR = 'console.log(process.argv[2] % 9);';

test('a reference is not searched against itself', async () => {
  const root = folder({ 'brute.js': RIGHT, 'gen.js': GENERATOR });
  expect(await engineIn(root).findCounterexample({ problem: 'brute.js' })).toBeUndefined();
});

test.each([
  [{}, 'new-case', { timeLimitMs: 700, compare: 'float:0.01' }],
  [{ '1000/problem.json': { compare: 'exact' } }, 'cached-file', { compare: 'exact' }],
])("a collection's counterexample is a case only where it is judged alike: %j", async (files, as, settings) => {
  const collection = folder(
    under('1000', {
      'problem.json': { url: 'https://www.acmicpc.net/problem/1000', timeLimitMs: 700, compare: 'float:0.01' },
      'solvers/reference.js': RIGHT,
      'generators/any.js': GENERATOR,
    }),
  );
  const root = folder({ '1000.js': `${READ} console.log(n * n);`, ...files });
  const { kept } = await engineIn(root).findCounterexample({ problem: '1000.js', collections: [collection] });
  expect([kept.as, JSON.parse(read(root, '1000/problem.json'))]).toMatchObject([as, settings]);
});

test.each([
  ['a built program has the name of its folder', { 1000: 'binary' }, 'console.log(0)'],
  ['its own time limit would let it pass', { '1000/problem.json': { compare: 'tokens' } }, 'for (;;);'],
])('a counterexample is shown and not saved where %s', async (_, files, source) => {
  const settings = { timeLimitMs: 500, compare: 'tokens' };
  const theirs = { 'problem.json': settings, 'solvers/reference.js': 'console.log(1)', 'generators/any.js': GENERATOR };
  const engine = engineIn(folder({ '1000.js': source, ...files }));
  const options = { problem: '1000.js', collections: [folder(under('1000', theirs))], shrinkSeconds: 0.1 };
  expect((await engine.findCounterexample(options)).kept.as).toBe('cached-file');
});

test("a loose file's own settings give its comparison, and those that cannot count are named", async () => {
  const settings = { compare: 'float:0.01', references: ['b'] };
  const root = folder({ 'a.js': 'console.log(1.001)', 'a/problem.json': settings, 'a1.in': '', 'a1.out': '1' });
  const { ok, warnings } = await engineIn(root).test({ problems: ['a.js'] });
  expect([ok, warnings.map(({ message }) => message)]).toEqual([
    true,
    [expect.stringMatching(/ignores references for/)],
  ]);
});
