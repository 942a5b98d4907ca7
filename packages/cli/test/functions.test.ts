// Problems whose solvers are functions, or read and write named files.
import { join } from 'node:path';
import { described, folder, read, snapshot, testWith, workspace } from '@reef/test-support';
import { expect, test } from 'vitest';
import { judge, reef, reefJson } from './command.ts';

const CASE = {
  'cases/1.in': '[[1, 2], []]\n"가\\"\\n"\n9007199254740993\n0.5\ntrue\n',
  'cases/1.out': '["2", "가\\"\\n", "9007199254740994", "0.5", "true"]\n',
  'cases/2.in': '[[1, 3]]\n"\\u0041"\n-9223372036854775807\n0.5\ntrue\n',
  'cases/2.out': '["3", "A", "-9223372036854775806", "0.5", "true"]\n',
};

for (const [tool, file, source] of [
  [
    'python3',
    'a.py',
    'def solution(m, s, big, half, flag):\n    print("noise")\n    return (str(m[0][1]), s, str(big + 1), str(half), str(flag).lower())',
  ],
  [
    'python3',
    'b.py',
    'class Solution:\n    def solution(self, m: List[List[int]], s, big, half, flag):\n        print("noise")\n        return [str(m[0][1]), s, str(big + 1), str(half), "true"]',
  ],
  [
    'node',
    'a.js',
    'console.log("noise");\nfunction solution(m, s, big, half, flag) { return [m[0][1], s, big + 1n, half, flag].map(String); }',
  ],
  [
    'node',
    'a.ts',
    'export class Solution { solution(m: number[][], s: string, big: bigint, half: number, flag: boolean) { console.log("noise"); return [m[0][1], s, big + 1n, half, flag].map(String); } }',
  ],
  [
    'javac',
    'a.java',
    'class Solution { public List<String> solution(int[][] m, String s, long big, double half, boolean flag) { System.out.println("noise"); return List.of("" + m[0][1], s, "" + (big + 1), "" + half, "" + flag); } }',
  ],
  [
    'g++',
    'a.cpp',
    '#include <cstdio>\n#include <string>\n#include <vector>\nusing namespace std;\n#define size() oops\nint link = puts("noise");\nvector<string> solution(vector<vector<int>>& m, string s, long long big, double half, bool flag) { return {to_string(m[0][1]), s, to_string(big + 1), half == 0.5 ? "0.5" : "", flag ? "true" : ""}; }\nint main() { return 9; }',
  ],
]) {
  testWith(tool)(
    `a function in ${file} gets every type exactly, and what it prints is shown and not judged`,
    async () => {
      const { results } = await judge({ ...CASE, [`solvers/${file}`]: source }, ['--function', 'solution']);
      expect(results).toMatchObject(Array(2).fill({ verdict: 'AC', stderr: 'noise' }));
    },
  );
}

testWith(
  'g++',
  'javac',
  'python3',
)("an unsupported type is named, and is not the solver's fault", async () => {
  const { cells } = await judge({
    'problem.json': { function: 'f' },
    'cases/1.in': '1\n',
    'cases/1.out': '1\n',
    'solvers/cpp.cpp': '#include <set>\nclass Solution { public: std::set<int> f(int n) { return {}; } };',
    'solvers/java.java': 'class Solution { int f(Map<String, String> m) { return 1; } }',
    'solvers/linked.py': 'def f(head: ListNode): pass',
    'solvers/py.py': 'def f(n): return {n}',
  });
  expect(
    Object.values(cells)
      .map(({ verdict, detail }) => `${verdict} ${/set|Map|ListNode/.exec(detail.message)}`)
      .sort(),
  ).toEqual(['FAIL ListNode', 'FAIL Map', 'FAIL set', 'FAIL set']);
});

testWith(
  'python3',
  'javac',
  'g++',
)('a function that nothing calls gets a message that names the flag', async () => {
  const { cells } = await judge(
    {
      ...CASE,
      'solvers/py.py': 'def solution(n): return n',
      'solvers/java.java': 'class Solution { int solution() { return 1; } }',
      'solvers/cpp.cpp': 'int solution(int n) { return n; }',
    },
    ['--case', '1'],
  );
  expect(Object.values(cells).map(({ detail }) => detail.message)).toEqual(
    Array(3).fill(expect.stringContaining('--function solution')),
  );
});

test('new, case, gen, stress and bench work on a function', async () => {
  const root = workspace({
    'mine.js': 'const total = (a) => a.reduce((x, y) => x + (y > 5 ? 5 : y), 0);',
    'right.js': 'var total = (a) => a.reduce((x, y) => x + y, 0);',
  });
  await reef(root, ['new', 'add', '--function', 'total']);
  await reef(root, ['case', 'add'], { input: '4\n5\n' });
  expect([
    read(root, 'problems/add/cases/1.out'),
    (await reef(root, ['bench', 'add', '--seconds', '0.1'])).exitCode,
  ]).toEqual(['9\n', 0]);
  const problem = folder({
    'problem.json': { function: 'total' },
    'input.ts': described(".line('a', r.array([1, 30], r.int(0, 9)))"),
  });
  expect((await reef(problem, ['gen', '--size', '2'])).stdout).toMatch(/^\[\d,\d\]$/);
  const { counterexample } = await reefJson(root, [
    'stress',
    problem,
    '--solver',
    'mine.js',
    '--reference',
    'right.js',
    '--seed',
    '1',
  ]);
  expect(counterexample).toMatchObject({ input: '[6]\n', message: 'expected 6, found 5' });
});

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
  const { stdout } = await reef(root, ['import', join(folder({ 'a.prob': task }), 'a.prob')]);
  expect([JSON.parse(read(root, 'problems/cows/problem.json')).inputFile, stdout]).toEqual([
    'cow.in',
    expect.stringContaining('a pattern or a path'),
  ]);
});
