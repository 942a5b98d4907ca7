import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { folder, read, snapshot, testWith, under, workspace } from '@reef/test-support';
import { expect } from 'vitest';
import { reefIn } from './engine.ts';
import { importInto } from './operations.ts';

const test = testWith('g++');
const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const BIG = 9007199254740993n;
const hashes = (inputs) =>
  Object.fromEntries(
    Object.entries(inputs).flatMap(([name, n]) => [
      [`${name}.in`, sha256(`${n}\n`)],
      [`${name}.out`, sha256(`${2n * n}\n`)],
    ]),
  );
const INFO = `title = 'Twice'
timelimit = 2.5
[[tests]]
name = "example.in"
number = 1
[[tests]]
name = "big.cpp"
number = 2
[[solutions]]
name = "small.cpp"
function = true
expect = "WA"
[params]
N_MAX = 9_007_199_254_740_993`;
const main = (body) => `#include <cstdio>\nint main(int, char** argv) { long long n = 0; ${body} }`;
const READ = 'if (scanf("%lld", &n) != 1) return 1;';

const checkout = (changes = {}) =>
  folder({
    'generate.py': '',
    'common/testlib.h': '',
    'common/random.h': '#define DIGIT(text) (text[0] - 48)',
    'test/own/info.toml': '',
    'test/own/verifier.cpp': '',
    ...under('sample/twice', {
      'info.toml': INFO,
      'hash.json': hashes({ example_00: 3n, big_00: BIG, big_01: BIG - 1n }),
      'gen/example_00.in': '3\r\n',
      'gen/base.h': '#include "../params.h"',
      'gen/big.cpp': `#include "random.h"\n#include "base.h"\n${main('printf("%lld\\n", N_MAX - DIGIT(argv[1]));')}`,
      'verifier.cpp': `#include "params.h"\n${main(`${READ} return n > N_MAX;`)}`,
      'checker.cpp': main(
        'long long m; FILE *a = fopen(argv[2], "r"), *b = fopen(argv[3], "r"); return !a || fscanf(a, "%lld", &n) + fscanf(b, "%lld", &m) != 2 || n != m;',
      ),
      'lib/twice.h': '#define TWICE(n) (2 * n)',
      'sol/correct.cpp': `#include "../lib/twice.h"\n${main(`${READ} printf("%lld\\n", TWICE(n));`)}`,
      'sol/small.cpp': 'long long solve(long long n) { return 2 * (int)n; }',
      'grader/solve.hpp': 'long long solve(long long);',
      'grader/grader.cpp': `#include "solve.hpp"\n${main(`${READ} printf("%lld\\n", solve(n));`)}`,
      ...changes,
    }),
  });
const judge = async (root, options) => (await reefIn(root)).test({ problems: ['sample/twice'], ...options });
const verdicts = ({ results }) => results.map((cell) => `${cell.case} ${cell.verdict}`).sort();

test('a problem gives its declared verdicts in place and after an import, and its folder stays as it was', async () => {
  const source = checkout();
  const before = snapshot(source);
  const inPlace = await judge(source);
  expect(inPlace).toMatchObject({ ok: true, warnings: [], solvers: [{ timeLimitMs: 2500 }, {}] });
  expect(verdicts(inPlace).filter((line) => line.endsWith('WA'))).toEqual(['big_00 WA', 'big_01 WA']);
  const root = workspace({});
  expect((await importInto(root, source)).imported).toMatchObject([{ id: 'twice', skipped: [] }]);
  const imported = await (await reefIn(root)).test({ problems: ['twice'] });
  expect([imported.ok, verdicts(imported)]).toEqual([true, verdicts(inPlace)]);
  expect(JSON.parse(read(join(root, 'problems/twice/problem.json')))).toMatchObject({
    planOnly: ['big'],
    plan: [{ sha256: { input: sha256(`${BIG}\n`) } }, {}],
  });
  expect(snapshot(source)).toEqual(before);
});

test('a case with another hash is FAIL, by name', async () => {
  const stated = { ...hashes({ example_00: 4n, big_00: BIG, big_01: BIG - 1n }), 'big_01.out': sha256('') };
  const { results } = await judge(checkout({ 'hash.json': stated }), { solvers: ['correct'] });
  expect(results).toMatchObject([
    { verdict: 'FAIL', detail: { message: expect.stringContaining('The input of example_00 is not the one') } },
    { verdict: 'AC' },
    { verdict: 'FAIL', detail: { message: expect.stringContaining('The answer of big_01 is not the one') } },
  ]);
});

test('a solution that sleeps past the limit is too slow, as on that judge', async () => {
  const info = `${INFO.replace('2.5', '1')}\n[[solutions]]\nname = "sleep.cpp"\nallow_tle = true`;
  const root = checkout({ 'info.toml': info, 'sol/sleep.cpp': `#include <unistd.h>\n${main('sleep(2);')}` });
  expect(await judge(root, { solvers: ['sleep'], cases: ['example_00'] })).toMatchObject({
    ok: true,
    results: [{ verdict: 'TLE' }],
  });
});

test.each([
  [{ 'info.toml': 'title = ' }, 'is not valid TOML, at line 1'],
  [{ 'info.toml': 'title = "A"' }, '"tests" is missing'],
  [{ 'info.toml': INFO.replace('big.cpp', '../../a.cpp'), '../a.cpp': '' }, "lies outside the problem's folder"],
  [{ 'params.h': '#define N_MAX 5\n' }, 'does not fit the "params"'],
])('a problem that cannot be read says why: %#', async (changes, message) => {
  await expect(judge(checkout(changes))).rejects.toThrow(message);
});
