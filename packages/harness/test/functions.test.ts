// Problems whose solvers are functions.
import { benchExitCode } from '@reef/results/exit-codes';
import { described, folder, read, testWith, workspace } from '@reef/test-support';
import { expect, test } from 'vitest';
import { engineIn, judge } from './engine.ts';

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
      const { results } = await judge({ ...CASE, [`solvers/${file}`]: source }, { function: 'solution' });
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
    { cases: ['1'] },
  );
  expect(Object.values(cells).map(({ detail }) => detail.message)).toEqual(
    Array(3).fill(expect.stringContaining('--function solution')),
  );
});

test('adding a problem and a case, generating, stressing and benchmarking work on a function', async () => {
  const root = workspace({
    'mine.js': 'const total = (a) => a.reduce((x, y) => x + (y > 5 ? 5 : y), 0);',
    'right.js': 'var total = (a) => a.reduce((x, y) => x + y, 0);',
  });
  const engine = engineIn(root);
  await engine.addProblem({ id: 'add', function: 'total' });
  const readCase = async () => ({ input: Buffer.from('4\n5\n'), inputName: 'The input' });
  await engine.addCase({ problem: 'add', validate: true, readCase });
  const bench = await engine.bench({ problems: ['add'], seconds: 0.1 });
  expect([read(root, 'problems/add/cases/1.out'), benchExitCode(bench)]).toEqual(['9\n', 0]);
  const problem = folder({
    'problem.json': { function: 'total' },
    'input.ts': described(".line('a', r.array([1, 30], r.int(0, 9)))"),
  });
  const inputs = [];
  await engine.generate({ problem, size: 2, seed: 1, count: 1, onInput: async (text) => inputs.push(text) > 0 });
  expect(inputs).toEqual([expect.stringMatching(/^\[\d,\d\]\n$/)]);
  const { counterexample } = await engine.stress({ problem, solver: 'mine.js', reference: 'right.js', seed: 1 });
  expect(counterexample).toMatchObject({ input: '[6]\n', message: 'expected 6, found 5' });
});
