// Problems whose solvers read and write named files.
import { join } from 'node:path';
import { folder, read, snapshot, testWith, workspace } from '@reef/test-support';
import { expect, test } from 'vitest';
import { engineIn, judge } from './engine.ts';

testWith('python3')('each run has its own named files, besides its streams', async () => {
  const files = {
    'problem.json': { inputFile: 'input.txt', outputFile: 'output.txt' },
    'cases/1.in': '5\r\n',
    'cases/1.out': '5\n',
    'solvers/files.py':
      'import sys\nsys.stdin = open("input.txt")\nprint(input(), file=open("output.txt", "w"))\nprint("noise")\nopen("input.txt", "w")',
    'solvers/streams.py': 'print(input())',
    'solvers/wrong-file.py': 'print(5)\nprint(6, file=open("output.txt", "w"))',
  };
  const { verdicts, root } = await judge(files);
  expect([verdicts, Object.keys(snapshot(root)).sort(), read(root, 'cases/1.in')]).toEqual([
    { files: 'AC', streams: 'AC', 'wrong-file': 'WA' },
    Object.keys(files).sort(),
    '5\r\n',
  ]);
});

test("Competitive Companion's file names carry over", async () => {
  const task = {
    name: 'Cows',
    tests: [],
    input: { type: 'file', fileName: 'cow.in' },
    output: { type: 'file', fileName: '../cow.out' },
  };
  const root = workspace();
  const { imported } = await engineIn(root).importProblems({
    paths: [join(folder({ 'a.prob': task }), 'a.prob')],
    language: 'typescript',
    onStart() {},
    onImported() {},
    onError() {},
  });
  expect([JSON.parse(read(root, 'problems/cows/problem.json')).inputFile, imported[0].skipped]).toEqual([
    'cow.in',
    expect.arrayContaining([expect.stringContaining('a pattern or a path')]),
  ]);
});
