import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';

describe.each(['21609', '19237'])('%s', async (id) => {
  const { default: input } = await import(`./${id}/input.ts`);
  const { solve } = await import(`./${id}/solvers/fast.ts`);
  const { MISTAKES, solveWith } = await import(`./${id}/src/mistakes.ts`);
  const stored = (name) => readFileSync(new URL(`${id}/cases/${name}`, import.meta.url), 'utf8');

  test.each(Object.entries(MISTAKES))('the mistake %s is caught by the case %s', (mistake, name) => {
    expect(solveWith('none', stored(`${name}.in`))).toBe(stored(`${name}.out`));
    expect(solveWith(mistake, stored(`${name}.in`))).not.toBe(stored(`${name}.out`));
  });

  test.each(input.generatorNames)('fast agrees with a plain solver on inputs from "%s"', (generator) => {
    for (let seed = 0; seed < 300; seed++) {
      const text = input.sample({ generator, seed, size: seed < 20 ? seed + 1 : 1 + (seed % 6) });
      expect(solve(text), text).toBe(solveWith('none', text));
    }
  });
});
