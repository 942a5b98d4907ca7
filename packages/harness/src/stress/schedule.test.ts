import { expect, test } from 'vitest';
import { Schedule } from './schedule.ts';

const OPTIONS = { seed: 1, described: ['random'], programs: [], largestSize: 100_000, budgetMs: 10_000 };

function take(schedule, count, msOf = () => 1) {
  return Array.from({ length: count }, () => {
    const turn = schedule.next();
    schedule.made(turn, 5 * (turn.recipe.size ?? 0));
    schedule.spent(turn, msOf(turn.recipe));
    schedule.finished(turn);
    return turn.recipe;
  });
}

test('the first twenty inputs are tiny, middling and of the largest size, which comes early', () => {
  const sizes = take(new Schedule(OPTIONS), 20).map(({ size }) => size);
  const counts = [(size) => size <= 8, (size) => size > 8 && size < 100_000, (size) => size === 100_000].map(
    (is) => sizes.filter(is).length,
  );
  expect([sizes.indexOf(100_000), Math.min(...counts) >= 4]).toEqual([3, true]);
});

test('the seed decides the inputs, whatever quick runs take', () => {
  expect(take(new Schedule(OPTIONS), 300, () => 3)).toEqual(take(new Schedule(OPTIONS), 300));
  expect(take(new Schedule({ ...OPTIONS, seed: 2 }), 5)).not.toEqual(take(new Schedule(OPTIONS), 5));
});

test('a slow kind of input does not take all the time', () => {
  const recipes = take(
    new Schedule({ ...OPTIONS, described: [], programs: ['slow', 'quick'] }),
    200,
    ({ generator }) => (generator === 'slow' ? 1000 : 1),
  );
  expect(recipes.filter(({ generator }) => generator === 'slow')).toHaveLength(7);
});

test('a size is fixed or capped, for programs too', () => {
  const sizesWith = (options) =>
    new Set(take(new Schedule({ ...OPTIONS, programs: ['g'], ...options }), 200).map(({ size }) => size));
  expect([[...sizesWith({ size: 40 })], Math.max(...sizesWith({ maxSize: 6 }))]).toEqual([[40], 6]);
});

test('after the reference is too slow, sizes stay below that one, until there are none', () => {
  const schedule = new Schedule(OPTIONS);
  const slowAt = (size) => schedule.tooSlow({ ...schedule.next(), recipe: { size } });
  expect([slowAt(100_000), Math.max(...take(schedule, 100).map(({ size }) => size)), slowAt(1)]).toEqual([
    true,
    894,
    false,
  ]);
});
