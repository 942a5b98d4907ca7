import { join } from 'node:path';
import { folder, ONE_CASE, read, SUM, under, workspace, write } from '@reef/test-support';
import { SaxesParser } from 'saxes';
import { beforeAll, expect, test } from 'vitest';
import { reef, reefJson } from './command.ts';

const cases = Object.fromEntries(
  [1, 2, 3].flatMap((n) => [
    [`cases/${n}.in`, `${n}\n`],
    [`cases/${n}.out`, `${n}\n`],
  ]),
);
const namesOf = ({ results }) => results.map((cell) => `${cell.problem} ${cell.solver} ${cell.case} ${cell.verdict}`);
const sharded = (root, count) =>
  Promise.all(Array.from({ length: count }, (_, at) => reefJson(root, ['test', '--shard', `${at + 1}/${count}`])));
const merge = (documents) =>
  reefJson(folder(Object.fromEntries(documents.map((document, at) => [`${at}.json`, document]))), [
    'report',
    ...documents.map((_, at) => `${at}.json`),
  ]);

let root;
let shards;
beforeAll(async () => {
  root = workspace({
    ...under('problems/a', {
      ...cases,
      'solvers/reference.js': SUM,
      'solvers/wrong-a.js': SUM.replace("+ '\\n'", "% 3 + '\\n'"),
    }),
    ...under('problems/b', { ...ONE_CASE, 'a.js': SUM }),
  });
  shards = await sharded(root, 3);
});

test('shards split the matrix evenly, and merge back into it in any order', async () => {
  expect(shards.map(({ ok, results }) => [ok, results.length])).toEqual([
    [true, 3],
    [true, 2],
    [true, 2],
  ]);
  const merged = await merge(shards.toReversed());
  expect([merged.exitCode, namesOf(merged)]).toEqual([0, namesOf(await reefJson(root, ['test']))]);
  expect(await reefJson(root, ['test', '--shard', '9/9'])).toMatchObject({ exitCode: 0, results: [] });
});

test.each([
  ['a missing shard', ([a, b]) => [a, b], 'Shard 3/3 is missing.'],
  ['a repeated shard', ([a, b, c]) => [a, b, c, b], 'Shard 2/3 is repeated.'],
  [
    'a shard of another matrix',
    ([a, b, c]) => [a, b, { ...c, shard: { ...c.shard, matrix: 'x' } }],
    'different matrices',
  ],
  ['a lost cell', ([a, b, c]) => [a, b, { ...c, results: c.results.slice(1) }], 'has results for 2 of 3 cases'],
])('%s fails the merge', async (_name, pick, message) => {
  expect(await merge(pick(shards))).toMatchObject({
    ok: false,
    exitCode: 2,
    errors: [{ message: expect.stringContaining(message) }],
  });
});

test('the wrong-* rule is judged on the whole', async () => {
  const parts = await sharded(folder({ ...cases, 'solvers/wrong-a.js': SUM }), 2);
  expect([...parts.map(({ ok }) => ok), (await merge(parts)).exitCode]).toEqual([true, true, 1]);
});

test.each([
  ['{"results": [', 'r.json is not valid JSON: line 1'],
  [{ version: 2, results: 1 }, 'r.json has version 2, but this Reef reads up to 1'],
  [{ version: 1, ok: true, results: [{}] }, 'r.json: "results.0.problem": expected string'],
  [[], 'r.json is not the output of'],
])('the results file %j gets a clear message', async (content, message) => {
  expect(await reef(folder({ 'r.json': content }), ['report', 'r.json', '--html', 'r.html'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(message),
  });
});

test('whatever a solver prints or is called stays text in JUnit, Markdown and annotations', async () => {
  const name = '<a href="x">|*@me,`';
  const bytes =
    'Buffer.concat([Buffer.from(Array.from({ length: 256 }, (_, i) => 255 - i)), Buffer.from("\\n```\\n]]>\\uffff\\n::error::forged\\n")])';
  const hostile = workspace(
    under('problems/a', {
      ...ONE_CASE,
      'solvers/ok.js': SUM,
      [`solvers/${name}.js`]: `process.stdout.write(${bytes}); process.stderr.write(${bytes});`,
    }),
  );
  write(hostile, { 'r.json': (await reef(hostile, ['test', '--json', '--junit', 'out/j.xml'])).stdout });

  const tags = [];
  const parser = new SaxesParser();
  parser.on('opentag', (tag) => tags.push(tag));
  parser.write(read(hostile, 'out/j.xml')).close();
  expect(tags.map((tag) => tag.name)).toEqual(['testsuites', 'testsuite', 'testcase', 'failure', 'testcase']);
  expect([tags[2].attributes.classname, read(join(hostile, 'out/j.xml'))]).toEqual([
    `a.${name}`,
    expect.stringContaining('line 1, token 1: expected'),
  ]);

  const { stdout: markdown, exitCode } = await reef(hostile, ['report', 'r.json', '--markdown']);
  const outsideFences = markdown.replace(/^(`{4,})text\n[\s\S]*?^\1$/gm, '');
  expect([exitCode, outsideFences]).toEqual([1, expect.not.stringMatching(/[<`@]|forged/)]);
  expect(new Set(outsideFences.match(/^\|.*/gm).map((row) => row.split('|').length))).toEqual(new Set([8]));

  const { stdout } = await reef(hostile, ['report', 'r.json'], { env: { GITHUB_ACTIONS: 'true' } });
  const obeyed = stdout.replace(/^::stop-commands::(\S+)\n[\s\S]*^::\1::\n/m, '').split('\n');
  expect(obeyed).toEqual([
    expect.stringMatching(/^::error file=problems\/a\/solvers\/<a href="x">\|\*@me%2C`\.js,title=[^:]*::line 1/),
  ]);
});
