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
    'solvers/linked.py': 'def f(graph: Node): pass',
    'solvers/py.py': 'def f(n): return {n}',
  });
  expect(
    Object.values(cells)
      .map(({ verdict, detail }) => `${verdict} ${/set|Map|Node/.exec(detail.message)}`)
      .sort(),
  ).toEqual(['FAIL Map', 'FAIL Node', 'FAIL set', 'FAIL set']);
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
  await engine.generate({
    problem,
    size: 2,
    seed: 1,
    count: 1,
    onInput: async (input) => inputs.push(String(input)) > 0,
  });
  expect(inputs).toEqual([expect.stringMatching(/^\[\d,\d\]\n$/)]);
  const { counterexample } = await engine.stress({ problem, solver: 'mine.js', reference: 'right.js', seed: 1 });
  expect(counterexample).toMatchObject({ input: '[6]\n', message: 'expected 6, found 5' });
});

/** The verdicts of solvers that define `name`, on one case. */
async function verdictsOf(name, input, answer, solvers) {
  const files = Object.entries(solvers).map(([file, source]) => [`solvers/${file}`, source]);
  const problem = { 'cases/1.in': `${input}\n`, 'cases/1.out': `${answer}\n`, ...Object.fromEntries(files) };
  return (await judge(problem, { function: name })).verdicts;
}

const method = (text) => `class Solution:\n    def ${text.replaceAll('\n', '\n        ')}`;

testWith('python3')('a function that returns nothing is judged on its first argument', async () => {
  const verdicts = await verdictsOf('flip', '[1,2,3]', '[3,2,1]', {
    'typed.py': method('flip(self, a: List[int]) -> None:\na.reverse()'),
    'bare.py': method('flip(self, a):\ndef inner(): return 1\na.reverse()'),
    'copy.py': method('flip(self, a: List[int]) -> None:\nreturn a[::-1]'),
    'forgot.py': method('flip(self, a: List[int]) -> List[int]:\na.reverse()'),
    'path.py': method('flip(self, a):\nif not a: return a\na.reverse()'),
    'js-bare.js': 'var flip = function (a) { function inner() { return 1; } a.reverse(); };',
    'js-empty.js': 'var flip = function (a) {};',
    'js-forgot.js': '/** @return {number[]} */\nvar flip = function (a) { a.reverse(); };',
    'js-path.js': 'function flip(a) { if (a.length === 0) { return a; } a.reverse(); }',
    'ts.ts': 'function flip(a: number[]): void { a.reverse(); }',
  });
  expect(verdicts).toEqual({
    ...{ typed: 'AC', bare: 'AC', copy: 'WA', forgot: 'WA', path: 'WA' },
    ...{ 'js-bare': 'AC', 'js-empty': 'WA', 'js-forgot': 'WA', 'js-path': 'WA', ts: 'AC' },
  });
});

testWith('python3')('a function named solution must return its result', async () => {
  const idle = { 'py.py': 'def solution(a): pass', 'js.js': 'function solution(a) {}' };
  const explicit = { 'none.py': 'def solution(a): return None', 'null.js': 'const solution = (a) => null;' };
  expect(await verdictsOf('solution', '[1]', '[1]', idle)).toEqual({ py: 'WA', js: 'WA' });
  expect(await verdictsOf('solution', '[1]', 'null', { ...idle, ...explicit })).toEqual({
    py: 'WA',
    js: 'WA',
    none: 'AC',
    null: 'AC',
  });
});

testWith('python3')('an empty list is [], and neither a missing return nor a cycle passes for it', async () => {
  const verdicts = await verdictsOf('rest', '[4]', '[]', {
    'typed.py': method('rest(self, head: Optional[ListNode]) -> ListNode | None:\nreturn head.next'),
    'bare.py': method('rest(self, head):\nreturn head.next'),
    'idle.py': method('rest(self, head: ListNode) -> ListNode:\npass'),
    'ring.py': method('rest(self, head: ListNode) -> ListNode:\nhead.next = head\nreturn head'),
    'js.js': 'var rest = (head) => head.next;',
    'js-ring.js': '/** @param {ListNode} x */\nfunction rest(x) { return (x.next = x); }',
  });
  expect(verdicts).toEqual({ typed: 'AC', bare: 'AC', idle: 'WA', ring: 'WA', js: 'AC', 'js-ring': 'WA' });
});

testWith(
  'python3',
  'javac',
  'g++',
)('trees are passed level by level, to the right overload, with the implicit imports', async () => {
  const solvers = {
    'py.py': `class TreeNode:\n    def __init__(self, x): self.val, self.left, self.right = x, None, None\n${method('mirror(self, t: "TreeNode") -> None:\nif t: t.left, t.right = t.right, t.left; self.mirror(t.left); self.mirror(t.right)')}`,
    'ts.ts':
      'function mirror(t: TreeNode | null): void { if (t) { [t.left, t.right] = [t.right, t.left]; mirror(t.left); mirror(t.right); } }',
    'java.java': `import java.math.BigInteger;
      class Solution {
        public void mirror(Set<Integer> unused) {}
        private void mirror(int[] unused) {}
        public void mirror(TreeNode t) { if (t == null) return; var p = new Pair<>(t.left, t.right); t.left = p.getValue(); t.right = p.getKey(); Stream.of(t.left, t.right).forEach(c -> mirror(c)); }
      }`,
    'cpp.cpp': `#include <utility>
      class Solution {
        void mirror(vector<int>& unused) {}
       public:
        void mirror(set<int>& unused) {}
        void mirror(TreeNode* t, int depth = 0) { if (t) swap(t->left, t->right), mirror(t->left), mirror(t->right); }
      };`,
  };
  expect(await verdictsOf('mirror', '[1,2,3,null,4]', '[1,3,2,null,null,4]', solvers)).toEqual({
    py: 'AC',
    ts: 'AC',
    java: 'AC',
    cpp: 'AC',
  });
});

testWith('python3')("LeetCode's Python has its modules, their names and deep recursion", async () => {
  const body =
    'go = cache(lambda i: i and 1 + go(i - 1))\nreturn [go(n), bisect([1], 1), bisect.bisect_left([1], 1), pow(2, 3, 5), lcm(4, 6)]';
  expect(
    await verdictsOf('f', '3000', '[3000,1,0,3,12]', { 'a.py': `import os\n${method(`f(self, n):\n${body}`)}` }),
  ).toEqual({ a: 'AC' });
});

testWith('python3')('another type is FAIL in dynamic languages too', async () => {
  const verdicts = await verdictsOf('f', '[1]', '[1]', {
    'dict.py': 'def f(a): return [{1: 2}]',
    'own.py': 'class Graph: pass\ndef f(a: Graph): return a.edges',
    'js.js': '/** @param {_Node} a */\nvar f = function (a) { return a.children; };',
    'api.py': 'def f(a):\n    return isBadVersion(a)',
  });
  expect(verdicts).toEqual({ dict: 'FAIL', own: 'FAIL', js: 'FAIL', api: 'FAIL' });
});

test('a large double is judged by its value', async () => {
  expect(await verdictsOf('f', '62', '4611686018427387904', { 'a.js': 'const f = (n) => 2 ** n;' })).toEqual({
    a: 'AC',
  });
});

test.each([
  [undefined, 'No', 'console.log("NO")', 'ignore-case'],
  [undefined, 'a 1\nb 2', 'console.log("b 2\\na 1")', 'ignore-order'],
  ['f', '["a"]', 'const f = () => ["A"];', 'ignore-case'],
  ['f', '[[1,2],[3]]', 'const f = () => [[3], [2, 1]];', 'ignore-order:deep'],
])('a WA names the setting that allows it (%s, %j)', async (name, answer, source, compare) => {
  const files = { 'cases/1.in': '1\n', 'cases/1.out': answer, 'solvers/a.js': source };
  const { cells } = await judge(files, { function: name });
  expect(cells.a).toMatchObject({
    verdict: 'WA',
    detail: { message: expect.stringContaining(`--compare ${compare},`) },
  });
  expect((await judge(files, { function: name, compare })).verdicts).toEqual({ a: 'AC' });
});

testWith('g++')('a class with its own includes may use a name that the implicit ones would take', async () => {
  const source = '#include <vector>\nint count = 1;\nclass Solution { public: int f(int n) { return n + count; } };';
  const { verdicts } = await judge({ 'a.cpp': source, '1.in': '1\n', '1.out': '2\n' }, { function: 'f' });
  expect(verdicts).toEqual({ a: 'AC' });
});

testWith('python3')('a result of another kind than the declared one is WA, though it prints alike', async () => {
  expect(
    await verdictsOf('same', '[1]', '[1]', {
      'node.py': method('same(self, head: ListNode) -> Optional[ListNode]:\nreturn head'),
      'array.py': method('same(self, head: ListNode) -> Optional[ListNode]:\nreturn [1]'),
      'unpacked.py': method('same(self, head: ListNode) -> List[int]:\nreturn head'),
      'array-js.js': '/** @param {ListNode} head\n * @return {ListNode} */\nvar same = function(head) { return [1]; };',
      'unpacked-js.js':
        '/** @param {ListNode} head\n * @return {number[]} */\nvar same = function(head) { return head; };',
    }),
  ).toEqual({ node: 'AC', array: 'WA', unpacked: 'WA', 'array-js': 'WA', 'unpacked-js': 'WA' });
});

testWith('python3')('the built-in next does not make an array a linked list', async () => {
  const source = method('first(self, list1):\nreturn next(x for x in list1 if x > 1)');
  expect(await verdictsOf('first', '[1,2]', '2', { 'a.py': source })).toEqual({ a: 'AC' });
});
