import { expect, test } from 'vitest';
import * as r from '../index.ts';
import { Random } from '../random.ts';
import { HURTING_SHAPES } from '../shapes.ts';
import { fitToValidator } from './fit-to-validator.ts';
import { sourceOf } from './format-description.ts';
import { FormatGenerator } from './format-generator.ts';
import { inferFormat } from './infer-format.ts';

/** A validator that reads tokens with `read(min, max, name)`. Only with `talks` does it say its bounds, as testlib does. */
function validator(check, talks) {
  return async (text) => {
    const tokens = text.trim().split(/\s+/).reverse();
    const read = (min, max, name) => {
      const value = Number(tokens.pop());
      if (value >= min && value <= max) return value;
      throw new Error(
        talks ? `Integer parameter [name=${name}] equals to ${value}, violates the range [${min}, ${max}]` : 'no',
      );
    };
    try {
      return check(read) === false || tokens.length > 0 ? 'no' : undefined;
    } catch (error) {
      return error.message;
    }
  };
}
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
async function learn(generate, validate) {
  const samples = times(40, (seed) => `${generate(new Random(seed), 2 + (seed % 7)).join('\n')}\n`);
  const { format, seen } = inferFormat(samples);
  const fitted = await fitToValidator(format, seen, validate);
  return { ...fitted, source: sourceOf(fitted.format, []), generator: new FormatGenerator(fitted.format, []) };
}

const LIST = (random, n) => [`${n} ${random.int(1, n)}`, times(n, () => random.int(1, n)).join(' ')];
const checkList = (read) => {
  const n = read(1, 3000, 'N');
  const k = read(1, 3000, 'K');
  times(n, () => read(-1e9, 1e9, 'a_i'));
  return k <= n;
};

test("a testlib validator gives the true names and bounds, in place of the generator's", async () => {
  const { source, generator } = await learn(LIST, validator(checkList, true));
  expect(source).toContain(
    ".line('N', count(1, 3000))\n  .and('K', ({ N }) => int(1, N))\n  .line('a_i', list('N', int(-1_000_000_000, 1_000_000_000)));",
  );
  expect(generator.largestAllowed).toEqual({ name: 'N', value: 3000 });
});

test('any other validator gives the same bounds, by what it refuses', async () => {
  const { source } = await learn(LIST, validator(checkList, false));
  expect(source).toContain(
    ".line('n', count(1, 3000))\n  .and('a', ({ n }) => int(1, n))\n  .line('values', list('n', int(-1_000_000_000, 1_000_000_000)));",
  );
});

test.each([true, false])(
  "the generator's trees stay trees, though the validator takes any edges (%s)",
  async (talks) => {
    const tree = r.record().line('n', r.count(2, 9)).line('edges', r.tree('n'));
    const validate = validator((read) => {
      const n = read(2, 2000, 'n');
      times(2 * (n - 1), () => read(1, n, 'u'));
    }, talks);
    const { generator } = await learn(
      (random, size) => [tree.sample({ seed: random.int(1, 999), size }).trim()],
      validate,
    );
    const { text, isLargest } = generator.make({ seed: 1, size: generator.largestSize, shape: HURTING_SHAPES[0] });
    expect([isLargest, await validate(text), text.slice(0, 13)]).toEqual([true, undefined, '2000\n1 2\n2 3\n']);
  },
);

test('a bound that only shows at a large count is found', async () => {
  const pairs = (random, n) =>
    [`${n} ${n - 1 - random.int(0, 1)}`].flatMap((line) => [
      line,
      ...times(Number(line.split(' ')[1]), () => random.int(1, 99)),
    ]);
  const { source } = await learn(
    pairs,
    validator((read) => {
      const n = read(2, 5000, 'n');
      times(read(0, Math.min(7000, (n * (n - 1)) / 2), 'm'), () => read(1, 99, 'w'));
    }, true),
  );
  expect(source).toContain('count(0, Math.min((n * (n - 1)) / 2, 7000))');
});

test('a count with a bound of 10^18 is made only as large as an input can be', async () => {
  const { generator } = await learn(
    (random, n) => [n, times(n, () => random.int(1, 9)).join(' ')],
    validator((read) => {
      for (let left = read(1, 1e18, 'n'); left > 0; left--) read(1, 1e9, 'a');
    }, true),
  );
  expect([generator.isTooLarge, generator.largestSize]).toEqual([true, 3_000_000]);
});

test('a rule that cannot be learnt is said to be so', async () => {
  const summing = (random, n) => {
    const values = times(n, () => random.int(1, 1e6));
    return [`${n} ${values.reduce((a, b) => a + b)}`, values.join(' ')];
  };
  const validate = validator((read) => {
    const [n, sum] = [read(2, 99, 'n'), read(1, 1e9, 'sum')];
    return times(n, () => read(1, 1e6, 'a')).reduce((a, b) => a + b) === sum;
  }, true);
  expect((await learn(summing, validate)).isAccepted).toBe(false);
});

test('one sample is enough for a validator that says nothing, even with queries of two kinds', async () => {
  const validate = validator((read) => {
    const [n, q] = [read(1, 3000), read(0, 2000)];
    times(n, () => read(-1e9, 1e9));
    times(q, () => (read(1, 2) === 1 ? [read(1, n), read(0, 500)] : read(read(1, n), n)));
  }, false);
  const { format, seen } = inferFormat(['5 4\n1 2 3 4 5\n1 3 6\n2 2 5\n1 5 2\n2 3 5\n']);
  const source = sourceOf((await fitToValidator(format, seen, validate)).format, []);
  for (const part of [
    'count(1, 3000)',
    'count(0, 2000)',
    'int(-1_000_000_000, 1_000_000_000)',
    'int(0, 500)',
    'int(c, n)',
  ])
    expect(source).toContain(part);
});
