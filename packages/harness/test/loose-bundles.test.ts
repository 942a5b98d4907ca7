// Bundles of files in a plain folder.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { testExitCode } from '@reef/results/exit-codes';
import {
  folder,
  ONE_CASE,
  read,
  run,
  SUM,
  snapshot,
  testWith,
  toolPath,
  under,
  workspace,
  write,
} from '@reef/test-support';
import { expect, test } from 'vitest';
import { engineIn } from './engine.ts';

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
  const engine = engineIn(root);
  const { judged } = await engine.bundle({ problem: 'a.c', out: 'out/all.c' });
  expect(judged).toMatchObject({ ok: true, results: [{ verdict: 'AC' }] });
  expect((await run(join(root, 'out'), 'sh', ['-c', `${toolPath('cc')} all.c && ./a.out`])).stdout).toBe('3');
  expect(read(root, 'out/all.c')).toMatch(/#include <stdio\.h>[\s\S]*#include "absent\.h"/);
  const wrong = await engine.bundle({ problem: 'wrong.c', out: 'no.c' });
  expect([testExitCode(wrong.judged), existsSync(join(root, 'no.c'))]).toEqual([1, false]);
});

testWith('python3')('a Python bundle holds its local modules and packages', async () => {
  const root = folder({
    ...ONE_CASE,
    'a.py': 'from __future__ import annotations\nfrom lib.add import add\nprint(add(*map(int, input().split())))',
    'lib/add.py': 'from . import zero\ndef add(a, b): return a + b + zero.ZERO',
    'lib/zero.py': 'ZERO = len("""\\\\ "가" """) - 6',
  });
  const { code } = await engineIn(root).bundle({ problem: 'a.py' });
  expect((await run(folder({ 'all.py': code }), 'python3', ['all.py'], { input: '4 5' })).stdout).toBe('9');
});

const PRINTS_THREE = '#include <stdio.h>\nint main(void) { printf("%d\\n", three()); }\n';
const THREE = 'int three(void) { return 3; }\n';

testWith('cc')('conditions, comments and continued lines keep their meaning in a C bundle', async () => {
  const root = folder({
    ...ONE_CASE,
    'a.c': [
      '#if 0\n#include "once.h"\n#else\n#  include /* which */ \\\n "once.h" /* a comment that\n goes on */\n#endif',
      '// not this one: \\\n#include "error.h"',
      'const char *raw = R"-(\n#include "error.h"\n)-", *open = "/*";',
      '/* first */ #include "once.h"',
      '#include "half.h"\n#include "half.h"',
      '#include "step.h"\n#undef STEP_H\n#define one another\n#include "step.h"\n#undef one',
      '#if __has_include("tail.h")\n#include "tail.h"\n#endif',
      'int three(void) { return once + half + again + one + another + tail + (raw[1] == 35) - 4; }',
      PRINTS_THREE,
    ].join('\n'),
    'once.h': '\ufeff#pragma once /* a comment that\r\n goes on */\r\nint once = 1;\r\n',
    'half.h': '#ifndef HALF\n#define HALF\nint half = 1;\n#else\nint again = 1;\n#endif\n',
    'step.h': '#ifndef STEP_H\n#define STEP_H\nint one = 1;\n#endif\n',
    'tail.h': 'int tail = 1; // ends in \\',
    'error.h': '#error not included\n',
  });
  expect((await engineIn(root).test({ problems: ['a.c'] })).ok).toBe(true);
  const { judged, code } = await engineIn(root).bundle({ problem: 'a.c' });
  expect(judged.results).toMatchObject([{ verdict: 'AC' }]);
  expect(String(code)).toContain('/* a comment that\n goes on */');
});

testWith('cc')('a C bundle keeps bytes that are not UTF-8', async () => {
  const text = Buffer.from('char *word = "\xb0\xa1\xe9";', 'latin1');
  const root = folder({ 'a.c': '#include "word.h"\nint main(void) {}', 'word.h': text });
  expect((await engineIn(root).bundle({ problem: 'a.c' })).code.includes(text)).toBe(true);
});

testWith('cc')("a bundle is judged without the user's flags and search paths, and names them", async () => {
  const root = workspace({
    ...ONE_CASE,
    'reef.config.json': { languages: { c: { flags: ['-std=c99', '-D', 'MINE', '-include', 'forced.h'] } } },
    'forced.h': '#define FORCED 3\n',
    'lib/three.h': THREE,
    'defined.c': `#ifdef MINE\n${THREE}#endif\n${PRINTS_THREE}`,
    'forced.c': `int three(void) { return FORCED; }\n${PRINTS_THREE}`,
    'computed.c': `#define NAME <three.h>\n#include NAME\n${PRINTS_THREE}`,
    'plain.c': `#if __STDC_VERSION__ == 199901L\n#include <three.h>\n#endif\n${PRINTS_THREE}`,
  });
  const engine = engineIn(root, { CPATH: join(root, 'lib') });
  for (const [problem, verdict] of [
    ['defined.c', 'CE'],
    ['forced.c', 'CE'],
    ['computed.c', 'CE'],
    ['plain.c', 'AC'],
  ]) {
    expect((await engine.test({ problems: [problem] })).ok, problem).toBe(true);
    expect(await engine.bundle({ problem }), problem).toMatchObject({
      judged: { results: [{ verdict }] },
      note: expect.stringContaining('-D MINE, -include forced.h, CPATH'),
    });
  }
});

testWith('python3')('a Python bundle carries the modules that it can find, and fails for the rest', async () => {
  const library = folder({ 'far.py': 'THREE = 3' });
  const prints = 'from far import THREE\nprint(THREE)';
  const root = folder({
    ...under('work', {
      ...ONE_CASE,
      'literal.py': `import sys\nsys.path.append(${JSON.stringify(library)})\n${prints}`,
      'near.py': `import os, sys\nsys.path.insert(0, os.path.join(os.path.dirname(__file__), '..', 'lib'))\n${prints}`,
      'computed.py': `import sys\nplace = ${JSON.stringify(library)}\nsys.path.append(place)\n${prints}`,
      'dynamic.py': 'print(__import__("far").THREE)',
    }),
    'lib/far.py': 'import decimal, zlib\nTHREE = decimal.Decimal(3)',
  });
  const verdictOf = async (problem, env) =>
    (await engineIn(join(root, 'work'), env).bundle({ problem })).judged.results[0].verdict;
  expect([
    await verdictOf('literal.py'),
    await verdictOf('near.py'),
    await verdictOf('computed.py'),
    await verdictOf('dynamic.py', { PYTHONPATH: library }),
  ]).toEqual(['AC', 'AC', 'RE', 'RE']);
});

testWith('python3')("a Python bundle keeps each file's encoding, docstring and future imports", async () => {
  const main = [
    '# coding: latin-1\n"""doc"""\nfrom __future__ import (\n  annotations,\n)\nimport korean, plain',
    'text = """\nfrom __future__ import braces\n"""',
    'print(__doc__, ord("\xe9"), ord(korean.WORD), ord(plain.WORD), plain.f.__annotations__["a"], len(text))',
  ];
  const root = folder({
    'a.py': Buffer.from(main.join('\n'), 'latin1'),
    'korean.py': Buffer.from('# coding: cp949\nWORD = "\xb0\xa1"', 'latin1'),
    'plain.py': 'WORD = "나"\ndef f(a: 1 + 1): pass',
  });
  const { code } = await engineIn(root).bundle({ problem: 'a.py' });
  expect((await run(folder({ 'all.py': code }), 'python3', ['all.py'])).stdout).toBe('doc 233 44032 45208 2 31');
});

test('out replaces an earlier bundle, and no file that the solver or the problem uses', async () => {
  const files = {
    ...ONE_CASE,
    'a.js': 'console.log(require("./three.cjs"))',
    'three.cjs': 'module.exports = 3',
    'brute.py': 'import slow',
    'slow.py': 'print(3)',
    'gen.c': '#include "random.h"',
    'random.h': '',
    'reef.config.json': '{}',
  };
  const root = folder(files);
  for (const out of Object.keys(files))
    await expect(engineIn(root).bundle({ problem: 'a.js', out, force: true }), out).rejects.toThrow('would overwrite');
  expect(snapshot(root)).toMatchObject(files);

  const alone = folder({ ...ONE_CASE, 'a.js': SUM });
  const bundle = (options) => engineIn(alone).bundle({ out: 'Main.js', ...options });
  expect([(await bundle()).judged.ok, (await bundle()).judged.ok]).toEqual([true, true]);
  write(alone, { 'Main.js': '// another solver' });
  await expect(bundle()).rejects.toThrow('has the solvers Main, a');
  await expect(bundle({ solver: 'a' })).rejects.toThrow('would overwrite');
});

test('force writes a bundle that fails', async () => {
  const root = folder({ ...ONE_CASE, 'solvers/a.js': 'console.log(0)' });
  const { judged } = await engineIn(root).bundle({ out: 'Main.js', force: true });
  expect([judged.results[0].verdict, read(root, 'Main.js')]).toEqual(['WA', 'console.log(0);\n']);
});

test('a bundle does not replace a neighbour that has cases of its own', async () => {
  const root = folder({ 'a.js': 'console.log(1)', 'b.js': 'console.log(2)', 'b1.in': '', 'b1.out': '2\n' });
  await expect(engineIn(root).bundle({ problem: 'a.js', out: 'b.js' })).rejects.toThrow('cases of its own');
});
