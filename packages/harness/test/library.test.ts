// What `openReef` promises a program that uses it.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { described, folder, ONE_CASE, SUM, testWith, under, workspace, write } from '@reef/test-support';
import { expect, test } from 'vitest';
import { openReef } from '../src/library.ts';
import { engineIn, reefIn } from './engine.ts';

const verdictsOf = ({ results }) => results.map(({ verdict }) => verdict);

test('two engines at once each keep to their own folder, environment and cache', async () => {
  const open = async (answer) => {
    const root = folder({ ...ONE_CASE, 'a.js': `console.log(${answer})`, 'a.cpp': '' });
    const env = {
      CXX: `compiler-${answer}`,
      REEF_CACHE_DIR: 'cache',
      REEF_COMMAND: `reef${answer}`,
      REEF_RUNNER: 'execa',
    };
    return { root, document: await (await reefIn(root, env)).test({ problems: ['a.js', 'a.cpp'] }) };
  };
  const [right, wrong] = await Promise.all([open(3), open(4)]);
  expect([right.document.results, wrong.document.results]).toMatchObject([
    [{ verdict: 'AC' }, { detail: { message: expect.stringContaining('compiler-3 was not found') } }],
    [
      { verdict: 'WA', detail: { rerun: 'reef4 test a.js --case 1' } },
      { detail: { message: expect.stringContaining('compiler-4') } },
    ],
  ]);
  for (const { root } of [right, wrong]) expect(readdirSync(join(root, 'cache/builds'))).not.toEqual([]);
});

testWith('sh')("every path in the options starts from the engine's folder", async () => {
  const root = folder({
    'p/solvers/reference.js': SUM,
    'mine/a.js': SUM,
    'mine/run.sh': 'echo 3',
    'mine/gen.js': 'console.log(process.argv[2] % 7, 1)',
    'mine/valid.js': 'process.exit(/^\\d \\d$/.test(require("fs").readFileSync(0, "utf8").trim()) ? 0 : 1)',
    ...under('more', ONE_CASE),
  });
  const reef = await reefIn(root);
  const chosen = { problems: ['p'], solvers: ['mine/a.js'], command: 'sh mine/run.sh' };
  expect(verdictsOf(await reef.test({ ...chosen, casesFolder: 'more/cases' }))).toEqual(['AC', 'AC']);
  expect(verdictsOf(await reef.test({ ...chosen, inputs: ['more/cases/1.in'] }))).toEqual(['AC', 'AC']);
  const parts = { problem: 'mine/a.js', reference: 'p/solvers/reference.js', validator: 'mine/valid.js' };
  expect(await reef.stress({ ...parts, generators: ['mine/gen.js'], runs: 2, seed: 1 })).toMatchObject({
    runs: 2,
    counterexample: null,
  });
  expect(await reef.stress({ ...parts, input: 'more/cases/1.in' })).toMatchObject({ outcome: 'agrees' });
});

testWith('python3')("an engine's PYTHONPATH reaches its solvers, and no other engine's", async () => {
  const root = folder({ ...ONE_CASE, 'a.py': 'from three import THREE\nprint(THREE)', 'lib/three.py': 'THREE = 3' });
  const judge = async (PYTHONPATH) =>
    verdictsOf(await (await reefIn(root, { PYTHONPATH })).test({ problems: ['a.py'] }));
  expect(await Promise.all([judge('lib'), judge('')])).toEqual([['AC'], ['RE']]);
});

test('a call sees the solvers, cases, settings and descriptions that were edited since the last one', async () => {
  const root = workspace(under('problems/a', { ...ONE_CASE, 'solvers/reference.js': SUM, 'solvers/b.js': SUM }));
  const reef = await reefIn(root);
  const after = async (files) => write(root, files) && (await reef.test({ solvers: ['b'] }));
  expect(verdictsOf(await after({}))).toEqual(['AC']);
  expect(verdictsOf(await after({ 'problems/a/solvers/b.js': 'console.log(4)' }))).toEqual(['WA']);
  expect(verdictsOf(await after({ 'problems/a/cases/1.out': '4\n' }))).toEqual(['AC']);
  expect((await after({ 'reef.config.json': { allowances: true } })).solvers[0].timeLimitMs).toBe(8000);
  const largest = async (max) => {
    write(root, { 'problems/a/input.ts': described(`.line('n', r.count(1, ${max}))`) });
    return (
      await reef.stress({
        problem: 'a',
        solver: 'reference',
        reference: 'b',
        size: 'max',
        runs: 1,
        stored: false,
        save: false,
        shrinkSeconds: 0.001,
      })
    ).sizes.max;
  };
  expect([await largest(7), await largest(9)]).toEqual([7, 9]);
});

test.each([
  ['test', { problem: 'a' }, 'The options of test: unknown field "problem". Did you mean "problems"?'],
  ['test', { problems: 'a' }, '"problems": expected array, received string'],
  ['test', { solvers: [] }, '"solvers": expected a list that is not empty'],
  ['test', { jobs: 0 }, '"jobs": Too small'],
  ['test', { shard: { index: 3, count: 2 } }, 'expected an index from 1 to the count'],
  ['test', { compare: 'float' }, '"float" is not a comparison'],
  ['test', { onEvent: true }, '"onEvent": expected a function'],
  ['test', { problems: ['b'] }, 'There is no problem "b"'],
  ['test', { inputs: ['absent.in'] }, 'Cannot read absent.in: no such file or folder.'],
  ['stress', { slowest: true, debug: true }, '"slowest" cannot go with "debug"'],
  ['stress', { seconds: Number.NaN }, '"seconds": expected number'],
  ['check', undefined, '"paths": expected array'],
  ['bench', { scale: true, against: 'HEAD' }, '"scale" cannot go with "against"'],
])('%s(%j) rejects as wrong usage', async (method, options, message) => {
  const reef = await reefIn(workspace(under('problems/a', { ...ONE_CASE, 'a.js': SUM })));
  await expect(reef[method](options)).rejects.toMatchObject({
    name: 'ReefError',
    message: expect.stringContaining(message),
  });
});

test('a folder that is not there, and an engine that is closed, are refused', async () => {
  await expect(openReef({ cwd: join(folder(), 'absent') })).rejects.toThrow('absent: it is not a folder');
  const reef = await reefIn(folder());
  await reef.close();
  await reef.close();
  await expect(reef.list()).rejects.toThrow('This engine has been closed');
});

test('only the promised operations are exported', async () => {
  expect(Object.keys(await reefIn(folder())).sort()).toEqual([
    'bench',
    'check',
    'close',
    'explain',
    'list',
    'profile',
    'strength',
    'stress',
    'test',
  ]);
});

test.each([
  ['process.exit(0);', 'input.ts failed while loading: it ended with exit code 0.'],
  ['throw new Error("no");', 'input.ts failed while loading: no.'],
])('an input.ts that does %s is an error, and never a pass', async (statement, message) => {
  const root = folder({ ...ONE_CASE, 'input.ts': `${statement} ${described(".line('n', r.int(1, 9))")}` });
  await expect(engineIn(root).validate({ problems: [] })).rejects.toThrow(message);
});

test('what input.ts prints becomes a warning', async () => {
  const input = `console.log('out'); console.error('err'); ${described(".line('a', r.int(1, 9)).and('b', r.int(1, 9))")}`;
  const events = [];
  const { ok } = await engineIn(folder({ ...ONE_CASE, 'input.ts': input })).validate({
    problems: [],
    onEvent: (event) => events.push(event),
  });
  expect([ok, events]).toEqual([true, [{ type: 'warning', message: 'input.ts printed: out\nerr' }]]);
});

test("input.ts has the engine's folder and environment", async () => {
  const bound = "Number(process.env.EXTRA) + Number(require('fs').readFileSync('bound.txt'))";
  const root = folder({
    'cases/1.in': '500\n',
    'bound.txt': '4',
    'input.ts': described(`.line('n', r.int(1, ${bound}))`),
  });
  const { inputs } = await engineIn(root, { EXTRA: '3' }).validate({ problems: [] });
  expect(inputs).toMatchObject([{ valid: false, message: expect.stringContaining('above its maximum of 7') }]);
});

test("an error's code tells a program of the problem that failed from bad input", async () => {
  const files = {
    'input.ts': described(".line('n', r.int(1, 9))"),
    'solvers/reference.js': 'null.x',
    'solvers/a.js': SUM,
  };
  const reef = await reefIn(folder(files));
  await expect(reef.stress({ solver: 'a' })).rejects.toMatchObject({ name: 'ReefError', code: 'BROKEN_PROBLEM' });
  await expect(reef.stress({ solver: 'b' })).rejects.toMatchObject({ name: 'ReefError', code: 'BAD_INPUT' });
});
