// What Reef saves as a case, and whose case it is.
import { existsSync, readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { folder, write } from '@reef/test-support';
import { expect, test } from 'vitest';
import { engineIn, reefIn } from './engine.ts';
import { generateIn } from './operations.ts';

const reading = (body) => `const v = require('fs').readFileSync(0, 'utf8').trim().split(/\\s+/).map(Number); ${body}`;
const DOUBLE = reading('console.log(2 * v[0])');
const GEN = 'console.log(process.argv[2] % 1000)';
const casesOf = async (root, file, options) =>
  (await (await reefIn(root)).test({ problems: [file], ...options })).results.map((cell) => cell.case);
const readCase = async () => ({ input: Buffer.from('4\n'), inputName: 'the input' });

test.each(['a.js', 'my try.js', '풀이.js'])('no command saves a case of %s that its neighbour takes', async (file) => {
  const root = folder({
    [file]: 'console.log(-1)',
    'brute.js': DOUBLE,
    'gen.js': GEN,
    'b.js': '',
    'b1.in': '',
    'b1.out': '',
  });
  await (await reefIn(root)).stress({ problem: file, seed: 1, shrinkSeconds: 0.01 });
  await generateIn(root, { problem: file, save: true });
  await generateIn(root, { problem: file, name: 'big' });
  await engineIn(root).addCase({ problem: file, validate: true, readCase });
  await engineIn(root).addCase({ problem: file, name: 'edge', validate: true, readCase });
  expect(await casesOf(root, file)).toHaveLength(5);
  expect(await casesOf(root, file, { cases: ['edge'] })).toEqual([expect.stringMatching(/.-edge$/)]);
  expect(await casesOf(root, 'b.js')).toEqual(['b1']);
});

test("a case whose name would be a neighbour's goes into a folder", async () => {
  const root = folder({ 'a.js': DOUBLE, 'a-1.js': DOUBLE, 'brute.js': DOUBLE });
  const { file } = await engineIn(root).addCase({ problem: 'a.js', validate: true, readCase });
  expect([file, await casesOf(root, 'a.js')]).toEqual(['cases/a/1.in', ['a/1']]);
});

test.each([
  ['a2.js', ['a1', 'a2'], 'a2'],
  ['2.js', ['1', '2'], '2'],
  ['b.js', ['a1', 'b1'], undefined],
])('with %s beside a.js and the cases %j, a warning names %s', async (other, names, taken) => {
  const cases = names.flatMap((name) => [`${name}.in`, `${name}.out`].map((path) => [path, '0\n']));
  const root = folder({ 'a.js': DOUBLE, [other]: DOUBLE, ...Object.fromEntries(cases) });
  const { warnings } = await (await reefIn(root)).test({ problems: ['a.js'] });
  expect(warnings.filter(({ problem }) => problem).map(({ message }) => message)).toEqual(
    taken ? [expect.stringContaining(`named for ${other}: ${taken}.`)] : [],
  );
});

test('the slowest input is kept outside the cases if nothing can answer it', async () => {
  const root = folder({ 'a.js': DOUBLE, 'gen.js': GEN });
  const warnings = [];
  const onEvent = ({ message }) => message && warnings.push(message);
  const { slowest } = await (await reefIn(root)).stress({ problem: 'a.js', slowest: true, runs: 3, onEvent });
  expect([existsSync(slowest.file), existsSync(join(root, 'cases'))]).toEqual([true, false]);
  expect(warnings).toContainEqual(expect.stringContaining('it has no answer'));
});

test('a case of inferred validity is marked, and later failures on it say so', async () => {
  const root = folder({
    'gen.js':
      'const n = 5 + (process.argv[2] % 9); console.log(n); console.log(...Array.from({ length: n }, (_, at) => (at * process.argv[2]) % 50));',
    'brute.js': reading('console.log(v[0])'),
    'a.js': reading('console.log(v[1] + v[2] + v[3] > 0 ? -1 : v[0])'),
  });
  const reef = await reefIn(root);
  const { kept } = await reef.stress({ problem: 'a.js', seed: 1, runs: 30 });
  expect(relative(root, kept.file)).toMatch(/a-stress-\w+-inferred\.in$/);
  write(root, { 'a.js': 'console.log(-1)' });
  expect((await reef.test({ problems: ['a.js'] })).results[0].detail.message).toContain('only inferred');
  const again = await reef.stress({ problem: 'a.js', seed: 1, shrinkSeconds: 0.01 });
  expect(again.notes).toContainEqual(expect.stringContaining('only inferred'));
  expect(readdirSync(join(root, 'cases')).filter((name) => !name.includes('-inferred'))).toEqual([]);
});
