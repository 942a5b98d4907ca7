// The wiring of reef import and listen. What they bring in is tested through the engine.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { folder, outputOf, PATIENT, SUM, under, workspace } from '@reef/test-support';
import { expect, test } from 'vitest';
import { reef } from './command.ts';

const TASK = {
  name: 'A/B',
  url: 'https://www.acmicpc.net/problem/1008',
  timeLimit: 2000,
  memoryLimit: 128,
  tests: [{ input: '1 2\n', output: '3\n' }],
};

test('import prints what it added, and what it did not carry over', async () => {
  const source = folder(
    under('testcase/boj/1000', {
      'metadata.yaml': 'title: "A+B"\ntimeLimitMs: 1500\nmemoryLimitMb: 128\n',
      'correct_a.js': SUM,
      'rejected_a.js': 'console.log(0)',
      'generator_a.js': 'console.log("2 9")',
      'singlegen_max.js': 'console.log("1 9")',
      'validator.js': 'process.exit(/\\d/.test(require("fs").readFileSync(0, "utf8")) ? 0 : 3)',
      'testcase_1.txt': '1 2\n',
      'sample.in.1': '2 2\n',
      'sample.out.1': '4\n',
      'statement.md': 'text',
    }),
  );
  expect(await reef(workspace(), ['import', join(source, 'testcase/boj/1000')])).toMatchObject({
    exitCode: 0,
    stdout:
      '1000: new, with 2 solvers, 3 cases, 2 other files\n  not carried over: statement.md is not a file that Reef can use',
  });
});

test('--id names the problem, and --language chooses its starter', async () => {
  const root = workspace({ 'task.json': TASK });
  await reef(root, ['import', 'task.json', '--id', 'divide', '--language', 'python']);
  expect(readdirSync(join(root, 'problems/divide/solvers'))).toEqual(['mine.py']);
});

test('errors and warnings go to standard error, and a problem that fails exits 2 after the rest', async () => {
  const kattis = folder({
    'problem.yaml': 'validation: custom',
    'output_validators/v.hs': '',
    'data/sample/1.in': '1\n',
    'data/sample/1.ans': '1\n',
  });
  const archive = folder({ '백준/Gold/7. x/x.js': SUM, 'goormlevel/1/12. y/y.js': '' });
  expect(await reef(workspace(), ['import', kattis, archive])).toMatchObject({
    exitCode: 2,
    stdout: expect.stringMatching(/^\[2\/2\] 7: new[\s\S]*Imported 1 problem\.$/),
    stderr: expect.stringMatching(/needs its output validator[\s\S]*Left out 1 problem/),
  });
});

test('listen prints its --port and each problem, starts it in --language, and exits 0 on Ctrl-C', async () => {
  const root = workspace();
  const listener = reef(root, ['listen', '--port', '0', '--language', 'python']);
  const output = outputOf(listener);
  try {
    await expect.poll(output, PATIENT).toMatch(/127\.0\.0\.1:\d+\./);
    const [address, port] = /http:\/\/127\.0\.0\.1:(\d+)/.exec(output());
    expect(port).not.toBe('10043');
    expect((await fetch(address, { method: 'POST', body: JSON.stringify(TASK) })).status).toBe(200);
    await expect.poll(output, PATIENT).toContain('1008: new');
    expect(readdirSync(join(root, 'problems/1008/solvers'))).toEqual(['mine.py']);
  } finally {
    listener.kill('SIGINT');
  }
  expect((await listener).exitCode).toBe(0);
});
