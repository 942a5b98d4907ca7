import { Random } from '@reef/input/random';
import { expect, test } from 'vitest';
import { compareSamples, growthExponent, studentQuantile } from './statistics.ts';

const against = (ratios) =>
  compareSamples(
    ratios.map((ratio) => [ratio * 2, ratio * 5]),
    ratios.map(() => [2, 5]),
  );

test.each([
  [3, 3.182],
  [4, 2.776],
  [9, 2.262],
  [30, 2.042],
])('the t quantile for %i degrees of freedom is %f', (freedom, tabled) => {
  expect(Math.abs(studentQuantile(freedom) / tabled - 1)).toBeLessThan(0.002);
});

test.each([
  [[1.1, 1.11, 1.09, 1.1, 1.1], 'slower', false],
  [[0.9, 0.91, 0.89, 0.9, 0.9], 'faster', false],
  [[1.02, 1.021, 1.019, 1.02, 1.02], 'same', false],
  [[1.4, 0.8, 1.3, 0.9, 1.2], 'same', true],
  [[1.1, 1.11, 1.09, 1.1, 1.1, 1.1, 0.2], 'slower', false],
])('round ratios of %j are %s', (ratios, change, noisy) => {
  expect(against(ratios)).toMatchObject({ change, noisy });
});

test('the interval holds the true ratio about 95 times in 100', () => {
  const random = new Random(1);
  const noise = () => Math.exp(0.1 * (random.fraction() + random.fraction() + random.fraction() - 1.5));
  const held = Array.from({ length: 2000 }, () => against(Array.from({ length: 8 }, noise))).filter(
    ({ ratioLow, ratioHigh }) => ratioLow <= 1 && ratioHigh >= 1,
  );
  expect(Math.abs(held.length / 2000 - 0.95)).toBeLessThan(0.02);
});

test('the exponent is fitted past the fixed cost, and needs three points', () => {
  expect(growthExponent([1, 4, 16, 64, 256, 1024].map((size) => ({ size, ms: 50 + size ** 2 })))).toBeCloseTo(2, 1);
  expect(
    growthExponent([
      { size: 1, ms: 1 },
      { size: 2, ms: 2 },
    ]),
  ).toBeNull();
});

test.each([[[9, 5, 1, 2, 3]], [[1, 1, 5, 1, 9]], [[4, 4, 4.1, 4, 4.05]]])('times of %j have no exponent', (times) => {
  expect(growthExponent(times.map((ms, at) => ({ size: 2 ** at, ms })))).toBeNull();
});
