// The wiring of reef check. What it finds is tested through the library.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folder, generatorInC, inC, read, snapshot, testWith, under } from '@reef/test-support';
import { expect } from 'vitest';
import { reef, reefJson, runPrinted } from './command.ts';

const test = testWith('cc', 'python3');
const SUM = {
  'metadata.yaml': 'title: Sum\ntimeLimitMs: 300\nmemoryLimitMb: 128\n',
  'correct_a.c': inC('sum'),
  'correct_b.c': inC('sum + 0'),
  'generator.c': generatorInC('printf("3\\n%d %d %d\\n", 1 + rand() % 99, 1 + rand() % 99, 1 + rand() % 99)'),
  'singlegen_one.py': 'print("1\\n4")',
  'validator.py': 'n = int(input())\na = list(map(int, input().split()))\nassert len(a) == n > 0 and min(a) >= 1',
};
const collection = (extra = {}) => folder({ ...under('testcase/boj/1000', SUM), 'third_party/README': '', ...extra });
const WRONG = inC('sum + (sum > 20)');

test('one file goes to its smallest counterexample, with a command that reruns it, and nothing is written beside either', async () => {
  const [problems, mine] = [collection(), folder({ 'boj_1000.c': WRONG })];
  const before = [snapshot(problems), snapshot(mine)];
  const { stdout, stderr, exitCode } = await reef(mine, ['check', 'boj_1000.c', '--collection', problems]);
  expect([exitCode, stderr, stdout]).toEqual([
    1,
    expect.stringContaining('boj 1000 Sum'),
    expect.stringMatching(/^WA boj_1000\.c[\s\S]*input:\n\s+[12]\n/),
  ]);
  expect(await runPrinted(mine, /rerun: (.*)/.exec(stdout)[1])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('expected "21", found "22"'),
  });
  expect([snapshot(problems), snapshot(mine)]).toEqual(before);
});

test('the JSON of a folder with every outcome makes a report', async () => {
  const problems = collection({
    ...under('testcase/boj/2000', { ...SUM, 'correct_b.c': WRONG }),
    ...under('testcase/boj/3000', { 'metadata.yaml': '', 'a.in': '1\n4\n', 'a.out': '4\n' }),
  });
  const mine = folder({
    '1000.c': inC('sum - 0'),
    '1000/b.c': WRONG,
    '2000.c': WRONG,
    '3000.c': inC('sum'),
    '4000.c': '',
    'class/1000. Other/a.c': '',
    'SWEA/D1/1000. x/x.c': '',
  });
  const first = await reefJson(mine, ['check', '.', '--collection', problems, '--runs', '30']);
  expect(first.exitCode).toBe(1);
  const report = await reef(folder({ 'r.json': first }), ['report', 'r.json', '--markdown']);
  expect([report.exitCode, report.stdout]).toEqual([
    1,
    expect.stringMatching(/7 solutions: 1 wrong[\s\S]*\| boj 1000 Sum \| 1000\/b\.c \| WA \|/),
  ]);
});

test('--problem names the problem, --runs and --seed decide the inputs, and --fresh checks again', async () => {
  const log = join(folder(), 'log');
  const logging = inC('sum', `fprintf(fopen(${JSON.stringify(log)}, "a"), "%lld ", sum)`);
  const [problems, mine] = [collection(), folder({ 'mine.c': logging })];
  const check = async (...flags) => {
    writeFileSync(log, '');
    const { solutions } = await reefJson(mine, [
      'check',
      'mine.c',
      '--collection',
      problems,
      '--problem',
      '1000',
      '--runs',
      '5',
      ...flags,
    ]);
    expect(solutions).toMatchObject([{ outcome: 'agrees', runs: 5, remembered: false }]);
    return new Set(read(log).split(' '));
  };
  const sums = await check();
  expect(await check('--fresh')).toEqual(sums);
  expect(await check('--seed', '7')).not.toEqual(sums);
});

test('too few --seconds are inconclusive', async () => {
  const mine = folder({ '1000.c': `#include <unistd.h>\n${inC('sum', 'usleep(20000)')}` });
  expect(await reef(mine, ['check', '1000.c', '--collection', collection(), '--seconds', '0.001'])).toMatchObject({
    exitCode: 3,
    stdout: expect.stringContaining('Raise --seconds'),
  });
});

test('--jobs 1 checks one solution after the other', async () => {
  const log = join(folder(), 'log');
  const signing = (letter) => inC('sum', `fputs("${letter}", fopen(${JSON.stringify(log)}, "a"))`);
  const mine = folder({ '1000/a.c': signing('a'), '1000/b.c': signing('b') });
  const { stdout } = await reef(mine, ['check', '.', '--collection', collection(), '--runs', '30', '--jobs', '1']);
  expect([read(log), stdout]).toEqual([
    expect.stringMatching(/^a+b+$/),
    expect.stringContaining('2 solutions: 2 with no difference found'),
  ]);
});

test('a warning goes to standard error, and an unchecked solution exits 3', async () => {
  const result = await reef(folder({ '1000.c': inC('sum') }), ['check', '1000.c'], {
    env: { XDG_CONFIG_HOME: folder() },
  });
  expect(result).toMatchObject({ exitCode: 3, stderr: expect.stringContaining('git clone') });
});
