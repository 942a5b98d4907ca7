// Files in a plain folder: running, testing, debugging, stressing and bundling them.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { folder, generatorInC, inC, ONE_CASE, read, run, testWith, toolPath, workspace } from '@reef/test-support';
import { expect, test } from 'vitest';
import { inTerminal, judge, reef, reefJson, runPrinted } from './command.ts';

const ECHO = "console.error('thinking'); process.stdout.write(require('fs').readFileSync('/dev/stdin'));";
const casesOf = ({ results }) => results.map((cell) => `${cell.problem} ${cell.case} ${cell.verdict}`);

test('run passes output through untouched, and says the rest on standard error', async () => {
  const root = folder({
    'a.js': ECHO,
    'b.ts': 'export const solve = (text: string) => text + text;',
    'c.js': '\nnull.x',
    'in.txt': '7\r\n',
  });
  expect(await reef(root, ['run', 'a.js'], { input: '\u001b[1m x' })).toMatchObject({
    exitCode: 0,
    stdout: '\u001b[1m x',
    stderr: expect.stringMatching(/^thinking\na\.js ended with exit code 0: .*wall/),
  });
  expect((await reef(root, ['run', 'b.ts', '--input', 'in.txt'])).stdout).toBe('7\n7');
  expect(await reef(root, ['run', 'c.js'])).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('c.js:2') });
});

testWith('tmux', 'cc')('run streams on a terminal, and waiting for typing is no time-out', async () => {
  const root = folder({
    'a.c':
      '#include <stdio.h>\nint main(void) { int n; puts("ready"); while (scanf("%d", &n) == 1) printf("twice %d\\n", 2 * n); }',
  });
  await inTerminal(root, ['run', 'a.c', '--time-limit', '50'], async (press) => {
    await press([''], 'ready');
    await new Promise((waited) => setTimeout(waited, 1300));
    await press(['21', 'Enter'], 'twice 42');
    await press(['C-d'], '');
  });
});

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
  expect(casesOf(await reefJson(root, ['test', '.']))).toEqual([
    'a.js a-big AC',
    'a.js a1 AC',
    'b.js b1 AC',
    'b.js cph-sample-1 WA',
  ]);
  expect((await reef(root, ['test', 'a.js', '--case', 'a?', '--verbose'])).stdout).toMatch(
    /^a\.js a +a1 +AC +[\d.]+ ms .*\n {2}\| thinking\n\n/,
  );
});

testWith('cc')('stress takes its parts from flags or from their names, and shrinks by inferred validity', async () => {
  const generator = generatorInC(
    'int n = 2 + rand() % 9; printf("%d\\n", n); while (n--) printf("%d%c", 10 + rand() % 40, n ? 32 : 10)',
  );
  const root = folder({ 'a.c': inC('sum + (sum > 65)'), 'brute.c': inC('sum'), 'gen.c': generator, 'b.c': '' });
  const { counterexample, notes } = await reefJson(root, [
    'stress',
    'a.c',
    '--reference',
    'brute.c',
    '--generator',
    'gen.c',
    '--seed',
    '1',
    '--no-save',
  ]);
  expect([counterexample.input, counterexample.expected, notes]).toEqual([
    expect.stringMatching(/^[23]\n[1-4]\d( [1-4]\d)+\n$/),
    '66\n',
    [expect.stringContaining('inferred')],
  ]);
  const { stdout } = await reef(root, ['stress', 'a.c']);
  expect(stdout).toContain('Saved as cases/a-stress-');
  expect((await runPrinted(root, /rerun: +(.*)/.exec(stdout)[1])).exitCode).toBe(1);
});

testWith(
  'g++',
  'rustc',
  'javac',
)('--debug fails a right answer on a finding, led by its line, and does not stick', async () => {
  const files = {
    ...ONE_CASE,
    'solvers/index.cpp':
      '#include <cstdio>\n#include <vector>\nint main() { std::vector<int> v(3); v.reserve(9); int unused;\n  v[4] = 1;\n  puts("3"); }',
    'solvers/leak.c': '#include <stdio.h>\n#include <stdlib.h>\nint main(void) { return !malloc(9) || puts("3") < 0; }',
    'solvers/overflow.c': '#include <stdio.h>\nint main(void) { volatile int big = 2e9;\n  big += big;\n  puts("3"); }',
    'solvers/rust.rs': 'fn main() {\n  let _ = std::hint::black_box(250u8) + 9;\n  println!("3"); }',
    'solvers/java.java':
      'public class Main { public static void main(String[] a) {\n  assert 1 > 2;\n  System.out.println(3); } }',
  };
  const { cells, root, stderr } = await judge(files, ['--debug']);
  expect(Object.fromEntries(Object.entries(cells).map(([name, { detail }]) => [name, detail?.message]))).toEqual({
    index: expect.stringMatching(/^solvers\/index\.cpp:4: attempt to subscript.*\n {2}v\[4\] = 1;/),
    leak: undefined,
    overflow: expect.stringMatching(/^solvers\/overflow\.c:3: signed integer overflow.*\n {2}big \+= big;/),
    rust: expect.stringMatching(/^solvers\/rust\.rs:2: attempt to add with overflow/),
    java: expect.stringMatching(/^solvers\/java\.java:2: AssertionError/),
  });
  expect([stderr.includes('unused'), (await reef(root, ['test', '.'])).exitCode]).toEqual([true, 0]);
});

testWith('cc')('a plain cause is said: a crash, an answer in a file, the form of a number, a near miss', async () => {
  const printing = (body) => `#include <stdio.h>\nint main(void) { ${body}; }`;
  const { cells } = await judge({
    'cases/1.in': '\n',
    'cases/1.out': '0.5\n',
    'solvers/crash.c': printing('volatile int* nowhere = 0; return *nowhere'),
    'solvers/file.c': printing('freopen("out.txt", "w", stdout); puts("0.5")'),
    'solvers/form.c': printing('puts("0.50")'),
    'solvers/near.c': printing('puts("0.5000001")'),
  });
  expect(['crash', 'file', 'form', 'near'].map((name) => cells[name].detail.message)).toEqual(
    ['--debug', 'writes to out.txt', 'another form', 'float:1e-6'].map((text) => expect.stringContaining(text)),
  );
});

testWith('cc')("a C bundle has each of the user's headers once, and keeps its conditions", async () => {
  const root = workspace({
    ...ONE_CASE,
    'reef.config.json': { languages: { c: { flags: ['-Ilibrary'] } } },
    'a.c':
      '#include <stdio.h>\n#ifdef LOCAL\n#include "two.h"\n#include "absent.h"\n#endif\n/*\n#include "one.h"\n*/\n#include "two.h"\n#include <atcoder/one>\nint main(void) { printf("%d\\n", one() + two()); }',
    'two.h': '#pragma once\n#include <atcoder/one>\nint two(void) { return one() + 1; }',
    'library/atcoder/one': '#ifndef ONE\n#define ONE\nint one(void) { return 1; }\n#endif // ONE\n',
    'wrong.c': 'int main(void) {}',
  });
  expect((await reef(root, ['bundle', 'a.c', '--out', 'out/all.c'])).stderr).toContain('AC on 1 stored case');
  expect((await run(join(root, 'out'), 'sh', ['-c', `${toolPath('cc')} all.c && ./a.out`])).stdout).toBe('3');
  expect(read(root, 'out/all.c')).toMatch(/#include <stdio\.h>[\s\S]*#include "absent\.h"/);
  expect([(await reef(root, ['bundle', 'wrong.c', '--out', 'no.c'])).exitCode, existsSync(join(root, 'no.c'))]).toEqual(
    [1, false],
  );
});

testWith('python3')('a Python bundle holds its local modules and packages', async () => {
  const root = folder({
    ...ONE_CASE,
    'a.py': 'from __future__ import annotations\nfrom lib.add import add\nprint(add(*map(int, input().split())))',
    'lib/add.py': 'from . import zero\ndef add(a, b): return a + b + zero.ZERO',
    'lib/zero.py': 'ZERO = len("""\\\\ "가" """) - 6',
  });
  const { stdout } = await reef(root, ['bundle', 'a.py']);
  expect((await run(folder({ 'all.py': stdout }), 'python3', ['all.py'], { input: '4 5' })).stdout).toBe('9');
});

for (const [language, tool] of [
  ['go', 'go'],
  ['kotlin', 'kotlinc'],
  ['pypy', 'pypy3'],
]) {
  testWith(tool)(`${language} is built in, with a template`, async () => {
    const root = workspace();
    await reef(root, ['new', 'sum', '--language', language]);
    expect(casesOf(await reefJson(root, ['test']))).toEqual(['sum starter-sum AC']);
  });
}

testWith('python3', 'pypy3')('when CPython is too slow, PyPy is suggested', async () => {
  const { cells } = await judge({ ...ONE_CASE, 'a.py': 'for _ in range(10**9): pass' }, ['--time-limit', '200']);
  expect(cells.a.detail.message).toContain('PyPy is installed');
});

testWith('clang++')('bits/stdc++.h is supplied where the library has none', async () => {
  const { verdicts, cells } = await judge({
    ...ONE_CASE,
    'reef.config.json': { languages: { cpp: { tool: 'clang++', flags: ['-stdlib=libc++'] } } },
    'a.cpp':
      '#include <bits/stdc++.h>\n#ifndef _LIBCPP_VERSION\n#error\n#endif\nint main() { std::cout << std::gcd(6, 9); }',
  });
  expect(verdicts, cells.a.detail?.message).toEqual({ a: 'AC' });
});

testWith('cc', 'python3')(
  'what runs by hand runs here: defines, own places, old encodings, and input that is opened for writing',
  async () => {
    const korean = (text) => Buffer.from(text.replace('합', '\xc7\xd5'), 'latin1');
    const { verdicts, root } = await judge({
      'reef.config.json': { languages: { c: { flags: ['-O1'] } } },
      'cases/1.in': '1\n',
      'cases/1.out': korean('합\r\n'),
      'src/word.h': korean('#define WORD "합"'),
      'src/word.py': korean('WORD = "합"'),
      'src/word.txt': '합',
      'solvers/c.C':
        '#include <stdio.h>\n#include "word.h"\nint main(void) { fopen("/dev/stdin", "w"); puts(ONLINE_JUDGE && BOJ ? WORD : ""); }',
      'solvers/py.py': 'from word import WORD\nprint(WORD)',
      'solvers/js.js':
        "const fs = require('fs'); fs.readFileSync('dev/stdin'); console.log(fs.readFileSync(__dirname + '/../src/word.txt', 'utf8'));",
    });
    expect([verdicts, read(root, 'cases/1.in')]).toEqual([{ c: 'AC', js: 'AC', py: 'AC' }, '1\n']);
  },
);
