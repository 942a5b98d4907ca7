import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { folder, read, testWith, under, workspace, write } from '@reef/test-support';
import { expect } from 'vitest';
import { engineIn, judge, reefIn } from './engine.ts';

const test = testWith('python3');
const DOUBLE = 'print(2 * int(input()))';
const SMALL_ONLY = 'n = int(input())\nprint(2 * n if n < 10 else 0)';
const VALIDATOR = 'import sys\nassert int(input()) <= (9 if sys.argv[1:] == ["--group", "small"] else 1000)';
const GROUPS = [
  { name: 'small', points: 30, cases: ['small-*'] },
  { name: 'all', points: 70, cases: ['big-*'], needs: ['small'] },
];
const problem = (settings = {}, files = {}) => ({
  'problem.json': { plan: [{ name: 'big-1', generator: 'gen', args: ['500'] }], groups: GROUPS, ...settings },
  'cases/small-1.in': '3\n',
  'cases/small-1.out': '6\n',
  'generators/gen.py': 'import sys\nprint(sys.argv[1])',
  'validator.py': VALIDATOR,
  'solvers/reference.py': DOUBLE,
  ...files,
});
const messageOf = ({ results }, name) => results.find((cell) => cell.case === name).detail.message;

test('a planned case is judged and scored, and a declared score must be met', async () => {
  const files = { 'solvers/part.py': SMALL_ONLY, 'solvers/late.py': 'n = int(input())\nprint(2 * n if n > 9 else 0)' };
  const met = await judge(problem({ expect: { part: { score: 30 }, late: { score: 0 } } }, files));
  expect([met.ok, met.scores.map(({ solver, score }) => `${solver} ${score}`)]).toEqual([
    true,
    ['reference 100', 'late 0', 'part 30'],
  ]);
  expect(met.scores[2]).toMatchObject({
    maxScore: 100,
    groups: [
      { name: 'small', score: 30 },
      { name: 'all', score: 0 },
    ],
  });
  write(met.root, problem({ expect: { part: { score: 70 }, late: { score: 0 } } }));
  const reef = await reefIn(met.root);
  expect((await reef.test({ problems: ['.'] })).ok).toBe(false);
  const { ok, scores } = await reef.test({ problems: ['.'], cases: ['big-1'] });
  expect([ok, scores]).toEqual([true, undefined]);
});

test('a planned case is made once, and again when its arguments or its reference change', async () => {
  const log = join(folder(), 'log');
  const noting = (word, text) => `open(${JSON.stringify(log)}, 'a').write('${word}')\n${text}`;
  const files = {
    'generators/gen.py': noting('g', 'import sys\nprint(sys.argv[1])'),
    'validator.py': `n = int(input())\n${noting('v', '')}`,
    'solvers/part.py': DOUBLE,
  };
  const root = folder(problem({}, files));
  const reef = await reefIn(root);
  const judged = async () =>
    (await reef.test({ problems: ['.'], solvers: ['part'], cases: ['big-1'] })).results[0].verdict;
  expect([await judged(), await judged(), read(log)]).toEqual(['AC', 'AC', 'ggv']);
  write(root, { 'solvers/reference.py': 'print(0)' });
  expect([await judged(), read(log)]).toEqual(['WA', 'ggv']);
  write(root, problem({ plan: [{ name: 'big-1', generator: 'gen.py', args: [7] }] }, files));
  expect([await judged(), read(log)]).toEqual(['AC', 'ggvggv']);
});

test.each([
  ['is not repeatable', {}, { 'generators/gen.py': 'import os\nprint(os.urandom(16).hex())' }, 'two different inputs'],
  ['crashes', {}, { 'generators/gen.py': 'raise KeyError("here")' }, 'KeyError'],
  ['leaves its group', { groups: [{ ...GROUPS[0], cases: ['*'] }] }, {}, 'is invalid: in the group "small"'],
])('a generator that %s is no fault of a solver', async (_, settings, files, message) => {
  const document = await judge(problem(settings, files));
  expect([document.results.map(({ verdict }) => verdict), document.scores]).toEqual([['AC', 'FAIL'], undefined]);
  expect(messageOf(document, 'big-1')).toContain(message);
});

test.each([
  [{ name: 'small-1', generator: 'gen' }, 'has the name of another case'],
  [{ name: 'a', generator: 'gne', args: [] }, 'none of the problem'],
  [{ name: 'a', generator: 'gen', seed: 1 }, 'Give it "args"'],
  [{ name: 'a', size: 'max' }, 'has no input.ts'],
])('the entry %j is refused', async (entry, message) => {
  await expect(judge(problem({ plan: [entry] }))).rejects.toThrow(message);
});

test('a description makes a planned case from a size and a seed', async () => {
  const input = `import { count, int, list, record } from '@reef/harness';
export default record().line('n', count(1, 50)).line('a', list('n', int(1, 1000)));`;
  const plan = [
    { name: 'a', size: 'max', seed: 2 },
    { name: 'b', size: 'max', seed: 3 },
    { name: 'c', size: 4 },
  ];
  const files = { 'problem.json': { plan }, 'input.ts': input, 'solvers/reference.py': 'print(input())' };
  const { ok, inputs } = await (await reefIn(workspace(under('problems/p', files)))).test({ problems: ['p'] });
  const [a, b, c] = inputs.map(({ text }) => text);
  expect([ok, a === b, Number.parseInt(a, 10) > 4, Number.parseInt(c, 10) <= 4]).toEqual([true, false, true, true]);
});

test('a folder of submissions gets a row and a score for each', async () => {
  const submissions = under('class', {
    'wrong-ann.py': DOUBLE,
    'bo/main.py': 'import part',
    'bo/part.py': SMALL_ONLY,
    'notes.txt': '',
  });
  const root = folder({ ...under('p', problem()), ...submissions });
  const { scores, solvers } = await (await reefIn(root)).test({ problems: ['./p'], solvers: ['class'] });
  expect(scores.map(({ solver, score }) => `${solver} ${score}`)).toEqual(['wrong-ann 100', 'bo 30']);
  expect(solvers.map(({ mustBeRejected }) => mustBeRejected)).toEqual([false, false]);
});

test('a verdict that an expectation does not permit is unexpected', async () => {
  const files = { 'solvers/both.py': 'assert int(input()) == 3\nprint(0)' };
  const okWith = async (both) => (await judge(problem({ expect: { both } }, files))).ok;
  expect([await okWith('WA'), await okWith({ gets: 'WA' }), await okWith({ gets: 'WA', permits: 'RE' })]).toEqual([
    true,
    false,
    true,
  ]);
});

test('validate checks each group, and the files that must be refused', async () => {
  const root = folder(
    problem(
      {},
      {
        'cases/small-2.in': '10\n',
        'invalid-inputs/huge.in': '1001\n',
        'invalid-inputs/ten.in': '10\n',
        'invalid-inputs/small/ten.in': '10\n',
        'wrong-outputs/big-1/off.txt': '999\n',
        'wrong-outputs/small-1/right.txt': '6\r\n',
      },
    ),
  );
  const { ok, inputs, refusals } = await engineIn(root).validate({ problems: ['.'] });
  expect([ok, inputs]).toMatchObject([false, [{ valid: true }, { valid: false }, { valid: true, case: 'big-1' }]]);
  expect(Object.fromEntries(refusals.map(({ file, refused }) => [file.replaceAll('\\', '/'), refused]))).toEqual({
    'invalid-inputs/huge.in': true,
    'invalid-inputs/small/ten.in': true,
    'invalid-inputs/ten.in': false,
    'wrong-outputs/big-1/off.txt': true,
    'wrong-outputs/small-1/right.txt': false,
  });
  write(root, { 'wrong-outputs/small1/a.txt': '' });
  await expect(engineIn(root).validate({ problems: ['.'] })).rejects.toThrow('named for a case');
  write(root, { 'invalid-inputs/smal/a.in': '' });
  await expect(engineIn(root).validate({ problems: ['.'] })).rejects.toThrow('not named for a group');
});

test('stored answers are computed again, and only written with "save"', async () => {
  const cases = {
    '1.in': '1\n',
    '1.out': '2 \r\n',
    '2.in': '20\n',
    '2.out': '0\n',
    '3.in': '30\n',
    'sample-1.in': '4\n',
    'sample-1.out': '8\n',
  };
  const root = folder({ ...under('cases', cases), 'solvers/reference.py': DOUBLE });
  const recompute = (save) => engineIn(root).recomputeAnswers({ problem: '.', save });
  const stored = () =>
    ['1', '2', '3', 'sample-1']
      .map((name) => join(root, `cases/${name}.out`))
      .map((path) => existsSync(path) && read(path));
  const changes = (status) => ['2', '3'].map((name) => ({ case: name, status }));
  expect(await recompute(false)).toMatchObject({ ok: false, answered: 4, changes: changes('differs') });
  expect(stored()).toEqual(['2 \r\n', '0\n', false, '8\n']);
  expect(await recompute(true)).toMatchObject({ ok: true, changes: changes('saved') });
  const saved = stored();
  expect(saved.map((text) => text.trim())).toEqual(['2', '40', '60', '8']);
  write(root, { 'solvers/reference.py': 'print(1)' });
  await expect(recompute(true)).rejects.toThrow('fails the sample sample-1');
  await expect(engineIn(root).recomputeAnswers({ problem: '.', save: true, cases: ['2'] })).rejects.toThrow(
    'fails the sample',
  );
  expect([stored(), (await recompute(false)).changes.at(-1).status]).toEqual([saved, 'kept']);
  write(root, { 'solvers/reference.py': 'if input() == "4": print(8)' });
  await expect(recompute(true)).rejects.toThrow('prints nothing for 1');
});

test('no case is saved that would leave the problem unreadable', async () => {
  const root = folder(problem({}, { 'solvers/part.py': 'n = int(input())\nprint(2 * n if n in (3, 500) else 0)' }));
  write(root, { 'generators/seven.py': 'print(7)' });
  const reef = await reefIn(root);
  const { outcome } = await reef.stress({ problem: '.', solver: 'part', generators: ['seven'], runs: 3, save: true });
  const [saved] = (
    await engineIn(root).generate({ problem: '.', generator: 'seven', seed: 1, count: 1, name: 'big-1' })
  ).saved;
  expect([outcome, saved]).toEqual(['differs', expect.stringContaining('big-1-2.in')]);
  expect((await reef.list({ problems: ['.'] })).problems[0].cases).toEqual(['big-1-2', 'small-1', 'big-1']);
  await expect(reef.stress({ problem: '.', solver: 'part', reference: 'generators' })).rejects.toThrow('has no solver');
});

test('shards of a problem whose settings have changed are of different matrices', async () => {
  const matrixOf = async (settings) => (await judge(problem(settings), { shard: { index: 1, count: 2 } })).shard.matrix;
  expect(await matrixOf({ timeLimitMs: 5000 })).not.toBe(await matrixOf({}));
});
