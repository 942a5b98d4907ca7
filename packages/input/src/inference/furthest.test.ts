import { expect, test } from 'vitest';
import { furthest } from './furthest.ts';

test.each([
  [7n, 200_000n, 16],
  [7n, 10n ** 18n, 22],
  [7n, 7n, 4],
  [3n, 2_147_483_647n, 70],
  [5n, -1_000_000n, 12],
  [5n, 1n, 4],
])('from %s, the bound %s is found within %s tries', async (from, bound, most) => {
  let tries = 0;
  const limit = bound < from ? -(10n ** 18n) : 4n * 10n ** 18n;
  const accepts = async (value) => ++tries > 0 && (bound < from ? value >= bound : value <= bound);
  expect(await furthest(from, limit, accepts)).toBe(bound);
  expect(tries).toBeLessThanOrEqual(most);
});

test('a validator whose int wraps round is not taken to allow more', async () => {
  expect(await furthest(7n, 10n ** 18n, async (value) => BigInt.asIntN(32, value) >= 1n)).toBe(2n ** 31n - 1n);
});
