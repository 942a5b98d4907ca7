import { folder, ONE_CASE, SUM, under, workspace } from '@reef/test-support';
import { expect, test } from 'vitest';
import { reef, reefJson } from './command.ts';

const problem = { 'solvers/reference.js': SUM, ...ONE_CASE };

test('list prints a table and its errors, or the named problems as JSON', async () => {
  const root = workspace({ ...under('problems/a', problem), 'problems/bad/problem.json': { timeLimitMs: '1s' } });
  expect(await reef(root, ['list'])).toMatchObject({
    exitCode: 2,
    stdout: expect.stringMatching(/^problem .*\na +\d+ ms, 512 MB +1 +reference$/),
    stderr: expect.stringMatching(/^error: .*"timeLimitMs": expected number.*$/),
  });
  expect(await reefJson(root, ['list', 'a'])).toMatchObject({
    exitCode: 0,
    problems: [{ id: 'a', solvers: ['reference'], cases: ['1'] }],
  });
});

test('doctor prints its findings as text or as JSON', async () => {
  // With nothing on the path, no toolchain is started.
  const [root, env] = [workspace(), { PATH: folder(), CC: '', REEF_CACHE_DIR: folder() }];
  expect(await reef(root, ['doctor'], { env })).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/^Runs: execa\.[\s\S]*^ +rust +\.rs +missing/m),
  });
  expect(await reefJson(root, ['doctor'], { env })).toMatchObject({ exitCode: 0, runner: 'execa' });
});
