// Each source spends nearly all of its time on one line, so that no share that is asserted depends on the machine.
import { described, folder, testWith } from '@reef/test-support';
import { expect, test } from 'vitest';
import { reefIn } from './engine.ts';

async function profile(name, source, options = {}, files = { '1.in': '1\n' }) {
  return (await reefIn(folder({ [name]: source, ...files }))).profile({ problem: name, input: '1.in', ...options });
}

for (const [name, tool, line, advice, source] of [
  [
    '느린 풀이.py',
    'python3',
    4,
    /set or a dict/,
    'import threading\r\ndef search(a, c):\r\n    while True:\r\n        if -1 in a:\r\n            c += 1\r\n        c ^= 1\r\nthreading.Thread(target=search, args=(list(range(9999)), 0)).start()\r\n',
  ],
  [
    'a.cpp',
    'g++',
    4,
    /binary search/,
    '#include <algorithm>\nstatic int a[99999]; volatile int c;\nstatic void search(int x) {\nc = std::count(a, a + 99999, x);\n}\nint main() { a[c] = 1; for (;;) search(c); }',
  ],
  [
    'a.java',
    'javac',
    4,
    /ArrayList/,
    'import java.util.*;\npublic class Main { static long c;\nstatic void search(List<Integer> a) {\nc += a.get(50000);\n}\npublic static void main(String[] x) { List<Integer> a = new LinkedList<>(Collections.nCopies(99999, 1)); while (true) search(a); } }',
  ],
  [
    'copies.java',
    'javac',
    4,
    /ArrayDeque/,
    'import java.util.*;\npublic class Main {\nstatic void search(List<Integer> a) {\na.add(a.remove(0));\n}\npublic static void main(String[] x) { List<Integer> a = new ArrayList<>(Collections.nCopies(999999, 1)); while (true) search(a); } }',
  ],
  [
    'a.ts',
    'node',
    6,
    /Set or a Map/,
    'interface Unused {\n  x: number;\n}\nconst a: number[] = Array(99999).fill(1);\nfunction search(c: number) {\n  while (!a.includes(c)) c--;\n}\nsearch(0);',
  ],
])
  testWith(tool)(`a library's time counts for its line in ${name}, which never ends`, async () => {
    const { ok, finished, lines, functions, notes } = await profile(name, source, { seconds: 4 });
    expect({ ok, finished, notes }).toEqual({ ok: true, finished: false, notes: [] });
    expect(lines[0]).toMatchObject({ file: name, line, advice: expect.stringMatching(advice) });
    expect(functions[0]).toMatchObject({ name: 'search', file: name });
    expect(lines[0].share).toBeGreaterThan(0.5);
  });

testWith('python3')('one instruction that never ends is named, and so is a line of an imported file', async () => {
  const stuck = await profile('a.py', 'x = 9\ny = x ** 10 ** 9\n', { seconds: 3 });
  expect(stuck.lines[0]).toMatchObject({ line: 2 });
  const files = { '1.in': '', 'lib.py': 'def has(a):\n    return -1 in a\n' };
  const { lines } = await profile('a.py', 'import lib\na = [0] * 99999\nwhile 1: lib.has(a)', { seconds: 3 }, files);
  expect(lines[0]).toMatchObject({ file: 'lib.py', line: 2 });
  const bare = await profile('mythreading.py', 'a = [0] * 99999\nwhile 1:\n    -1 in a\n    k = 1', { seconds: 3 });
  expect(bare.lines[0]).toMatchObject({ line: 3 });
});

testWith('python3')("the sampler's checkpoints change nothing that a program does", async () => {
  const source = `"text"\nfrom __future__ import annotations\ndef f(n):\n    "doc"\n    try:\n        while n:\n            n -= 1\n            if n == 2: return (yield n) + 1\n    finally:\n        x: int = 1\nclass A:\n    b = [x for x in range(3)]\ng = f(5); assert next(g) == 2 and f.__doc__ == "doc" and A.b == [0, 1, 2]\nraise ValueError(__doc__)\n`;
  const { finished, notes } = await profile('a.py', source);
  expect([finished, notes[0]]).toEqual([false, expect.stringMatching(/a.py", line 14.*ValueError: text/s)]);
});

testWith('cc')('too few samples are not ranked', async () => {
  const document = await profile('a.c', 'int main(void) { return 0; }', { seconds: 0.3 });
  expect(document).toMatchObject({ ok: false, lines: [], functions: [] });
});

const BUSY =
  '#include <stdio.h>\nint main(void) { volatile long n, c = 0; if (scanf("%ld", &n))\nwhile (c < n * n * n) c++;\nputs("0"); }';

testWith('cc')('with no input named, it takes the slowest case, or else the largest generated input', async () => {
  const cases = { 'long.in': '0000000001\n', 'long.out': '0\n', 'slow.in': '9999\n', 'slow.out': '0\n' };
  const options = { input: undefined, seconds: 1 };
  expect((await profile('a.c', BUSY, options, cases)).input).toBe('the case slow');
  const description = { 'input.ts': described(".line('n', r.count(1, 9999))") };
  expect((await profile('a.c', BUSY, options, description)).input).toContain('of the largest size');
  await expect(profile('a.c', BUSY, options, {})).rejects.toThrow('Name an input with --input');
});

testWith('rustc')('another language is refused plainly', async () => {
  await expect(profile('a.rs', 'fn main() {}')).rejects.toThrow('It cannot do that in rust.');
});

test('an abort rejects', async () => {
  const controller = new AbortController();
  const onEvent = ({ progress }) => progress?.stage === 'sampling' && setTimeout(() => controller.abort(), 200);
  const running = profile('a.js', 'for (;;);', { seconds: 100, signal: controller.signal, onEvent });
  await expect(running).rejects.toMatchObject({ name: 'AbortError' });
});
