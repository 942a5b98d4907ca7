// The flags of "reef report", and what it writes.
import { join } from 'node:path';
import { folder, ONE_CASE, read, SUM, under, workspace, write } from '@reef/test-support';
import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import { reef, reefJson } from './command.ts';

test('shards merge into JSON, HTML, Markdown and JUnit, and a missing one exits 2', async () => {
  const root = folder({ ...ONE_CASE, 'solvers/first.js': SUM, 'solvers/second.js': SUM });
  const shards = await Promise.all(['1/2', '2/2'].map((shard) => reef(root, ['test', '--shard', shard, '--json'])));
  write(root, { '1.json': shards[0].stdout, '2.json': shards[1].stdout });
  const outputs = ['--html', 'r.html', '--markdown', 'r.md', '--junit', 'r.xml'];
  expect(await reefJson(root, ['report', '1.json', '2.json', ...outputs])).toMatchObject({
    ok: true,
    exitCode: 0,
    results: [{ solver: 'first' }, { solver: 'second' }],
  });
  expect(['r.html', 'r.md', 'r.xml'].map((file) => read(root, file))).toEqual([
    expect.stringMatching(/^<!doctype html>[\s\S]*"second"/i),
    expect.stringMatching(/\| second \|/),
    expect.stringMatching(/<testcase .*\.second"/),
  ]);
  expect(await reefJson(root, ['report', '1.json'])).toMatchObject({
    ok: false,
    exitCode: 2,
    errors: [{ message: 'Shard 2/2 is missing.' }],
  });
});

test('a results file that cannot be read is named as the user gave it', async () => {
  expect(await reef(folder({ 'r.json': '{"results": [' }), ['report', 'r.json', '--html', 'r.html'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('error: r.json is not valid JSON: line 1'),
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
