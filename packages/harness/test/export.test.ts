import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { folder, read, snapshot, testWith, toolPath, under, workspace, write } from '@reef/test-support';
import { expect } from 'vitest';
import { engineIn } from './engine.ts';

const test = testWith('python3');
const cases = (numbers) =>
  Object.fromEntries(
    Object.entries(numbers).flatMap(([name, n]) => [
      [`cases/${name}.in`, `\uFEFF${n}\r\n`],
      [`cases/${name}.out`, `${2 * n}`],
    ]),
  );
const TWICE = {
  ...cases({ 'sample-1': 1, 'small-1': 3, 'big-1': 50 }),
  'solvers/reference.py': 'from twice import twice\nprint(twice(int(input())))',
  'src/twice.py': 'def twice(n): return 2 * n',
  'solvers/wrong-big.py': 'print(2 * (int(input()) % 10))',
};

async function exported(files, out = 'out') {
  // CPython starts several times as fast as PyPy, which reading the package would take.
  const config = { version: 1, languages: { pypy: { tool: 'no-such-pypy' } } };
  const root = workspace({ 'reef.config.json': config, ...under('problems/p', files) });
  const engine = engineIn(root);
  return { root, engine, ...(await engine.exportProblem({ problem: 'p', out })) };
}
const verdictsOf = ({ results }) => [...new Set(results.map((cell) => `${cell.solver} ${cell.verdict}`))].sort();

test('a scored problem with a plan has the same scores when its package is read', async () => {
  const settings = {
    title: 'A "B": 100% & more',
    timeLimitMs: 2500,
    memoryLimitMb: 300,
    plan: [{ name: 'big-2', size: 'max' }],
    groups: [
      { name: 'sample', points: 0, cases: ['sample-*'] },
      { name: 'small', points: 30, cases: ['small-*'] },
      { name: 'all', points: 70, cases: ['big-*'], needs: ['small'] },
    ],
  };
  const { root, engine, solvers } = await exported({
    ...TWICE,
    'problem.json': settings,
    'input.ts': "import { int, record } from '@reef/harness';\nexport default record().line('n', int(1, 99));",
    'validator.py': 'import sys\nassert int(input()) < (10 if sys.argv[-1] == "small" else 100)',
    'solvers/wrong-small.py': 'n = int(input())\nprint(2 * n // (n != 3))',
  });
  expect(solvers.map(({ folder }) => folder)).toEqual(['accepted', 'partially_accepted', 'run_time_error']);
  const [before, after] = [await engine.test({ problems: ['p'] }), await engine.test({ problems: ['./out'] })];
  const scoresOf = ({ scores }) => scores.map(({ solver, score, maxScore }) => [solver, score, maxScore]);
  expect([after.ok, after.warnings, scoresOf(after)]).toEqual([true, [], scoresOf(before)]);
  expect((await engine.list({ problems: ['./out'] })).problems).toMatchObject([
    { title: settings.title, timeLimitMs: 2500, memoryLimitMb: 300 },
  ]);
  expect(read(root, 'out/data/sample/sample-1.in')).toBe('1\n');
  expect(read(root, 'out/problem_statement/problem.en.tex')).toContain('100\\% \\& more');

  write(root, { 'out/data/secret/small/20.in': '20\n', 'out/data/sample/0.in': '0\n' });
  const { inputs } = await engine.validate({ problems: ['./out'] });
  expect(inputs.filter(({ valid }) => !valid).map(({ file }) => file)).toEqual([
    'out/data/sample/0.in',
    'out/data/secret/small/20.in',
  ]);
});

const NEGATED = { ...TWICE, 'solvers/negated.py': 'print(-2 * int(input()))' };
const CHECKERS = {
  'a function in Python': {
    'checker.py': 'def check(input, expected, actual):\n  return abs(int(actual)) == int(expected) or "too far"',
  },
  'a function in TypeScript': {
    'checker.ts': "export const check = ({ expected, actual }) => Math.abs(actual) === +expected || 'too far';",
  },
  'a Python program': {
    'checker.py':
      'import sys\nout, ans = (int(open(path).read()) for path in sys.argv[2:4])\nif abs(out) != ans: print("too far\\npartially correct (0)", file=sys.stderr)',
  },
  'a JavaScript program': {
    'problem.json': { checker: { protocol: 'testlib' } },
    'checker.js':
      "const [out, ans] = process.argv.slice(3).map((path) => +require('fs').readFileSync(path));\nif (Math.abs(out) !== ans) console.error('too far\\npartially correct (0)');",
  },
  'a C program': {
    'checker.c':
      '#include <stdio.h>\nint main(int count, char** argv) { int a, b; FILE *out = fopen(argv[2], "r"), *ans = fopen(argv[3], "r");\nif (!out || fscanf(out, "%d", &a) + fscanf(ans, "%d", &b) != 2) return 3;\nif (a == b || -a == b) return 0;\nfputs("too far\\npartially correct (0)", stderr); return 0; }',
  },
};

for (const [kind, checker] of Object.entries(CHECKERS))
  testWith('python3', 'cc')(`a checker that is ${kind} gives the same verdicts in the package`, async () => {
    const after = await (await exported({ ...NEGATED, ...checker })).engine.test({ problems: ['./out'] });
    expect(verdictsOf(after)).toEqual(['negated AC', 'reference AC', 'wrong-big AC', 'wrong-big WA']);
    expect(after.results.at(-1).detail?.message ?? after.results.at(-2).detail.message).toContain('too far');
  });

testWith('python3', 'g++')("testlib's interactor and validator in C++ work in the package", async () => {
  const { root, engine } = await exported({
    ...TWICE,
    'interactor.cpp':
      '#include <cstdio>\nint main(int, char** argv) { int n, m; FILE* in = fopen(argv[1], "r"); if (!in || fscanf(in, "%d", &n) != 1) return 3;\nprintf("%d\\n", n); fflush(stdout); return scanf("%d", &m) != 1 || m != 2 * n; }',
    'validator.cpp': '#include <cstdio>\nint main() { int n; return scanf("%d", &n) != 1 || n > 99; }',
  });
  expect(verdictsOf(await engine.test({ problems: ['./out'] }))).toEqual([
    'reference AC',
    'wrong-big AC',
    'wrong-big WA',
  ]);
  write(root, { 'out/data/secret/z.in': '100\n' });
  expect((await engine.validate({ problems: ['./out'] })).inputs.map(({ valid }) => valid)).toEqual([
    true,
    true,
    true,
    false,
  ]);
});

test('a ZIP has problem.yaml at its top, and what is left out is named', async () => {
  const { root, skipped } = await exported(
    {
      ...TWICE,
      'solvers/wrong-space.py': 'print("\\n", 2 * int(input()))',
      'solvers/draft.py': 'print(0)',
      'cases/한.in': Buffer.from('4\n\xc7\xd1', 'latin1'),
      'cases/한.out': '8',
    },
    'new/p.zip',
  );
  const unpacked = folder();
  execFileSync(toolPath('python3'), ['-m', 'zipfile', '-e', join(root, 'new/p.zip'), unpacked]);
  expect(Object.keys(snapshot(unpacked))).toEqual(
    expect.arrayContaining(['problem.yaml', 'submissions/wrong_answer/wrong-big.py']),
  );
  expect(readdirSync(join(root, 'new'))).toEqual(['p.zip']);
  for (const part of [
    'the statement',
    'an input validator',
    'the solver draft, which is not as expected',
    'the solver wrong-space',
    'is not UTF-8',
    'not ASCII',
  ])
    expect(skipped).toContainEqual(expect.stringContaining(part));
});

const AWARDING = {
  'problem.json': {
    checker: { protocol: 'kattis' },
    groups: [{ name: 'all', points: 3, cases: ['*'], scoring: 'sum' }],
  },
  'checker.py': "import sys\nopen(sys.argv[3] + 'score.txt', 'w').write('0.5')\nsys.exit(42)",
};

test.each([
  [{}, 'problems', 'already exists'],
  [{}, 'reef.config.json/out', 'Cannot write'],
  [{ 'problem.json': { compare: 'ignore-order' } }, 'out', 'Add a checker'],
  [{}, 'problems/p/cases/out', 'would then count twice'],
  [
    {
      'problem.json': {
        groups: [
          { name: 'a', points: 1, cases: ['s*'] },
          { name: 'b', points: 1, cases: ['b*'], needs: ['a'], scoring: 'sum' },
        ],
      },
    },
    'out',
    'also needs others',
  ],
  [AWARDING, 'out', 'its checker awards points'],
  [{ 'cases/new.in': '4' }, 'out', 'the case new has no answer'],
  [{ 'solvers/reference.py': 'print(0)' }, 'out', 'no solver passes every case'],
])('an export that cannot be true leaves nothing behind: %#', async (changes, out, message) => {
  const root = workspace(under('problems/p', { ...TWICE, ...changes }));
  await expect(engineIn(root).exportProblem({ problem: 'p', out })).rejects.toThrow(message);
  expect(readdirSync(root).filter((name) => name !== '.reef')).toEqual(['problems', 'reef.config.json']);
});
