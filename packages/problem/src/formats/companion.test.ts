import { hash } from 'node:crypto';
import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { Context } from '@reef/core/context';
import { environment, folder, write } from '@reef/test-support';
import { expect, test } from 'vitest';
import { loadPlace } from '../load.ts';
import { Workspaces } from '../workspace.ts';
import { readCompanion } from './companion.ts';
import { discover } from './discover.ts';

const LIMITS = { timeLimit: 1000, memoryLimit: 256 };
const workspacesIn = (root) => new Workspaces(new Context(root, environment()));

test.each([
  ['Competitive Companion', {}, '', []],
  ['cph', { srcPath: '/a.py' }, undefined, [expect.stringContaining('the empty answer of sample-1')]],
])('an empty answer from %s is kept or named', async (_, fields, answer, skipped) => {
  const tests = [{ input: '1\n', output: '' }, { input: '2\n' }];
  const problem = readCompanion(
    { name: 'A', ...LIMITS, tests, ...fields },
    'a',
    await workspacesIn(folder()).current(),
  );
  expect(problem.cases().cases.map((spec) => spec.answer?.text)).toEqual([answer, undefined]);
  expect(problem.skipped).toEqual(skipped);
});

/** A folder with a cph file for each of these paths of a.py, oldest first. "here" is its present one. */
function movedFolder(...places) {
  const root = folder({ 'a.py': '' });
  for (const [at, place] of places.entries()) {
    const srcPath = join(place === 'here' ? root : `/${place}`, 'a.py');
    const name = `.cph/.a.py_${hash('md5', srcPath)}.prob`;
    write(root, { [name]: JSON.stringify({ name: place, ...LIMITS, tests: [], srcPath }) });
    utimesSync(join(root, name), at + 1, at + 1);
  }
  return root;
}

test.each([
  [['x', 'here', 'y', 'z'], 'here', []],
  [['x'], 'x', []],
  [['x', 'y'], 'y', [expect.stringContaining('the newest, "y"')]],
  [['y', 'x'], 'x', [expect.stringContaining('the newest, "x"')]],
])('of cph files made at %j, a source gets that of %s', async (places, title, skipped) => {
  const root = movedFolder(...places);
  const problem = await loadPlace(workspacesIn(root), { id: 'a', folder: root, file: join(root, 'a.py') });
  expect(problem).toMatchObject({ settings: { title }, skipped });
});

test('an import gives the source to its present problem alone', async () => {
  const root = movedFolder('here', 'x');
  const problems = await Promise.all(discover('.', await workspacesIn(root).current()).found.map(({ read }) => read()));
  const counts = Object.fromEntries(problems.map(({ settings, solvers }) => [settings.title, solvers.length]));
  expect(counts).toEqual({ here: 1, x: 0 });
});
