import { CHECKOUT, described, folder, read, snapshot, testWith, under } from '@reef/test-support';
import { expect } from 'vitest';
import { reefIn } from './engine.ts';

const test = testWith('python3');
/** The longest stretch that rises. */
const RISING = {
  'input.ts': described(".line('n', r.count(1, 500)).line('a', r.list('n', r.int(1, 1e9)))"),
  'brute.js': `exports.solve = (text) => { const a = text.trim().split(/\\s+/).slice(1).map(Number); let [best, run] = [0, 0];
    a.forEach((x, at) => { run = x > a[at - 1] ? run + 1 : 1; best = Math.max(best, run); }); return best + '\\n'; };`,
  '1.in': '5\n1 2 3 2 5\n',
  '1.out': '3\n',
};
const PYTHON = (compare = '>=') =>
  `n = int(input())\na = list(map(int, input().split()))\nbest = run = 1\nfor i in range(1, n):\n    if a[i] ${compare} a[i - 1]:\n        run += 1\n    else:\n        run = 1\n    best = max(best, run)\nprint(best)\n`;
const LOOP =
  'for (int i = 1; i < n; i++) {\nif (a[i] >= a[i - 1]) run++;\nelse run = 1;\nif (run > best) best = run;\n}';
const C = `#include <stdio.h>\nint a[500];\nint main(void) { int n, best = 1, run = 1;\nif (scanf("%d", &n)) for (int i = 0; i < n; i++) if (!scanf("%d", &a[i])) return 1;\n${LOOP}\nprintf("%d\\n", best); }`;

async function explain(files, options = {}) {
  const root = folder(files);
  const problem = Object.keys(files).find((name) => /^a\.[a-z]+$/.test(name));
  return { root, ...(await (await reefIn(root)).explain({ problem, seed: 1, ...options })) };
}

for (const [name, tool, line, source] of [
  ['a.py', 'python3', 5, PYTHON()],
  ['a.c', 'cc', 6, C],
  [
    'a.cpp',
    'g++',
    6,
    `#include <iostream>\n#define int long long\nsigned main() { int n, best = 1, run = 1, a[500];\nstd::cin >> n; for (int i = 0; i < n; i++) std::cin >> a[i];\n${LOOP}\nstd::cout << best << "\\n"; }`,
  ],
  [
    'a.java',
    'javac',
    5,
    `public class Main { public static void main(String[] args) {\njava.util.Scanner s = new java.util.Scanner(System.in); int n = s.nextInt(), best = 1, run; run = 1;\nint[] a = new int[n]; for (int i = 0; i < n; i++) a[i] = s.nextInt();\n${LOOP}\nSystem.out.println(best); } }`,
  ],
  [
    'a.ts',
    'python3',
    4,
    `export function solve(text: string): string { const [n, ...a] = text.trim().split(/\\s+/).map(Number);\nlet best = 1, run = 1;\n${LOOP.replace('int ', 'let ')}\nreturn best + '\\n'; }`,
  ],
])
  testWith(tool)(`the wrong operator in ${name} is found, and confirmed up to the largest size`, async () => {
    const { root, outcome, fixes, edits } = await explain({ ...RISING, [name]: source });
    const before = source.split('\n')[line - 1];
    expect(outcome).toBe('differs');
    expect(fixes[0]).toMatchObject({
      file: name,
      line,
      before,
      after: before.replace('>=', '>'),
      confirmedBy: 'search',
      reachedLargest: true,
    });
    expect(edits.total).toBeGreaterThan(100);
    expect([read(root, name), Object.keys(snapshot(root)).length]).toEqual([source, 5]);
  });

test('an edit that only mends the known inputs is not offered', async () => {
  const twice = PYTHON().replace('print(best)', 'print(best + (n > 100) * n % 7)');
  const { fixes, edits } = await explain({ ...RISING, 'a.py': twice });
  expect([fixes, edits.tried]).toEqual([[], edits.total]);
});

test('with no reference, a fix says that only stored cases confirm it, and --hint keeps it back', async () => {
  const files = { 'a.py': PYTHON(), '1.in': '3\n4 4 5\n', '1.out': '2\n', '2.in': '4\n5 1 2 3\n', '2.out': '3\n' };
  const { fixes } = await explain(files, { hint: true });
  expect(fixes[0]).toMatchObject({ line: 5, confirmedBy: 'stored-cases', runs: 0, storedRuns: 2 });
  expect(fixes.filter((fix) => 'after' in fix)).toEqual([]);
});

testWith('cc')('a larger array, which needs a build of its own, is found', async () => {
  const small = C.replace('>=', '>')
    .replace('a[500]', 'a[50]')
    .replace('for (int i = 0; i < n; i++)', 'for (int i = 0; i < n && i < sizeof a / sizeof *a; i++)')
    .replace('for (int i = 1; i < n; i++)', 'if (n > sizeof a / sizeof *a) best = 0; else for (int i = 1; i < n; i++)');
  expect((await explain({ ...RISING, 'a.c': small })).fixes[0]).toMatchObject({ line: 2, after: 'int a[500];' });
});

// Each has two separate mistakes, so that no one edit can mend it.
test.each([
  [
    'a crash',
    'if n == 2:\n    raise ValueError("two")\nprint(best + (n == 500))',
    [
      ['crash', 11],
      ['failing-only', 11],
    ],
  ],
  [
    'a wrong print',
    'if n != 2:\n    print(best + (n == 500))\nelse:\n    print("?" + chr(n + 62))',
    [
      ['failing-only', 13],
      ['wrong-print', 13],
    ],
  ],
])('with no fix, %s is named with what else is certain', async (_name, ending, found) => {
  const source = PYTHON('>').replace('print(best)', ending);
  const { fixes, suspects } = await explain(
    { ...RISING, 'a.py': source, 'given.txt': '2\n1 2\n' },
    { input: 'given.txt' },
  );
  expect([fixes, suspects.map(({ kind, line }) => [kind, line])]).toEqual([[], found]);
});

test('state that lasts from one test to the next is mended where one reset does it, and named where not', async () => {
  const files = {
    'input.ts': described(".line('t', r.count(1, 9)).line('tests', r.lines('t', r.record().line('x', r.int(1, 99))))"),
    'brute.py': 'for _ in range(int(input())):\n    print(3 * int(input()))',
    '1.in': '1\n4\n',
    '1.out': '12\n',
  };
  const one = 'seen = []\nfor _ in range(int(input())):\n    seen.append(int(input()))\n    print(3 * sum(seen))\n';
  expect((await explain({ ...files, 'a.py': one })).fixes[0]).toMatchObject({
    line: 3,
    after: expect.stringContaining('seen = [];'),
  });
  const two =
    'p = [0]\nq = [0]\nfor _ in range(int(input())):\n    x = int(input())\n    p.append(x)\n    q.append(x + x)\n    print(sum(p) + sum(q))\n';
  const { suspects } = await explain({ ...files, 'a.py': two });
  expect(suspects).toContainEqual(expect.objectContaining({ kind: 'lasting-state', line: 3 }));
});

testWith('cc')("a collection's problem is found from the file's name, and sanitizers name an overflow", async () => {
  const problem = {
    'metadata.yaml': 'timeLimitMs: 1000',
    'correct.py': 'n = int(input())\nprint(n ** 3)',
    'generator.py': 'import sys\nprint(int(sys.argv[1]) % 9000 + 1)',
  };
  const cube =
    '#include <stdio.h>\nint main(void) {\nint n, square, cube;\nif (scanf("%d", &n)) square = n * n;\ncube = square * n;\nprintf("%d\\n", cube); }';
  const collections = [folder(under('testcase/boj/1000', problem))];
  const { fixes, suspects } = await explain(
    { 'boj_1000.c': cube },
    { problem: 'boj_1000.c', collections, seconds: 15 },
  );
  expect([fixes, suspects[0]]).toMatchObject([
    [],
    { kind: 'check', line: 5, reason: expect.stringContaining('overflow') },
  ]);
});

testWith('rustc')('another language gets the counterexample and a plain note', async () => {
  const { counterexample, fixes, notes } = await explain({ ...RISING, 'a.rs': 'fn main() { println!("3"); }' });
  expect([counterexample.verdict, fixes]).toEqual(['WA', []]);
  expect(notes).toContainEqual(expect.stringContaining('It cannot do that in rust.'));
});

test('an abort while edits are tried resolves with the counterexample', async () => {
  const controller = new AbortController();
  const onEvent = ({ progress }) => progress?.stage === 'trying-edits' && controller.abort();
  const result = await explain({ ...RISING, 'a.py': PYTHON() }, { signal: controller.signal, onEvent });
  expect(result).toMatchObject({
    outcome: 'differs',
    interruptedIn: 'search',
    fixes: [],
    counterexample: { verdict: 'WA' },
  });
});

test.each([
  ['21609', 'wrong-clockwise', 5],
  ['19237', 'wrong-stops-at-999', 4],
])("%s's %s has its line named", async (problem, solver, line) => {
  const { fixes } = await (await reefIn(CHECKOUT)).explain({ problem, solver, seed: 1 });
  expect(fixes[0]).toMatchObject({ file: `problems/${problem}/solvers/${solver}.ts`, line });
});

test('with no answer at all, a crash is named and no edit is offered', async () => {
  const files = { 'a.py': 'n = int(input())\nprint(9 // (n - 3))\n', 'given.txt': '3\n' };
  const { fixes, suspects } = await explain(files, { input: 'given.txt' });
  expect([fixes, suspects]).toMatchObject([[], [{ kind: 'crash', line: 2 }]]);
});

test('a generator that repeats one input confirms nothing', async () => {
  const files = { 'a.py': 'print(int(input()) + 3)', 'brute.py': 'print(int(input()) ** 2)', 'gen.py': 'print(0)' };
  const { fixes, edits } = await explain(files, { seconds: 8 });
  expect(fixes).toEqual([]);
  expect(edits.unconfirmed).toBeGreaterThan(0);
});

test('with no reference, the given stored case is the one that is explained', async () => {
  const files = { 'a.py': 'print(int(input()) - 1)', '1.in': '1\n', '1.out': '2\n', '2.in': '20\n', '2.out': '21\n' };
  expect((await explain(files, { input: '2.in' })).counterexample.input).toBe('20\n');
});

testWith('cc')('a solver that opens the file of its argument is not shown those of Reef', async () => {
  const source = C.replace(
    'main(void) {',
    'main(int argc, char **argv) { if (argc > 1 && !freopen(argv[1], "r", stdin)) return 1;',
  );
  expect((await explain({ ...RISING, 'a.c': source })).fixes[0]).toMatchObject({ line: 6 });
});

testWith('cc')('an edit that hides an overflow, and leaves it there, is not offered', async () => {
  const files = {
    'input.ts': described(".line('a', r.int(1, 2e9)).and('b', r.int(1, 2e9))"),
    'brute.py': 'print(sum(map(int, input().split())))',
    'a.c':
      '#include <stdio.h>\nint main(void) {\nint a, b, sum;\nif (scanf("%d %d", &a, &b)) sum = a + b;\nprintf("%d\\n", sum); }',
  };
  const { fixes, suspects } = await explain(files, { seconds: 10 });
  expect([fixes, suspects[0]]).toMatchObject([[], { kind: 'check', line: 4 }]);
});
