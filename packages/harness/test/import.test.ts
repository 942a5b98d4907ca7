import { readdirSync, rmSync, symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { errorsExitCode, testExitCode, validateExitCode } from '@reef/results/exit-codes';
import { folder, PATIENT, read, SUM, snapshot, testWith, under, workspace, write } from '@reef/test-support';
import { describe, expect, test } from 'vitest';
import { engineIn, reefIn } from './engine.ts';
import { importInto, validateIn } from './operations.ts';

const settingsOf = (root, id) => JSON.parse(read(root, 'problems', id, 'problem.json'));
const filesOf = (root, id) =>
  Object.keys(snapshot(join(root, 'problems', id))).filter((path) => !/\.(json|test\.ts)$/.test(path));

testWith('g++')('a testcase.ac folder can be stressed straight after its import', async () => {
  const program = (body) => `#include "testlib.h"\nint main(int argc, char** argv) { int a, b; ${body} }`;
  const reading = (body) => program(`if (scanf("%d %d", &a, &b) != 2) return 3; ${body}`);
  const source = folder({
    'third_party/testlib/testlib.h': '#include <stdio.h>\n#include <stdlib.h>\n',
    ...under('testcase/boj/1000', {
      'metadata.yaml': 'title: "A+B"\ntimeLimitMs: 1500\nmemoryLimitMb: 128\ncodes:\n  rejected_a.cpp: cpp14\n',
      'correct_a.cpp': reading('static_assert(__cplusplus > 201703L); printf("%d\\n", a + b);'),
      'rejected_a.cpp': reading('static_assert(__cplusplus == 201402L, ""); puts("0");'),
      'generator_a.cpp': program('printf("%d 9\\n", 1 + atoi(argv[1]) % 9);'),
      'singlegen_max.js': 'console.log("1 9")',
      'validator.cpp': reading('return a < 1 || b < 1;'),
      'testcase_1.txt': '1 2\n',
      'sample.in.1': '2 2\n',
      'sample.out.1': '4\n',
      'statement.md': 'text',
    }),
  });
  const before = snapshot(source);
  const root = workspace({ 'mine.js': SUM.replace('sum + Number(word)', 'sum + Math.min(Number(word), sum ? 9 : 4)') });
  expect((await importInto(root, join(source, 'testcase/boj/1000'))).imported).toEqual([
    {
      id: '1000',
      isNew: true,
      added: { solvers: 2, cases: 3, files: 2 },
      hasCases: true,
      skipped: ['statement.md is not a file that Reef can use'],
      warnings: [],
    },
  ]);
  expect([read(root, 'problems/1000/cases/singlegen_max.out'), snapshot(source)]).toEqual(['10\n', before]);
  const reef = await reefIn(root);
  expect(await reef.test({ problems: ['1000'] })).toMatchObject({
    ok: true,
    solvers: [{ solver: 'reference', timeLimitMs: 1500 }, { mustBeRejected: false }],
  });
  expect((await reef.stress({ problem: '1000', solver: 'mine.js', seed: 1 })).counterexample.input).toBe('5 1\n');
});

describe('Kattis', () => {
  const common = {
    'data/sample/1.in': '1\n',
    'data/sample/1.ans': 'Yes 0.5\n',
    'data/secret/group/1.in': '2\n',
    'data/secret/group/1.ans': 'Yes 0.5\n',
    'problem_statement/problem.tex': 'statement',
    'submissions/accepted/a.js': 'console.log("YES 0.501")',
    'submissions/wrong_answer/a.js': 'console.log("no")',
    'submissions/run_time_error/b.js': 'null.x',
    'input_validators/v/v.js': 'process.exit(42)',
    'input_validators/other.ctd': '',
  };
  const validator = 'process.exit(require("fs").readFileSync(0, "utf8").includes(process.argv[5]) ? 42 : 43)';

  test.each([
    ['legacy', { 'problem.yaml': 'name: Hi\nvalidator_flags: float_tolerance 0.01\nlimits: { memory: 256 }' }],
    [
      'legacy, with a validator',
      { 'problem.yaml': 'name: Hi\rvalidation: custom\rvalidator_flags: YES', 'output_validators/v/v.js': validator },
    ],
    [
      '2025-09',
      {
        'problem.yaml': 'problem_format_version: 2025-09\nname: { sv: Hej, en: Hi }\nlimits: { time_limit: 1.5 }',
        'output_validator/v.js': validator,
        'data/secret/test_group.yaml': 'output_validator_args: ["YES"]',
        'data/sample/test_group.yaml': 'output_validator_args: ["YES"]',
      },
    ],
  ])('a package (%s) gives the verdicts that it declares', async (_name, files) => {
    const root = workspace();
    const { imported } = await importInto(root, join(folder(under('hello', { ...common, ...files })), 'hello'));
    const isSkipped = (start) => imported[0].skipped.some((note) => note.startsWith(start));
    expect(isSkipped('the validator other.ctd')).toBe(true);
    expect(imported[0].warnings.some((warning) => warning.includes('gives no time limit'))).toBe(
      !files['problem.yaml'].includes('time_limit'),
    );
    const { ok, results } = await (await reefIn(root)).test();
    expect([
      ok,
      ...results.filter((cell) => cell.case === 'secret-group-1').map(({ solver, verdict }) => `${solver} ${verdict}`),
    ]).toEqual([true, 'reference AC', 'a WA', 'b RE']);
    expect([
      settingsOf(root, 'hello').title,
      JSON.stringify(snapshot(root)).includes('statement'),
      validateExitCode(await validateIn(root)),
    ]).toEqual(['Hi', false, 0]);
  });

  test('a package whose validator cannot be used is refused, not compared by default', async () => {
    const root = workspace();
    const document = await importInto(
      root,
      folder({ ...common, 'problem.yaml': 'validation: custom', 'output_validators/v.hs': '' }),
    );
    expect([errorsExitCode(document), document.errors[0].message, readdirSync(root)]).toEqual([
      2,
      expect.stringContaining('needs its output validator'),
      ['reef.config.json'],
    ]);
  });
});

test('a BaekjoonHub archive adds to existing problems, follows no link out, and a second import undoes no edit', async () => {
  const title = 'A＋B\u2005２';
  const source = folder({
    ...under(`Node/${'백준'.normalize('NFD')}/Bronze/1000.\u2005${title}`, {
      [`${title}.js`]: SUM,
      'README.md': '시간: 8 ms',
      'input.txt': '1 2',
      'output.txt': '3',
    }),
    [`Python/백준/Bronze/1000.\u2005${title}/${title}.py`]: 'print(3)',
    '백준/Gold/7. x/x.js': '// theirs',
    'goormlevel/1/12. y/y.js': '',
  });
  symlinkSync(join(folder({ 'secret.c': 'secret' }), 'secret.c'), join(source, '백준/Gold/7. x/x.c'));
  const root = workspace({
    'problems/7/solvers/reference.js': '// mine',
    'problems/7/problem.json': '{\n  // mine\n  "title": "Mine"\n}',
  });
  const { warnings } = await importInto(root, source);
  expect(warnings.join('\n')).toMatch(/x\.c links to somewhere outside[\s\S]*Left out 1 problem/);
  expect([settingsOf(root, '1000'), filesOf(root, '1000')]).toEqual([
    { version: 1, title: 'A+B 2', url: 'https://www.acmicpc.net/problem/1000' },
    ['cases/sample-input.in', 'cases/sample-input.out', 'solvers/accepted-2.py', 'solvers/accepted.js'],
  ]);
  expect([filesOf(root, '7'), read(root, 'problems/7/problem.json')]).toEqual([
    ['solvers/accepted.js', 'solvers/reference.js'],
    expect.stringMatching(/\/\/ mine\n {2}"title": "Mine"/),
  ]);
  write(root, { 'problems/1000/solvers/accepted.js': '// edited', 'problems/1000/problem.json': '{}' });
  rmSync(join(root, 'problems/1000/solvers/accepted-2.py'));
  const edited = snapshot(root);
  await importInto(root, source);
  expect(snapshot(root)).toEqual(edited);
});

const task = {
  name: '../A/B <b>',
  url: 'https://www.acmicpc.net/problem/1008',
  timeLimit: 2000,
  memoryLimit: 128,
  tests: [{ input: '1 2\n', output: '3\n' }],
};

test('a cph file brings the source beside it, and no other file', async () => {
  const outside = join(folder({ 'b.js': 'secret' }), 'b.js');
  const source = folder({
    'a.js': SUM,
    '.cph/.a.js_1.prob': { ...task, srcPath: 'C:\\code\\a.js' },
    '.cph/.b.js_2.prob': { ...task, url: 'https://codeforces.com/contest/4/problem/A', srcPath: outside },
  });
  const root = workspace();
  await importInto(root, source);
  expect([
    filesOf(root, '1008').at(-1),
    filesOf(root, '4A').at(-1),
    testExitCode(await (await reefIn(root)).test()),
  ]).toEqual(['solvers/a.js', 'solvers/mine.ts', 0]);
});

test('listening takes posts from the extension, and refuses the rest', async () => {
  const root = workspace();
  const controller = new AbortController();
  const imported = [];
  let port;
  const listening = engineIn(root).listen({
    port: 0,
    language: 'typescript',
    signal: controller.signal,
    onListening(taken) {
      port = taken;
    },
    onImported: (result) => imported.push(result),
  });
  try {
    await expect.poll(() => port, PATIENT).toBeGreaterThan(0);
    const post = (body, headers) =>
      new Promise((resolve, reject) =>
        request({ host: '127.0.0.1', port, method: 'POST', headers }, (response) =>
          resolve(response.resume().statusCode),
        )
          .on('error', reject)
          .end(body),
      );
    const other = JSON.stringify({ ...task, url: 'https://www.acmicpc.net/problem/1' });
    const refused = [
      post(other, { origin: 'https://example.com' }),
      post(other, { origin: 'null' }),
      post(other, { host: 'example.com' }),
      post('', { 'content-length': 17 * 2 ** 20 }),
      post('{'),
      post('{}'),
    ];
    expect(await Promise.all(refused)).toEqual([403, 403, 403, 413, 400, 400]);
    expect(await post(JSON.stringify(task), { origin: 'chrome-extension://abc' })).toBe(200);
    await expect.poll(() => imported, PATIENT).toMatchObject([{ id: '1008', isNew: true }]);
    expect([readdirSync(join(root, 'problems')), settingsOf(root, '1008').title]).toEqual([['1008'], task.name]);
  } finally {
    controller.abort();
  }
  await expect(listening).resolves.toBeUndefined();
});

test('an imported JavaScript submission of several files still finds them', async () => {
  const source = folder({
    'word/problem.yaml': 'name: Word\n',
    'word/data/secret/1.in': '\n',
    'word/data/secret/1.ans': 'reef\n',
    'word/submissions/accepted/a/main.js': "console.log(require('./word.js'));",
    'word/submissions/accepted/a/word.js': "module.exports = 'reef';",
  });
  const root = folder({ 'reef.config.json': '{ "version": 1 }' });
  await importInto(root, join(source, 'word'));
  const { results } = await engineIn(root).test({});
  expect(results.map(({ verdict }) => verdict)).toEqual(['AC']);
});

describe('an answer for an input that is stored already', () => {
  const importing = async (files, output) => {
    const settings = { 'problem.json': { url: task.url }, 'cases/old.in': '1 2\r\n' };
    const root = workspace(under('problems/1008', { ...settings, ...files }));
    const source = folder({ 'task.json': { ...task, tests: [{ input: '1 2', output }] } });
    const { imported } = await importInto(root, join(source, 'task.json'));
    return { warnings: imported[0].warnings, cases: snapshot(join(root, 'problems/1008/cases')) };
  };

  test('is named if it contradicts the stored one', async () => {
    expect(await importing({ 'cases/old.out': '4\n' }, '3\n')).toMatchObject({
      warnings: [expect.stringMatching(/sample-1\.out contradicts .*old\.out/)],
      cases: { 'old.out': '4\n', 'sample-1.out': '3\n' },
    });
  });

  test.each([
    ['the comparison allows', { 'cases/old.out': '3 \n\n' }],
    ['a checker may allow', { 'cases/old.out': '4\n', 'checker.js': 'export const check = () => true;' }],
  ])('is no contradiction if %s the difference', async (_name, files) => {
    expect((await importing(files, '3\n')).warnings).toEqual([]);
  });

  test('completes a case that has none', async () => {
    expect(await importing({}, '3\n')).toEqual({ warnings: [], cases: { 'old.in': '1 2\r\n', 'old.out': '3\n' } });
  });
});

test('an empty answer is stored', async () => {
  const root = workspace();
  const files = { 'problem.yaml': 'name: Quiet', 'data/secret/1.in': '1\n', 'data/secret/1.ans': '' };
  await importInto(root, join(folder(under('quiet', files)), 'quiet'));
  expect(snapshot(join(root, 'problems/quiet/cases'))).toEqual({ 'secret-1.in': '1\n', 'secret-1.out': '' });
});

test("listening with no workspace writes loose files, and leaves the user's alone", async () => {
  const mine = { '1008.js': 'console.log(7)', '1008-2.in': '', '1008-2.out': '7\n' };
  const root = folder(mine);
  const controller = new AbortController();
  const imported = [];
  let port;
  const listening = engineIn(root).listen({
    port: 0,
    language: 'javascript',
    signal: controller.signal,
    onListening(taken) {
      port = taken;
    },
    onImported: (result) => imported.push(result),
  });
  const post = async (posted) => {
    const before = imported.length;
    await fetch(`http://127.0.0.1:${port}`, { method: 'POST', body: JSON.stringify(posted) });
    await expect.poll(() => imported.length, PATIENT).toBe(before + 1);
    return imported.at(-1);
  };
  try {
    await expect.poll(() => port, PATIENT).toBeGreaterThan(0);
    expect(await post(task)).toMatchObject({ id: '1008-3.js', isNew: true, added: { solvers: 1, cases: 1 } });
    write(root, { '1008-3.js': SUM });
    expect(await post(task)).toMatchObject({ id: '1008-3.js', isNew: false, added: { solvers: 0, cases: 0 } });
    expect((await post({ ...task, name: 'Checker', url: null })).id).toBe('problem-checker-1.js');
  } finally {
    controller.abort();
  }
  await listening;
  expect(snapshot(root)).toMatchObject({ ...mine, '1008-3.js': SUM });
  const { results, solvers } = await engineIn(root).test({ problems: ['1008.js', '1008-3.js'] });
  expect(solvers.map(({ memoryLimitMb }) => memoryLimitMb)).toEqual([512, task.memoryLimit]);
  expect(results.map((cell) => `${cell.problem} ${cell.case} ${cell.verdict}`)).toEqual([
    '1008.js 1008-2 AC',
    '1008-3.js 1008-3/cases/sample-1 AC',
  ]);
});
