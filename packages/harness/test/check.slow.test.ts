// Checking solutions, and other tools' problems where they lie.
import { join } from 'node:path';
import { checkExitCode } from '@reef/results/exit-codes';
import { folder, generatorInC, inC, read, snapshot, testWith, under, workspace, write } from '@reef/test-support';
import { expect } from 'vitest';
import { reefIn } from './engine.ts';
import { generateIn, importInto, validateIn } from './operations.ts';

const test = testWith('cc', 'python3');
const SUM = {
  'metadata.yaml': 'title: Sum\ntimeLimitMs: 300\nmemoryLimitMb: 128\n',
  'correct_a.c': inC('sum'),
  'correct_b.c': inC('sum + 0'),
  'generator.c': generatorInC('printf("3\\n%d %d %d\\n", 1 + rand() % 99, 1 + rand() % 99, 1 + rand() % 99)'),
  'singlegen_one.py': 'print("1\\n4")',
  'validator.py': 'n = int(input())\na = list(map(int, input().split()))\nassert len(a) == n > 0 and min(a) >= 1',
};
const collection = (extra = {}) => folder({ ...under('testcase/boj/1000', SUM), 'third_party/README': '', ...extra });
const WRONG = inC('sum + (sum > 20)');

/** The document, with its exit code and the warnings that came as events. */
async function check(root, options, env) {
  const warnings = [];
  const onEvent = (event) => event.type === 'warning' && warnings.push(event.message);
  const document = await (await reefIn(root, env)).check({ paths: ['.'], onEvent, ...options });
  return { ...document, exitCode: checkExitCode(document), warnings };
}

test('an answer that no second reference has confirmed is said to be so', async () => {
  const { 'correct_b.c': _, ...alone } = SUM;
  const collections = [collection(under('testcase/boj/2000', alone))];
  const { solutions } = await check(folder({ '1000.c': WRONG, '2000.c': WRONG }), { collections });
  expect(solutions.map(({ notes }) => notes)).toEqual([[], [expect.stringContaining('one reference alone')]]);
});

test('a folder gets every outcome, and a second run redoes only what changed', async () => {
  const problems = collection({
    ...under('testcase/boj/2000', { ...SUM, 'correct_b.c': WRONG }),
    ...under('testcase/boj/3000', { 'metadata.yaml': '', 'a.in': '1\n4\n', 'a.out': '4\n' }),
  });
  const mine = folder({
    '1000.c': inC('sum - 0'),
    '1000/b.c': WRONG,
    '2000.c': WRONG,
    '3000.c': inC('sum'),
    '4000.c': '',
    'class/1000. Other/a.c': '',
    'SWEA/D1/1000. x/x.c': '',
  });
  const options = { collections: [problems], runs: 30 };
  const first = await check(mine, options);
  const outcomes = ({ solutions }) =>
    Object.fromEntries(
      solutions.map(({ file, outcome, remembered }) => [file, `${outcome}${remembered ? ', remembered' : ''}`]),
    );
  expect([first.exitCode, outcomes(first)]).toEqual([
    1,
    {
      '1000.c': 'agrees',
      '1000/b.c': 'differs',
      '2000.c': 'broken',
      '3000.c': 'inconclusive',
      '4000.c': 'unchecked',
      'class/1000. Other/a.c': 'unchecked',
      'SWEA/D1/1000. x/x.c': 'unchecked',
    },
  ]);
  expect(first.solutions.find(({ file }) => file === '1000.c')).toMatchObject({
    problem: '1000',
    storedRuns: 1,
    runs: 30,
    counterexample: null,
  });

  write(mine, { '1000/b.c': inC('sum * 1') });
  write(problems, { 'testcase/boj/3000/a.out': '4 \n' });
  const second = await check(mine, options);
  expect([second.exitCode, outcomes(second)]).toMatchObject([
    2,
    { '1000.c': 'agrees, remembered', '1000/b.c': 'agrees', '3000.c': 'inconclusive' },
  ]);
  expect((await check(mine, { ...options, paths: ['1000'], fresh: true })).solutions).toMatchObject([
    { remembered: false },
  ]);
});

test("with no collection it says how to get one, and the user's own config can name one", async () => {
  const [mine, home] = [folder({ '1000.c': inC('sum') }), folder()];
  const checkMine = () => check(mine, { paths: ['1000.c'], runs: 5 }, { XDG_CONFIG_HOME: home });
  expect(await checkMine()).toMatchObject({ exitCode: 3, warnings: [expect.stringContaining('git clone')] });
  write(home, { 'reef/reef.config.json': { collections: [collection()] } });
  expect((await checkMine()).exitCode).toBe(0);
});

test('a testcase.ac folder is judged, generated from and validated where it lies, by its own rules', async () => {
  const problems = collection({
    'testcase/boj/1000/rejected.c': WRONG,
    'testcase/boj/1000/correct_slow.py': 'import time\nwhile time.process_time() < 0.5: pass\nprint(4)',
  });
  const before = snapshot(problems);
  const here = join(problems, 'testcase/boj/1000');
  const reef = await reefIn(here);
  expect(await reef.test()).toMatchObject({
    ok: true,
    results: Array(4).fill({ case: 'singlegen_one', verdict: 'AC' }),
  });
  expect([(await validateIn(here)).inputs, await generateIn(here)]).toMatchObject([
    [{ valid: true }],
    [expect.stringMatching(/^3\n/)],
  ]);
  expect([(await reef.stress({ solver: 'rejected', shrinkSeconds: 0.1 })).outcome, snapshot(problems)]).toEqual([
    'differs',
    before,
  ]);
});

test("an untested solution never computes answers, whatever the order of imports, and sites' ids stay apart", async () => {
  const archive = folder({
    '백준/Bronze/1000. Sum/Sum.py': 'print(42)',
    ...under('SWEA/D1/1000. x', {
      'x.py': 'print("#1", input())',
      'sample_input.txt': '5\n',
      'sample_output.txt': '#1 5\n',
    }),
  });
  const root = workspace();
  await importInto(
    root,
    archive,
    collection(Object.fromEntries(['a', 'b'].map((year) => [`testcase/koi/${year}/1/metadata.yaml`, '']))),
  );
  const reef = await reefIn(root);
  expect((await reef.list()).problems.map(({ id }) => id)).toEqual(['1000', 'koi-a-1', 'koi-b-1', 'swea-1000']);
  const { results } = await reef.test({ problems: ['1000', 'swea-1000'], solvers: ['accepted'] });
  expect([read(root, 'problems/1000/cases/singlegen_one.out'), results.map(({ verdict }) => verdict)]).toEqual([
    '4\n',
    ['WA', 'AC'],
  ]);
});

test("a Kattis package keeps its constants and its groups' arguments where it lies", async () => {
  const root = folder({
    'problem.yaml': 'problem_format_version: 2025-09\nconstants: { word: "Yes" }',
    ...Object.fromEntries(
      ['sample', 'secret'].flatMap((group) => [
        [`data/${group}/1.in`, '\n'],
        [`data/${group}/1.ans`, 'YES\n'],
      ]),
    ),
    'data/secret/test_group.yaml': 'output_validator_args: [case_sensitive]',
    'submissions/wrong_answer/a.py': 'print("{{word}}")',
  });
  expect((await (await reefIn(root)).test()).results.map((cell) => `${cell.case} ${cell.verdict}`)).toEqual([
    'sample-1 AC',
    'secret-1 WA',
  ]);
});

test('Programmers examples are read from the README, in the order of the parameters, and prove little', async () => {
  const readme = (rows) =>
    `<table><tr><th>a</th></tr><tr><td>1</td></tr></table><h5>입출력 예</h5><table><tr><th>words</th><th>n</th><th>result</th></tr>${rows}</table>`;
  const solution = 'def solution(n, words):\n    return words[n]';
  const mine = folder({
    ...under('프로그래머스/1/11. a', {
      'a.py': solution,
      'README.md': readme('<tr><td>[&quot;x&quot;, "&lt;y"]</td><td><code>1</code></td><td>"&lt;y"</td></tr>'),
    }),
    ...under('프로그래머스/1/12. b', {
      'b.py': solution,
      'README.md': readme('<tr><td>["x"]</td><td>0</td><td>"y"</td></tr>'),
    }),
    ...under('프로그래머스/1/13. c', {
      'c.py': solution,
      'README.md': readme('<tr><td>x, y</td><td>0</td><td>x</td></tr>'),
    }),
  });
  const { solutions } = await check(mine);
  expect(solutions).toMatchObject([
    { outcome: 'inconclusive', storedRuns: 1, message: expect.stringContaining('It passed') },
    { outcome: 'differs' },
    { outcome: 'unchecked', message: expect.stringContaining('"x, y" in row 1 cannot be read without guessing') },
  ]);
});

const TRIPLE = under('testcase/boj/1000', {
  'metadata.yaml': 'title: Triple',
  'correct.py': 'print(3 * int(input()))',
  'generator.py': 'import sys\nprint(1 + int(sys.argv[1]) % 997)',
  'sample.in': '500\n',
  'sample.out': '1500\n',
});

/** Each file's result against the problem that triples a number. */
async function checkTriple(files, options) {
  const { solutions } = await check(folder(files), { collections: [folder(TRIPLE)], runs: 5, ...options });
  return Object.fromEntries(solutions.map((solution) => [solution.file, solution]));
}

test('a guessed number blames only a solution that could be for that problem', async () => {
  const OTHER = 'print(-int(input()))';
  const files = {
    'a/1000.py': OTHER,
    'b/1000.py': 'print(1500)',
    'c/1000.py': 'n = int(input())\nprint(3 * n * (n % 2))',
    'd/1000.py': 'print(',
    'e/boj_1000.py': OTHER,
    'f/1000_triple.py': OTHER,
    'g/1000.py': OTHER,
    'h/boj_2000.py': `# https://boj.kr/1000\n${OTHER}`,
  };
  const unchecked = (message) => ({
    outcome: 'unchecked',
    counterexample: null,
    message: expect.stringMatching(message),
  });
  expect(await checkTriple(files, { paths: ['.', 'g/1000.py'] })).toMatchObject({
    'a/1000.py': unchecked(/^It fails on (\d+) of \1 inputs.* pass --problem 1000\.$/),
    'b/1000.py': { outcome: 'differs' },
    'c/1000.py': { outcome: 'differs' },
    'd/1000.py': unchecked(/^It does not compile.*--problem 1000\.\n.*SyntaxError/s),
    'e/boj_1000.py': { outcome: 'differs' },
    'f/1000_triple.py': { outcome: 'differs' },
    'g/1000.py': { outcome: 'differs' },
    'h/boj_2000.py': unchecked(/its link says boj\/1000 but its path 2000/),
  });
});

const inMain = (opening) =>
  `#include <stdio.h>\nint main(void) {\n${opening}\nint n = 0; scanf("%d", &n); printf("%d\\n", 3 * n); }`;
const reading = (name, factor = 3) => `import sys\nsys.stdin = open(${name})\nprint(${factor} * int(input()))`;

for (const [what, extension, source, outcome, localFiles] of [
  ['reads input.txt', 'py', reading("'input.txt'"), 'agrees', ['input.txt']],
  ['reads input.txt and is wrong', 'py', reading("'input.txt'", 2), 'differs', ['input.txt']],
  ['reads from another folder', 'py', reading("'../자료/1000'"), 'agrees', ['../자료/1000']],
  ['computes the name', 'py', reading("f'{10 * 100}.txt'"), 'agrees', ['1000.txt']],
  ['reads a file by its full path', 'py', reading(JSON.stringify('/absent/input.txt')), 'unchecked'],
  ['reads a file beside itself', 'py', reading("__file__ + '.input.txt'"), 'unchecked'],
  [
    'reads a file only if it is there',
    'py',
    "import os\nprint(3 * int(open('a.in' if os.path.exists('a.in') else 0).read()))",
    'agrees',
  ],
  ['only names a file, and is wrong', 'py', "name = 'input.txt'\nprint(input())", 'differs'],
  [
    'reads a file in Node',
    'js',
    "console.log(3 * require('fs').readFileSync('./in.txt', 'utf8'))",
    'agrees',
    ['./in.txt'],
  ],
  [
    'reopens both streams',
    'c',
    inMain('freopen("a.in", "r", stdin); freopen("a.out", "w", stdout);'),
    'agrees',
    ['a.in', 'a.out'],
  ],
  ['reopens a stream only at home', 'c', inMain('#ifdef HOME\nfreopen("a.in", "r", stdin);\n#endif'), 'agrees'],
]) {
  test(`a solution that ${what} is ${outcome}`, async () => {
    const [solution] = Object.values(await checkTriple({ [`boj_1000.${extension}`]: source }));
    const isWarned = solution.notes.some((note) => note.includes('the judge would not supply'));
    expect([solution.outcome, solution.localFiles, isWarned]).toEqual([outcome, localFiles, localFiles !== undefined]);
    if (outcome === 'differs') expect(solution.counterexample.verdict).toBe('WA');
  });
}

testWith('python3', 'javac')('a Java solution that reads a file is judged', async () => {
  const source = `public class Main { public static void main(String[] a) throws Exception {
    System.setIn(new java.io.FileInputStream("res/input.txt"));
    System.out.println(3 * new java.util.Scanner(System.in).nextInt()); } }`;
  expect((await checkTriple({ 'boj_1000.java': source }, { runs: 2 }))['boj_1000.java']).toMatchObject({
    outcome: 'agrees',
    localFiles: ['res/input.txt'],
  });
});

test("a result is forgotten when a file that any of the problem's programs imports has changed", async () => {
  const root = workspace({
    ...under('problems/same', {
      'input.ts': `import { int, record } from '@reef/harness';\nimport '../../shared/description.ts';\nexport default record().line('n', int(1, 99));`,
      'generators/seed.js': "import '../../../shared/generator.ts';\nconsole.log(1 + (process.argv[2] % 99));",
      'checker.ts':
        "import '../../shared/checker.ts';\nexport const check = ({ expected, actual }) => +expected === +actual;",
      'solvers/reference.ts': "import '../../../shared/reference.ts';\nexport const solve = (text) => text;",
    }),
    ...Object.fromEntries(
      ['description', 'generator', 'checker', 'reference'].map((name) => [`shared/${name}.ts`, '']),
    ),
    'mine.py': 'print(input())',
  });
  const checkMine = async () => (await check(root, { paths: ['mine.py'], problem: 'same', runs: 4 })).solutions[0];
  await checkMine();
  for (const name of ['description', 'generator', 'checker', 'reference']) {
    expect(await checkMine()).toMatchObject({ outcome: 'agrees', remembered: true });
    write(root, { [`shared/${name}.ts`]: 'export const changed = true;' });
    expect(await checkMine(), name).toMatchObject({ outcome: 'agrees', remembered: false });
  }
});

test('a solution is given its file where the cases have no answers, too', async () => {
  const collections = [folder(under('testcase/boj/1000', { 'metadata.yaml': '', 'testcase_1.txt': '1\n' }))];
  expect(await checkTriple({ 'boj_1000.py': reading("'input.txt'") }, { collections })).toMatchObject({
    'boj_1000.py': { outcome: 'inconclusive', localFiles: ['input.txt'] },
  });
});

test("a crash is not put down to a file that the source only opens on its author's machine", async () => {
  const source =
    "const path = process.platform === 'none' ? __dirname + '/input.txt' : 0; require('fs').readFileSync(path); null.x;";
  const { solutions } = await check(folder({ 'boj_1000.js': source }), { collections: [collection()] });
  expect(solutions).toMatchObject([{ outcome: 'differs', counterexample: { verdict: 'RE' } }]);
});
