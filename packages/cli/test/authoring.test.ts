import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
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
import { inTerminal, reef, reefJson } from './command.ts';

describe('new', () => {
  for (const [language, tool] of Object.entries({
    ts: 'node',
    js: 'node',
    c: 'cc',
    cpp: 'g++',
    python: 'python3',
    java: 'javac',
    rust: 'rustc',
  })) {
    testWith(tool)(`a problem in ${language} is judged at once`, async () => {
      const root = workspace();
      await reef(root, ['new', 'a', '--language', language, '--title', 'A "B"', '--time-limit', '3000']);
      expect(await reefJson(root, ['test', 'a'])).toMatchObject({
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
      expect([(await reef(root, ['new', id])).exitCode, snapshot(root), readdirSync(join(root, 'problems'))]).toEqual([
        2,
        before,
        ['taken'],
      ]);
    },
  );

  test('a failed install leaves nothing behind', async () => {
    const root = workspace({ 'pnpm-lock.yaml': 'old', 'package.json': '{' });
    expect([
      (await reef(root, ['new', 'a'])).exitCode,
      readdirSync(join(root, 'problems')),
      read(root, 'pnpm-lock.yaml'),
    ]).toEqual([2, [], 'old']);
  });

  test("the workspace's templates are used, and a title cannot become code", async () => {
    const root = workspace({
      'templates/solver.ts': '/* {{id}}: {{title}} */',
      'templates/problem/notes.md': '{{id}}',
      'templates/problem/problem.json': { compare: 'tokens' },
    });
    await reef(root, ['new', 'a', '--title', '상어 */ evil("x") \n//']);
    const made = snapshot(join(root, 'problems/a'));
    expect([made['solvers/reference.ts'], made['notes.md'], JSON.parse(made['problem.json']).compare]).toEqual([
      '/* a: 상어 evil x */',
      'a',
      'tokens',
    ]);
  });

  test('the example case stops counting once there is a real one, unless it was edited', async () => {
    const root = workspace();
    await reef(root, ['new', 'a']);
    const cases = async (files) =>
      (await reefJson(write(root, under('problems/a', files)), ['list'])).problems[0].cases;
    expect(await cases(ONE_CASE)).toEqual(['1']);
    expect(await cases({ 'cases/starter-sum.in': '40 2\n' })).toEqual(['1', 'starter-sum']);
  });
});

test('case takes files or a pipe, asks the reference, and overwrites nothing', async () => {
  const root = folder({ 'solvers/reference.js': SUM, 'a.txt': '\ufeff5 5\r\n', 'b.txt': '11' });
  await reef(root, ['case'], { input: '1 2' });
  await reef(root, ['case', '--name', 'given', '--input', 'a.txt', '--answer', 'b.txt']);
  expect((await reef(root, ['case', '--name', 'given'], { input: '1' })).exitCode).toBe(2);
  expect((await reef(root, ['case', '--name', '../x'], { input: '1' })).exitCode).toBe(2);
  expect(snapshot(join(root, 'cases'))).toEqual({
    '1.in': '1 2\n',
    '1.out': '3\n',
    'given.in': '5 5\n',
    'given.out': '11\n',
  });
});

testWith('tmux')('case takes a pasted input and answer', async () => {
  const root = folder({ 'solvers/reference.js': SUM });
  await inTerminal(root, ['case'], async (press) => {
    await press([], 'Paste the input');
    await press(['4 5', 'Enter', 'C-d'], 'Paste the answer');
    await press(['7', 'Enter', 'C-d'], '');
  });
  expect(snapshot(join(root, 'cases'))).toEqual({ '1.in': '4 5\n', '1.out': '7\n' });
});

describe('bundle', () => {
  test('has only the code that is used, and runs alone', async () => {
    const root = workspaceWith('21609');
    const out = join(folder(), 'Main.js');
    expect((await reef(root, ['bundle', '21609', '--solver', 'reference', '--out', out])).exitCode).toBe(0);
    expect(read(out)).toContain('function applyGravity(');
    expect(read(out)).not.toMatch(/BitBoard|FadingMarks|frame|starred|require\("(?!fs")|\.\.\//i);
    expect((await run(folder(), process.execPath, [out], { input: '2 1\n1 1\n0 -1\n' })).stdout).toBe('9');
  });

  test('may name its own things like globals', async () => {
    const root = folder({ ...ONE_CASE, 'solvers/a.js': 'class Set {} const Map = 3; console.log(Map);' });
    expect((await reef(root, ['bundle', '--solver', 'a', '--out', 'Main.js'])).exitCode).toBe(0);
    expect((await run(root, process.execPath, ['Main.js'])).stdout.trim()).toBe('3');
  });

  test.each([
    ['is wrong', 'export const solve = () => "4";', 'WA'],
    ['needs a newer Node', 'export const solve = () => [3].toSorted().join();', 'toSorted is not a function'],
  ])('is withheld if it %s', async (_name, source, message) => {
    const root = folder({ ...ONE_CASE, 'solvers/a.ts': source });
    const { exitCode, stderr } = await reef(root, ['bundle', '--solver', 'a', '--out', 'Main.js']);
    expect([exitCode, stderr, existsSync(join(root, 'Main.js'))]).toEqual([1, expect.stringContaining(message), false]);
  });
});

test('init refuses a folder with files of the same names, and --update touches only Reef', async () => {
  const taken = folder({ 'package.json': 'mine' });
  expect([(await reef(taken, ['init'])).exitCode, snapshot(taken)]).toEqual([2, { 'package.json': 'mine' }]);
  const root = folder({ '.gitignore': 'mine', 'README.md': 'mine' });
  await reef(root, ['init']);
  write(root, { 'packages/grid-utils/src/index.ts': 'edited', 'packages/harness/lib/reef.js': 'old' });
  expect((await reef(root, ['init', '--update'])).exitCode).toBe(0);
  expect(
    ['.gitignore', 'README.md', 'packages/grid-utils/src/index.ts', 'packages/harness/lib/reef.js'].map((path) =>
      read(root, path).slice(0, 6),
    ),
  ).toEqual(['mine\nn', 'mine', 'edited', '#!/usr']);
});
