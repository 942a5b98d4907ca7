import { expect, test } from 'vitest';
import { narrowed, spread } from './bisect.ts';

test('a sample has both ends, and no item twice', () => {
  expect(spread([...Array(100).keys()], 4)).toEqual([0, 33, 66, 99]);
  expect(spread([1, 2], 4)).toEqual([1, 2]);
});

async function stepsIn(timeOf, broken = []) {
  const unfit = new Set();
  let races = 0;
  const steps = await narrowed(
    { before: 0, after: 64 },
    {
      between: async (from, to) => [...Array(to).keys()].filter((one) => one > from && !unfit.has(one)),
      async stepsAmong(versions) {
        if (broken.includes(versions[1])) {
          unfit.add(versions[1]);
          return undefined;
        }
        races++;
        const pairs = versions.slice(1).map((after, at) => ({ before: versions[at], after }));
        return pairs.filter(({ before, after }) => Math.abs(timeOf(after) - timeOf(before)) >= 1);
      },
    },
  );
  return { steps: steps.map(({ before, after }) => `${before}-${after}`), races };
}

test('one change among 64 commits takes six races', async () => {
  expect(await stepsIn((commit) => Number(commit >= 41))).toEqual({ steps: ['40-41'], races: 6 });
});

test('two changes are both found', async () => {
  expect((await stepsIn((commit) => Number(commit >= 3) + Number(commit >= 50))).steps).toEqual(['2-3', '49-50']);
});

test('a broken commit is passed over, and widens the step that it is in', async () => {
  expect((await stepsIn((commit) => Number(commit >= 41), [32, 41])).steps).toEqual(['40-42']);
});

test('a drift that no half shows stays one wide step', async () => {
  expect((await stepsIn((commit) => commit / 50)).steps).toEqual(['0-64']);
});
