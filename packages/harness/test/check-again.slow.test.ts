// What a second check takes over from the first: generated inputs, their answers, and the last counterexample.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folder, testWith, under, write } from '@reef/test-support';
import { expect } from 'vitest';
import { reefIn } from './engine.ts';

const test = testWith('python3');
const RUNS = 30;
const printing = (value) => `n = int(input())\nprint(${value})\n`;
const RIGHT = printing('2 * n');
const WRONG = printing('2 * n + (n >= 500)');
const validator = (top) => `assert 1 <= int(input()) <= ${top}`;
const GENERATOR = 'import random, sys\nrandom.seed(sys.argv[1])\nprint(random.randint(100, 999))\n';

/** Reef cannot see these paths in the sources. The programs count their runs there, and `factor` changes the answers, so they are not confined. */
function setUp(files = {}) {
  const hidden = folder({ factor: '2' });
  const pathOf = (name) => `bytes.fromhex('${Buffer.from(join(hidden, name)).toString('hex')}')`;
  const counting = (name) => `with open(${pathOf(name)}, 'a') as log: log.write('x')\n`;
  const reference = counting('reference') + printing(`int(open(${pathOf('factor')}).read()) * n`);
  const problem = { 'metadata.yaml': '', 'generator.py': counting('generator') + GENERATOR, 'correct.py': reference };
  const collection = folder(under('testcase/boj/1000', { ...problem, ...files }));
  const [root, cache] = [folder(), folder()];
  let edits = 0;
  /** With no source, the file is left as it is. */
  async function check(source, options = {}) {
    if (source) write(root, { '1000.py': `${source}# ${edits++}\n` });
    for (const name of ['generator', 'reference']) writeFileSync(join(hidden, name), '');
    const reef = await reefIn(root, { REEF_CACHE_DIR: cache });
    const { solutions } = await reef.check({
      paths: ['1000.py'],
      collections: [collection],
      runs: RUNS,
      sandbox: 'none',
      ...options,
    });
    const [generated, answered] = ['generator', 'reference'].map((name) => readFileSync(join(hidden, name)).length);
    return { ...solutions[0], generated, answered };
  }
  return { check, hidden, reference, change: (changed) => write(collection, under('testcase/boj/1000', changed)) };
}

test('an edited solution gets the same inputs and answers, and --fresh makes them anew', async () => {
  const { check } = setUp();
  const { distinctRuns } = await check(RIGHT);
  expect(await check(RIGHT)).toMatchObject({ outcome: 'agrees', runs: RUNS, distinctRuns, generated: 0, answered: 1 });
  const fresh = await check(RIGHT, { fresh: true });
  expect(fresh.generated).toBe(RUNS);
  expect(fresh.answered).toBeGreaterThanOrEqual(distinctRuns);
});

test('large inputs and their answers are kept too', async () => {
  const { check } = setUp({ 'generator.py': `${GENERATOR}print('1 ' * 1000000)` });
  await check(RIGHT, { runs: 4 });
  expect(await check(RIGHT, { runs: 4 })).toMatchObject({ outcome: 'agrees', runs: 4, answered: 1 });
});

test('a change to what the reference imports or opens by its full path is noticed', async () => {
  const table = join(folder({ 'table.txt': '1000' }), 'table.txt');
  const { check, change } = setUp({
    'correct.py': `import part\n${printing(`2 * n + (n >= min(part.TOP, int(open(${JSON.stringify(table)}).read())))`)}`,
    'part.py': 'TOP = 1000',
  });
  expect((await check(RIGHT)).outcome).toBe('agrees');
  change({ 'part.py': 'TOP = 900' });
  expect((await check(RIGHT)).outcome).toBe('differs');
  change({ 'part.py': 'TOP = 1000' });
  writeFileSync(table, '900');
  expect((await check(RIGHT)).outcome).toBe('differs');
});

for (const word of ['__file__', 'sys.argv[0]'])
  test(`a reference that uses ${word} answers every input again`, async () => {
    const { check, change, reference } = setUp();
    change({ 'correct.py': `import sys\n${word}\n${reference}` });
    await check(RIGHT);
    expect((await check(RIGHT)).answered).toBeGreaterThanOrEqual(RUNS);
  });

test('answers that have gone stale unseen neither pass nor fail a solution', async () => {
  const { check, hidden } = setUp();
  await check(RIGHT);
  write(hidden, { factor: '3' });
  expect((await check(printing('3 * n'))).outcome).toBe('agrees');
  await check(printing('3 * n'));
  write(hidden, { factor: '2' });
  expect((await check(printing('3 * n'))).outcome).toBe('differs');
});

test('the last counterexample comes before the stored cases, and stays after a pass', async () => {
  const { check } = setUp({ 'validator.py': validator(999), 'a.in': '7\n', 'a.out': '14\n' });
  const { input, origin } = (await check(WRONG)).counterexample;
  expect((await check(RIGHT)).outcome).toBe('agrees');
  const narrow = printing(`2 * n + (n == ${Number(input)})`);
  for (const _ of 'ab') {
    const again = await check(narrow);
    expect(again).toMatchObject({ storedRuns: 0, runs: 0, counterexample: { input } });
    expect(again.counterexample.origin).toBe(
      `the last counterexample, which came from ${origin.split(/, (with|reduced)/)[0]}`,
    );
  }
  expect(await check()).toMatchObject({ outcome: 'differs', remembered: true });
});

test('a remembered pass does not hide a counterexample that was found after it', async () => {
  const { check } = setUp({ 'validator.py': validator(999) });
  expect((await check(WRONG, { runs: 0 })).outcome).toBe('inconclusive');
  expect((await check()).outcome).toBe('differs');
  expect(await check(undefined, { runs: 0 })).toMatchObject({ outcome: 'differs', remembered: false });
});

for (const [when, files, changed] of [
  ['the validator refuses it', { 'validator.py': validator(999) }, { 'validator.py': validator(499) }],
  ['nothing can validate it, and the problem has changed', {}, {}],
])
  test(`the last counterexample does not count if ${when}`, async () => {
    const { check, change } = setUp(files);
    expect((await check(WRONG)).outcome).toBe('differs');
    expect((await check(WRONG)).counterexample.origin).toContain('the last counterexample');
    change({ ...changed, 'generator.py': GENERATOR.replace('999', '499') });
    expect((await check(WRONG)).outcome).toBe('agrees');
  });
