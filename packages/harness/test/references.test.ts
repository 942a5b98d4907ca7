// Which reference is used, and how far its answers are trusted.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { folder, read, testWith, under, write } from '@reef/test-support';
import { expect, test } from 'vitest';
import { engineIn, reefIn } from './engine.ts';
import { generateIn } from './operations.ts';

const SQUARE = "console.log(require('fs').readFileSync(0, 'utf8') ** 2)";
const GEN = 'console.log(50000 + (process.argv[2] % 999))';
const SEARCH = { problem: 'a.js', seed: 1, runs: 20, shrinkSeconds: 0.01, save: false };
const inC = (body) => `#include <stdio.h>\nint t[9];\nint main(void) { int n; scanf("%d", &n); ${body} }`;

test.each([
  ['a generated input', {}, 'reference'],
  ['a stored input with no answer', { '1.in': '3\n' }, 'reference'],
  ['a stored answer', { '1.in': '3\n', '1.out': '9\n' }, undefined],
  ['a second reference', { 'b.js': SQUARE, 'problem.json': { references: ['reference', 'b'] } }, undefined],
])('with %s, the sole reference is %s', async (_, files, name) => {
  const root = folder({ 'a.js': 'console.log(0)', 'reference.js': SQUARE, 'gen.js': GEN, ...files });
  const { counterexample, notes } = await (await reefIn(root)).stress({ ...SEARCH, shrinkSeconds: 1e-9 });
  expect([counterexample.soleReference, notes.some((note) => note.includes('one reference alone'))]).toEqual([
    name,
    name !== undefined,
  ]);
});

test('a test whose answer the reference computed says so', async () => {
  const root = folder({ 'a.js': 'console.log(0)', 'brute.js': SQUARE, 'input.dat': '3\n' });
  const { results } = await (await reefIn(root)).test({ problems: ['a.js'], inputs: ['input.dat'] });
  expect(results[0].detail.message).toContain('one reference alone, the solver "brute".');
});

for (const [mistake, body, finding] of [
  ['overflows', 'printf("%d\\n", n * n);', 'signed integer overflow'],
  ['reads out of bounds', 'printf("%d\\n", t[9 + n / 99999]);', 'out of bounds'],
]) {
  testWith('gcc')(`a sole reference that ${mistake} condemns nobody`, async () => {
    const reef = await reefIn(folder({ 'a.js': SQUARE, 'brute.c': inC(body), 'gen.js': GEN, 'input.dat': '50000\n' }));
    const message = expect.stringMatching(new RegExp(`brute.c is broken.*\nbrute.c:3: .*${finding}`));
    await expect(reef.stress(SEARCH)).rejects.toMatchObject({ code: 'BROKEN_PROBLEM', message });
    const { results } = await reef.test({ problems: ['a.js'], inputs: ['input.dat'] });
    expect(results).toMatchObject([{ verdict: 'FAIL', detail: { message } }]);
  });
}

testWith('gcc')('a sole reference in which sanitizers find nothing is believed', async () => {
  const root = folder({ 'a.js': SQUARE, 'brute.c': inC('printf("%u\\n", 1u * n * n * n);'), 'gen.js': GEN });
  expect((await (await reefIn(root)).stress(SEARCH)).outcome).toBe('differs');
});

test.each([
  ['solvers/a.js', undefined, 'solvers'],
  ['.', 'a', 'solvers'],
  ['a.js', undefined, '.'],
])('stress of %s finds brute.* and gen.* beside the solver', async (problem, solver, place) => {
  const files = under(place, { 'a.js': 'console.log(0)', 'Brute.JS': SQUARE, 'gen.js': GEN });
  const root = folder({ 'solvers/other.js': SQUARE, ...files });
  expect((await (await reefIn(root)).stress({ ...SEARCH, problem, solver })).outcome).toBe('differs');
});

test('a brute force that is named for the file comes before reference.*', async () => {
  const root = folder({ 'a.js': SQUARE, 'a-brute.js': SQUARE, 'reference.js': 'console.log(0)', 'gen.js': GEN });
  expect((await (await reefIn(root)).stress(SEARCH)).outcome).toBe('agrees');
});

test('an interactive problem is searched and shrunk with no reference', async () => {
  const answering = (value) => `process.stdin.once('data', (n) => { console.log(${value}); process.exit(); });`;
  const root = folder({
    'input.ts': "import { int, record } from '@reef/harness'; export default record().line('n', int(1, 99));",
    'interactor.js': `const n = +require('fs').readFileSync(process.argv[2], 'utf8'); console.log(n);
      process.stdin.once('data', (said) => process.exit(+said === n ? 0 : 1));`,
    'solvers/right.js': answering('+n'),
    'solvers/small.js': answering('n < 7 ? +n : 0'),
  });
  const reef = await reefIn(root);
  expect((await reef.stress({ problem: '.', solver: 'right', runs: 3 })).outcome).toBe('agrees');
  const { counterexample, kept } = await reef.stress({ problem: '.', solver: 'small', seed: 1 });
  expect([counterexample.input, counterexample.soleReference, kept.as]).toEqual(['7\n', undefined, 'new-case']);
});

test('stress takes a comparison, and its rerun command repeats it', async () => {
  const files = { 'a.js': 'console.log("YES")', 'b.js': 'console.log("no")', 'brute.js': 'console.log("yes")' };
  const reef = await reefIn(folder({ ...files, 'gen.js': GEN }));
  expect((await reef.stress({ ...SEARCH, compare: 'ignore-case' })).outcome).toBe('agrees');
  const { kept } = await reef.stress({ ...SEARCH, problem: 'b.js', compare: 'ignore-case' });
  expect(kept.rerun).toContain('--compare ignore-case');
});

testWith('gcc')('no command saves the answer of a reference that overflows', async () => {
  const root = folder({
    'a.js': SQUARE,
    'crash.js': 'null.x',
    'a.c': inC('printf("%d\\n", n * n);'),
    'brute.c': inC('printf("%d\\n", n * n);'),
    'gen.js': GEN,
  });
  const readCase = async () => ({ input: Buffer.from('50000\n'), inputName: 'the input' });
  await expect(generateIn(root, { problem: 'a.js', save: true })).rejects.toThrow('signed integer overflow');
  await expect(engineIn(root).addCase({ problem: 'a.js', readCase })).rejects.toThrow('signed integer overflow');
  await engineIn(root).stress({ problem: 'a.c', slowest: true, runs: 2 });
  expect((await engineIn(root).stress({ problem: 'crash.js', shrinkSeconds: 1e-9 })).kept.as).toBe('cached-file');

  expect(existsSync(join(root, 'cases'))).toBe(false);
});

test('a saved answer keeps its caveat, also once the reference is mended', async () => {
  const root = folder({ 'a.js': SQUARE, 'brute.js': 'console.log(0)', 'gen.js': GEN });
  const reef = await reefIn(root);
  await reef.stress({ ...SEARCH, save: true, shrinkSeconds: 1e-9 });
  expect((await reef.stress({ ...SEARCH, shrinkSeconds: 1e-9 })).counterexample.soleReference).toBe('brute');
  write(root, { 'brute.js': SQUARE });
  expect((await reef.test({ problems: ['a.js'] })).results[0].detail.message).toContain('delete the case');
  await expect(reef.stress(SEARCH)).rejects.toThrow('delete the case');
});

test('a failure that a stored answer or a second reference confirms is in no doubt', async () => {
  const files = {
    'a.js': 'console.log(-1)',
    'reference.js': SQUARE,
    'gen.js': 'console.log(process.argv[2] % 99)',
    'input.dat': '3\n',
  };
  const shrinking = await reefIn(folder({ ...files, '1.in': '98\n', '1.out': '9604\n' }));
  const { counterexample } = await shrinking.stress({ ...SEARCH, shrinkSeconds: 5 });
  expect([counterexample.soleReference, counterexample.origin]).toEqual([
    undefined,
    'the stored case 1, with its values made smaller',
  ]);
  const two = await reefIn(folder({ ...files, 'b.js': SQUARE, 'problem.json': { references: ['reference', 'b'] } }));
  const { results } = await two.test({ problems: ['a.js'], inputs: ['input.dat'] });
  expect(results).toMatchObject([{ verdict: 'WA', detail: { message: expect.not.stringContaining('reference') } }]);
});

test('a reference whose function nothing calls answers nothing, until it is named', async () => {
  const root = folder({
    'a.js': 'function solution(n) { return 0; }',
    'brute.js': 'function solution(n) { return n; }',
    'gen.js': GEN,
  });
  await expect((await reefIn(root)).stress(SEARCH)).rejects.toThrow('--function solution');
  await expect(generateIn(root, { problem: 'a.js', save: true })).rejects.toThrow('--function solution');
  await generateIn(root, { problem: 'a.js', save: true, function: 'solution' });
  const { judged } = await engineIn(root).bundle({ problem: 'a.js', function: 'solution' });
  expect(judged.results[0].detail.message).toContain('expected 50001, found 0');
  expect(read(root, 'cases/a-gen-1.out')).toBe('50001\n');
});

test.each([
  ['nothing', undefined, ''],
  ['null', 'f', 'function f(n) { return null; }'],
])('a search in which the reference only answers %s is no pass', async (_, name, source) => {
  const reef = await reefIn(folder({ 'a.js': source, 'brute.js': source, 'gen.js': GEN }));
  expect(await reef.stress({ ...SEARCH, function: name })).toMatchObject({
    outcome: 'inconclusive',
    message: expect.stringContaining('empty or null'),
  });
});
