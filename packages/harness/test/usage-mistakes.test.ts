// A mistake gets one clear message: a rejection if nothing can be done, or else an error in the document.
import { errorsExitCode, testExitCode } from '@reef/results/exit-codes';
import { ONE_CASE, SUM, under, workspace } from '@reef/test-support';
import { expect, test } from 'vitest';
import { reefIn } from './engine.ts';

const sum = under('problems/sum', { 'solvers/reference.js': SUM, ...ONE_CASE });
const withSettings = (settings) => ({ ...sum, 'problems/sum/problem.json': settings });

function expectOneLine(text, message) {
  expect(text).toContain(message);
  expect(text).not.toContain('\n');
}

test.each([
  ['There is no problem "sun", and no folder or file has that path. Did you mean "sum"?', sum, { problems: ['sun'] }],
  ['Did you mean "reference"?', sum, { solvers: ['referense'] }],
  ['sum has no case "7". Choose from: 1.', sum, { cases: ['7'] }],
  ['needs "extensions" and "run"', { ...sum, 'reef.config.json': { languages: { ruby: {} } } }, {}],
  ['problems/sum/problem.json is not valid JSON: line 2', withSettings('{\n"title": x}'), {}],
  ['unknown field "timeLimitMS". Did you mean "timeLimitMs"?', withSettings({ timeLimitMS: 1 }), {}],
  ['"title" appears twice', withSettings('{"title":"a","title":"b"}'), {}],
  ['has version 2, but this Reef reads up to 1', withSettings({ version: 2, later: 1 }), {}],
  ['over the limit of 1 MB', withSettings(' '.repeat(2 ** 20 + 1)), {}],
  ['sum has no cases', { 'problems/sum/solvers/a.js': SUM }, {}],
  ['sum has no solvers', under('problems/sum', ONE_CASE), {}],
  ['Add one with "reef new ID"', {}, {}],
])('the call is rejected with: %s', async (message, files, options) => {
  const reef = await reefIn(workspace(files));
  const error = await reef.test(options).catch((thrown) => thrown);
  expect(error).toMatchObject({ name: 'ReefError' });
  expectOneLine(error.message, message);
});

test('a list names a setting of the wrong type', async () => {
  const document = await (await reefIn(workspace(withSettings({ timeLimitMs: '1s' })))).list();
  expect([errorsExitCode(document), document.errors.length, document.warnings]).toEqual([2, 1, []]);
  expectOneLine(document.errors[0].message, '"timeLimitMs": expected number, received string (found "1s")');
});

test('a broken problem does not hide the others', async () => {
  const document = await (await reefIn(workspace({ ...sum, 'problems/bad/problem.json': '[' }))).test();
  expect([testExitCode(document), document.results.length, document.errors[0].problem]).toEqual([2, 1, 'bad']);
});
