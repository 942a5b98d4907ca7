// Sources in the languages that every development machine has.
import { ONE_CASE, read, testWith } from '@reef/test-support';
import { expect } from 'vitest';
import { judge } from './engine.ts';
import { testAwkwardSource } from './language-checks.ts';

for (const [extension, tool, source] of [
  ['c', 'cc', '#include <stdio.h>\n// 똠\nint main() { puts("똠방"); }'],
  ['cpp', 'g++', '#include <cstdio>\n// 똠\nint main() { std::puts("똠방"); }'],
  ['py', 'python3', '# -*- coding: cp949 -*-\nprint("똠방")'],
  [
    'java',
    'javac',
    'package boj;\n// class Decoy {\nclass Helper {}\npublic class Main { public static void main(String[] a) { System.out.println("똠방"); } }',
  ],
  ['ts', 'node', 'export const solve = (): string => "똠방\\n";'],
]) {
  testAwkwardSource(extension, tool, source);
}

testWith('python3')('a Python solver can import a neighbour, which cannot hide the standard library', async () => {
  const { verdicts } = await judge(
    {
      ...ONE_CASE,
      'solvers/heapq.py': 'import heapq, three\nprint(heapq.nsmallest(1, [three.VALUE])[0])',
      'solvers/three.py': 'VALUE = 3',
    },
    { solvers: ['heapq'] },
  );
  expect(verdicts).toEqual({ heapq: 'AC' });
});

testWith('g++')('C++ that needs a newer standard gets one', async () => {
  const { verdicts } = await judge({
    ...ONE_CASE,
    'solvers/a.cpp':
      '#include <cstdio>\nconsteval int three() { return 3; }\nint main() { std::printf("%d", three()); }',
  });
  expect(verdicts).toEqual({ a: 'AC' });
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
