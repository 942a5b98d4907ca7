import { described, folder, ONE_CASE, SUM } from '@reef/test-support';
import { expect, test } from 'vitest';
import { reefIn } from './engine.ts';

const PROBLEM = {
  ...ONE_CASE,
  'input.ts': described(".line('a', r.int(1, 9)).and('b', r.int(1, 9))"),
  'solvers/reference.js': SUM,
  'solvers/off.js': 'exports.solve = (text) => (text.startsWith("1 2") ? "3" : "0");',
};

async function eventsOf(files, method, options) {
  const events = [];
  const document = await (await reefIn(folder(files)))[method]({ ...options, onEvent: (event) => events.push(event) });
  return { document, events: JSON.parse(JSON.stringify(events)) };
}

test.each([
  ['test', {}, ['build', 'run']],
  ['stress', { solver: 'off', save: false }, ['build', 'search']],
  ['check', { paths: ['solvers/off.js'] }, ['solution']],
  ['bench', { solvers: ['reference'], only: 'process', seconds: 0.01 }, ['benchmark']],
])('each task of %s is planned, started and finished, in that order', async (method, options, kinds) => {
  const { events } = await eventsOf(PROBLEM, method, options);
  const planned = events.flatMap(({ tasks = [] }) => tasks);
  expect([...new Set(planned.map(({ kind }) => kind))]).toEqual(kinds);
  for (const task of planned) {
    const own = events.filter((event) =>
      JSON.stringify(event.tasks ?? event.task ?? '').includes(JSON.stringify(task)),
    );
    expect(own.map(({ type }) => type).join(' ')).toMatch(/^planned started (progress )*finished$/);
  }
});

test('strength plans its mutants, and says how each did', async () => {
  const files = { ...ONE_CASE, 'solvers/reference.js': 'exports.solve = () => String(3);' };
  const { events, document } = await eventsOf(files, 'strength', {});
  const count = (type) => events.flatMap((event) => (event.type === type ? (event.tasks ?? event.task) : [])).length;
  expect([count('started'), count('finished')]).toEqual([count('planned'), count('planned')]);
  expect(events.flatMap(({ mutant }) => mutant ?? [])).toEqual(expect.arrayContaining(document.mutants));
  expect(document.mutants.length).toBeGreaterThan(1);
});

test('a finished run has its cell and, if it failed, the whole texts that are not too large', async () => {
  const cases = {
    'cases/2.in': '5\r\n6',
    'cases/2.out': '11\n',
    'cases/3.in': '0 '.repeat(200_000),
    'cases/3.out': '1\n',
  };
  const { events, document } = await eventsOf({ ...PROBLEM, ...cases }, 'test', { solvers: ['off'], jobs: 1 });
  const finished = events.filter(({ cell }) => cell);
  expect(finished.map(({ cell }) => cell)).toEqual(document.results);
  expect(finished.map(({ texts }) => texts)).toEqual([
    undefined,
    { input: '5\n6\n', expected: '11\n', actual: '0' },
    { expected: '1\n', actual: '0' },
  ]);
});

test('a search says how far it has come, against its limits', async () => {
  const { events } = await eventsOf({ ...PROBLEM, 'solvers/off.js': SUM }, 'stress', { solver: 'off', runs: 3 });
  expect(events.flatMap(({ progress }) => progress ?? []).slice(0, 2)).toEqual([
    { stage: 'stored-case', case: '1' },
    { stage: 'searching', runs: 1, maxRuns: 3, elapsedMs: expect.any(Number), maxMs: null },
  ]);
});

test('an error in the listener ends the call with that error', async () => {
  const error = new Error('mine');
  const onEvent = ({ cell }) => {
    if (cell) throw error;
  };
  await expect((await reefIn(folder(PROBLEM))).test({ onEvent })).rejects.toBe(error);
});

test('a listener cannot change the document', async () => {
  const onEvent = ({ cell }) => Object.assign(cell ?? {}, { verdict: 'AC' });
  const { ok } = await (await reefIn(folder({ ...ONE_CASE, 'a.js': 'console.log(4)' }))).test({ onEvent });
  expect(ok).toBe(false);
});
