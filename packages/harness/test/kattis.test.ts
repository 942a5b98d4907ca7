import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { folder, read, testWith, under, workspace, write } from '@reef/test-support';
import { expect } from 'vitest';
import { judge, reefIn } from './engine.ts';
import { importInto, validateIn } from './operations.ts';

const test = testWith('python3');
// CPython starts several times as fast, so only the test of PyPy lets it be found.
const NO_PYPY = { version: 1, languages: { pypy: { tool: 'no-such-pypy' } } };
const cases = (home, ...numbers) =>
  Object.fromEntries(
    numbers.flatMap((n) => [
      [`data/${home}/${n}.in`, `${n}\n`],
      [`data/${home}/${n}.ans`, `${2 * n}\n`],
    ]),
  );
const upTo = (most) => `n = int(input())\nprint(2 * n if n <= ${most} else 0)`;
const BASE = { ...cases('sample', 1), '.timelimit': '5', 'submissions/accepted/all.py3': upTo(99) };
const SUBTASKS = { ...BASE, ...cases('secret/g1', 2, 3), ...cases('secret/g2', 4, 10) };
const LEGACY = {
  ...SUBTASKS,
  'problem.yaml': 'type: scoring',
  'data/testdata.yaml': 'on_reject: continue\ngrader_flags: ignore_sample',
  'data/secret/testdata.yaml': 'grader_flags: accept_if_any_accepted',
  'data/secret/g1/testdata.yaml': 'on_reject: break\naccept_score: 30\nrange: 0 30\ngrader_flags: min',
  'data/secret/g2/testdata.yaml': 'accept_score: 35\nrange: 0 70\ngrader_flags: sum',
  'submissions/partially_accepted/some.py': upTo(4),
};
const MODERN = {
  ...SUBTASKS,
  'problem.yaml': 'problem_format_version: 2025-09\ntype: scoring',
  'data/secret/g1/test_group.yaml': 'max_score: 30',
  'data/secret/g2/test_group.yaml': 'max_score: 70\nscore_aggregation: sum\nrequire_pass: secret/g1',
  'submissions/rejected/some.py': upTo(4),
  'submissions/submissions.yaml': 'rejected/{some,other}.*:\n  score: [60, 70]',
};
const WORST_CASE = { 'data/secret/g1/test_group.yaml': 'max_score: 30\nscore_aggregation: min' };
const awarding = (file, worth) =>
  `import sys\nright = input() == open(sys.argv[2]).read().strip()\nif right: open(sys.argv[3] + '${file}', 'w').write('${worth}')\nsys.exit(42 if right else 43)`;

async function judged(files, options) {
  const root = workspace({ 'reef.config.json': NO_PYPY, ...under('pack', files) });
  return { root, ...(await (await reefIn(root)).test({ problems: ['./pack'], ...options })) };
}
const scoresOf = ({ scores }) => scores.map(({ score }) => score);
const notes = ({ warnings }) => warnings.map(({ message }) => message).join('\n');

test.each([
  ['legacy', LEGACY],
  ['2025-09', MODERN],
])('a %s package has the same scores in place and after an import', async (_, files) => {
  const inPlace = await judged(files);
  expect([inPlace.ok, scoresOf(inPlace), inPlace.warnings]).toEqual([true, [100, 65], []]);
  await importInto(inPlace.root, 'pack');
  const imported = await (await reefIn(inPlace.root)).test({ problems: ['pack'] });
  expect([imported.ok, scoresOf(imported), imported.solvers[1].expectedScore]).toEqual([
    true,
    [100, 65],
    inPlace.solvers[1].expectedScore,
  ]);
});

test.each([
  ['gets every point', { ...LEGACY, 'submissions/partially_accepted/some.py': upTo(99) }, 100],
  ['gets no point', { ...LEGACY, 'submissions/partially_accepted/some.py': upTo(1) }, 0],
  [
    'fails a required group',
    { ...MODERN, 'submissions/rejected/some.py': 'n = int(input())\nprint(2 * n + (n == 3))' },
    0,
  ],
])('a partial submission that %s is not as declared', async (_, files, score) => {
  const document = await judged(files, { solvers: ['some'] });
  expect([document.ok, scoresOf(document)]).toEqual([false, [score]]);
});

test.each([
  [
    {
      ...LEGACY,
      'problem.yaml': 'type: scoring\nvalidation: custom score',
      'output_validators/v.py': awarding('score.txt', 7),
    },
    21,
  ],
  [{ ...MODERN, ...WORST_CASE, 'output_validator/v.py': awarding('score_multiplier.txt', 0.5) }, 50],
  [{ ...MODERN, ...WORST_CASE, 'output_validator/v.py': awarding('score.txt', 31) }, undefined],
  [{ ...MODERN, 'output_validator/v.py': awarding('score.txt', 0) }, undefined],
  [{ ...MODERN, 'output_validator/v.py': awarding('score_multiplier.txt', 2) }, undefined],
])("the output validator's awards make the score: %#", async (files, score) => {
  const { scores, results } = await judged(files, { solvers: ['all'] });
  expect([scores?.[0].score, results[1].verdict]).toEqual([score, score ? 'AC' : 'FAIL']);
});

test.each([
  ['grading: custom', 'a program in graders/'],
  ['grader_flags: max', 'takes the max'],
  ['on_reject: break', 'up to its first rejection'],
  ['reject_score: 1\ngrader_flags: min', 'points for a rejection'],
])('a group with "%s" gives no score, and Reef says why', async (settings, cause) => {
  const document = await judged({ ...LEGACY, 'data/secret/g2/testdata.yaml': settings }, { cases: ['sample-1'] });
  expect([document.ok, document.solvers[1].expectedScore, notes(document)]).toEqual([
    true,
    undefined,
    expect.stringContaining(cause),
  ]);
});

test.each([
  ['name: Twice', 3000],
  ['limits:\n  time_multiplier: 3', 2000],
  ['problem_format_version: 2025-09\nlimits:\n  time_resolution: 1.5', 1500],
])('with no limit in "%s", the slowest accepted submission sets it', async (config, limitMs) => {
  const slow = 'import time\nwhile time.process_time() < 0.45: pass\nprint(2)';
  const document = await judged({
    'problem.yaml': config,
    ...cases('secret', 1),
    'submissions/accepted/slow.py': slow,
  });
  expect([document.solvers[0].timeLimitMs, notes(document)]).toEqual([limitMs, expect.stringContaining('of slow')]);
  await importInto(document.root, 'pack');
  expect(JSON.parse(read(join(document.root, 'problems/pack/problem.json'))).timeLimitMs).toBe(limitMs);
});

test('a submission that crashes sets no time limit', async () => {
  const document = await judged({
    'problem.yaml': '',
    ...cases('secret', 1),
    'submissions/accepted/a.py': 'import absent',
  });
  expect([document.solvers[0].timeLimitMs, notes(document)]).toEqual([
    2000,
    expect.stringContaining('could not time a'),
  ]);
});

test('submissions.yaml holds an accepted submission to a score, and no rule of it is dropped in silence', async () => {
  const declaring = (rules) => judged({ ...MODERN, 'submissions/submissions.yaml': rules }, { solvers: ['all'] });
  const document = await declaring('accepted/*: {score: 90}\nrejected/*: {permitted: [WA]}\ntypo.py: {}');
  expect([document.ok, notes(document)]).toEqual([
    false,
    expect.stringMatching(/matches no submission.*that no case may be AC/s),
  ]);
  await expect(declaring('accepted/*: {required: [WA]}')).rejects.toThrow('contradict');
});

test('groups that add up to more than the whole give no scores', async () => {
  const document = await judged({ ...LEGACY, 'data/secret/testdata.yaml': 'range: 0 50' }, { cases: ['sample-1'] });
  expect(notes(document)).toMatch(/add up to more than.*the rule of partially_accepted/s);
});

test('an interactor runs among its own files', async () => {
  const { ok } = await judged({
    ...BASE,
    'problem.yaml': 'validation: custom interactive',
    'output_validators/v/v.py':
      "import sys\nprint(open('n.txt').read(), flush=True)\nsys.exit(42 if input() == '8' else 43)",
    'output_validators/v/n.txt': '4',
  });
  expect(ok).toBe(true);
});

test("a package's link is followed within its contest, and no further", async () => {
  const { 'submissions/accepted/all.py3': solver, ...own } = BASE;
  const root = folder({
    'all.py': solver,
    ...under('p', { ...own, 'problem.yaml': '', 'submissions/accepted/.keep': '' }),
  });
  symlinkSync('../../../all.py', join(root, 'p/submissions/accepted/all.py'));
  const reef = await reefIn(root);
  await expect(reef.test({ problems: ['p'] })).rejects.toThrow('was not followed');
  write(root, { 'contest.yaml': '' });
  expect((await reef.test({ problems: ['p'] })).ok).toBe(true);
});

test('a file whose name the format ignores is left out, and named', async () => {
  const ignored = { 'data/secret/-old.in': '', 'data/secret/a copy.in': '', 'submissions/accepted/new one.py': '' };
  const document = await judged({ ...BASE, 'problem.yaml': '', ...ignored });
  expect([document.ok, document.results.length, document.warnings.length]).toEqual([true, 1, 3]);
});

test('an input validator runs among its own files, in place and after an import', async () => {
  const source = folder({
    ...SUBTASKS,
    'problem.yaml': 'name: Twice',
    'input_validators/v/v.py': "import sys\nsys.exit(42 if int(input()) <= int(open('max.txt').read()) else 43)",
    'input_validators/v/max.txt': '5',
  });
  const root = workspace();
  const [{ id }] = (await importInto(root, source)).imported;
  for (const word of [source, id])
    expect((await validateIn(root, word)).inputs.map(({ valid }) => valid)).toEqual([true, true, true, false, true]);
});

test('without PyPy, a TLE says that the judge has it', async () => {
  const files = { ...BASE, 'problem.yaml': '', 'submissions/accepted/all.py3': 'while True: pass' };
  expect((await judged(files, { timeLimitMs: 100 })).results[0].detail.message).toContain('The judge runs it on PyPy');
});

testWith('pypy3')('a Python submission runs on PyPy', async () => {
  const solver = "import sys\nprint(2 * (sys.implementation.name == 'pypy'))";
  expect((await judge({ ...BASE, 'problem.yaml': '', 'submissions/accepted/all.py3': solver })).ok).toBe(true);
});

testWith('g++')(
  'the files of include/ are built with a C++ submission, and one that cannot have them is named',
  async () => {
    const document = await judged({
      ...BASE,
      'problem.yaml': '',
      'include/cpp/driver.cpp': '#include <cstdio>\nint twice(int);\nint main() { printf("%d", twice(1)); }',
      'include/python3/main.py': '',
      'submissions/accepted/a.cpp': 'int twice(int n) { return 2 * n; }',
    });
    expect([document.ok, notes(document)]).toEqual([
      true,
      expect.stringContaining('all.py3, which needs the files in include/'),
    ]);
  },
);
