import { readdirSync } from 'node:fs';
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
  under,
  workspace,
  workspaceWith,
  write,
} from '@reef/test-support';
import { describe, expect, test } from 'vitest';
import { engineIn, reefIn } from './engine.ts';
import { importInto } from './operations.ts';

const REFUSED = { name: 'ReefError' };

describe('a new problem', () => {
  for (const [language, tool] of Object.entries({
    ts: 'node',
    js: 'node',
    c: 'cc',
    cpp: 'g++',
    python: 'python3',
    java: 'javac',
  })) {
    testWith(tool)(`in ${language} is judged at once`, async () => {
      const root = workspace();
      await engineIn(root).addProblem({ id: 'a', language, title: 'A "B"', timeLimitMs: 3000 });
      expect(await (await reefIn(root)).test({ problems: ['a'] })).toMatchObject({
        ok: true,
        results: [{ verdict: 'AC' }],
        solvers: [{ timeLimitMs: 3000 }],
      });
    });
  }

  test.each(['../a', 'a/b', '.a', 'a b', 'con', 'node_modules', '문제', 'a.', 'TAKEN'])(
    '%j is refused, and nothing is made',
    async (id) => {
      const root = workspace({ 'problems/taken/note': 'mine' });
      const before = snapshot(root);
      await expect(engineIn(root).addProblem({ id })).rejects.toMatchObject(REFUSED);
      expect([snapshot(root), readdirSync(join(root, 'problems'))]).toEqual([before, ['taken']]);
    },
  );

  test('a failed install leaves nothing behind', async () => {
    const root = workspace({ 'pnpm-lock.yaml': 'old', 'package.json': '{' });
    await expect(engineIn(root).addProblem({ id: 'a' })).rejects.toMatchObject(REFUSED);
    expect([readdirSync(join(root, 'problems')), read(root, 'pnpm-lock.yaml')]).toEqual([[], 'old']);
  });

  test("the workspace's templates are used, and a title cannot become code", async () => {
    const root = workspace({
      'templates/solver.ts': '/* {{id}}: {{title}} */',
      'templates/problem/notes.md': '{{id}}',
      'templates/problem/problem.json': { compare: 'tokens' },
    });
    await engineIn(root).addProblem({ id: 'a', title: '상어 */ evil("x") \n//' });
    const made = snapshot(join(root, 'problems/a'));
    expect([made['solvers/reference.ts'], made['notes.md'], JSON.parse(made['problem.json']).compare]).toEqual([
      '/* a: 상어 evil x */',
      'a',
      'tokens',
    ]);
  });

  test('the example case stops counting once there is a real one, unless it was edited', async () => {
    const root = workspace();
    await engineIn(root).addProblem({ id: 'a' });
    const cases = async (files) =>
      (await (await reefIn(write(root, under('problems/a', files)))).list()).problems[0].cases;
    expect(await cases(ONE_CASE)).toEqual(['1']);
    expect(await cases({ 'cases/starter-sum.in': '40 2\n' })).toEqual(['1', 'starter-sum']);
  });
});

test.each([
  ['depends on reef', { devDependencies: { reef: 'link:packages/harness/lib' } }, true],
  ['is from an earlier release, with no such dependency', { devDependencies: { turbo: '2' } }, false],
])(
  'new and imported problems get cases.test.ts only if it can run: the workspace %s',
  async (_name, manifest, isWritten) => {
    const root = workspace({ 'package.json': { name: 'solutions', ...manifest } });
    await engineIn(root).addProblem({ id: 'a' });
    await importInto(root, folder({ '백준/Gold/7. x/x.js': SUM }));
    for (const id of ['a', '7']) {
      const files = snapshot(join(root, 'problems', id));
      expect([files['package.json'], files['cases.test.ts']], id).toEqual([
        expect.stringContaining(`@problems/${id}`),
        isWritten ? expect.stringContaining("import { describeProblem } from 'reef/vitest'") : undefined,
      ]);
    }
  },
);

test("a new case gets the reference's answer unless it has one, and overwrites nothing", async () => {
  const root = folder({ 'solvers/reference.js': SUM });
  const add = (name, input, answer) =>
    engineIn(root).addCase({
      name,
      validate: true,
      readCase: async () => ({
        input: Buffer.from(input),
        inputName: 'The input',
        answer: answer && Buffer.from(answer),
      }),
    });
  await add(undefined, '1 2\n');
  await add('given', '5 5\n', '11\n');
  for (const name of ['given', '../x']) await expect(add(name, '1\n')).rejects.toMatchObject(REFUSED);
  expect(snapshot(join(root, 'cases'))).toEqual({
    '1.in': '1 2\n',
    '1.out': '3\n',
    'given.in': '5 5\n',
    'given.out': '11\n',
  });
});

describe('a bundle', () => {
  test('has only the code that is used, and runs alone', async () => {
    const root = workspaceWith('21609');
    const out = join(folder(), 'Main.js');
    expect(testExitCode((await engineIn(root).bundle({ problem: '21609', solver: 'reference', out })).judged)).toBe(0);
    expect(read(out)).toContain('function applyGravity(');
    expect(read(out)).not.toMatch(/BitBoard|FadingMarks|frame|starred|require\("(?!fs")|\.\.\//i);
    expect((await run(folder(), process.execPath, [out], { input: '2 1\n1 1\n0 -1\n' })).stdout).toBe('9');
  });

  test('may name its own things like globals', async () => {
    const root = folder({ ...ONE_CASE, 'solvers/a.js': 'class Set {} const Map = 3; console.log(Map);' });
    expect(testExitCode((await engineIn(root).bundle({ solver: 'a', out: 'Main.js' })).judged)).toBe(0);
    expect((await run(root, process.execPath, ['Main.js'])).stdout.trim()).toBe('3');
  });
});

test('init refuses a folder with files of the same names, and an update touches only Reef', async () => {
  const taken = folder({ 'package.json': 'mine' });
  await expect(engineIn(taken).init({ folder: '.' })).rejects.toMatchObject(REFUSED);
  expect(snapshot(taken)).toEqual({ 'package.json': 'mine' });
  const root = folder({ '.gitignore': 'mine', 'README.md': 'mine' });
  await engineIn(root).init({ folder: '.' });
  write(root, { 'packages/grid-utils/src/index.ts': 'edited', 'packages/harness/lib/reef.js': 'old' });
  await engineIn(root).init({ folder: '.', update: true });
  expect(
    ['.gitignore', 'README.md', 'packages/grid-utils/src/index.ts', 'packages/harness/lib/reef.js'].map((path) =>
      read(root, path).slice(0, 6),
    ),
  ).toEqual(['mine\nn', 'mine', 'edited', '#!/usr']);
});

test('an update replaces the set-up files that are as an earlier Reef wrote them, and names the rest', async () => {
  const root = folder();
  await engineIn(root).init({ folder: '.' });
  const [tsconfig, script] = [read(root, 'tsconfig.json'), read(root, 'scripts/pnpm.mjs')];
  const { compilerOptions, include } = JSON.parse(tsconfig);
  const earlier = { ...compilerOptions, target: 'ES2023', strict: true, moduleDetection: undefined };
  write(root, {
    'tsconfig.json': `${JSON.stringify({ compilerOptions: earlier, include }, null, 2)}\n`,
    'scripts/pnpm.mjs': 'old\r\n',
    'scripts/run.mjs': 'mine',
    ...under('packages/harness/lib', { 'kit/pnpm.mjs': 'old\n', 'templates/workspace/run.mjs': 'old' }),
  });
  const events = [];
  await engineIn(root).init({ folder: '.', update: true, onEvent: (event) => events.push(event) });
  expect(['tsconfig.json', 'scripts/pnpm.mjs', 'scripts/run.mjs'].map((path) => read(root, path))).toEqual([
    tsconfig,
    script,
    'mine',
  ]);
  expect(events).toEqual([{ type: 'warning', message: expect.stringContaining('scripts/run.mjs was kept') }]);
});

test('a solver of a new problem may use a CommonJS file, though its package is of type "module"', async () => {
  const root = workspace();
  await engineIn(root).addProblem({ id: 'a' });
  write(join(root, 'problems/a'), {
    'src/answer.js': 'module.exports = () => 42;',
    'solvers/required.js': 'console.log(require("../src/answer")());',
    'solvers/imported.ts': 'import answer from "../src/answer.js"; console.log(answer());',
  });
  const { results } = await engineIn(root).test({ problems: ['a'] });
  expect(results.map(({ verdict }) => verdict)).toEqual(['AC', 'AC', 'AC']);
});
