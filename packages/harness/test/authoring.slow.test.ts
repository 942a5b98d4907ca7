import { testWith, workspace } from '@reef/test-support';
import { expect } from 'vitest';
import { engineIn, reefIn } from './engine.ts';

testWith('rustc')('a new problem in rust is judged at once', async () => {
  const root = workspace();
  await engineIn(root).addProblem({ id: 'a', language: 'rust', title: 'A "B"', timeLimitMs: 3000 });
  expect(await (await reefIn(root)).test({ problems: ['a'] })).toMatchObject({
    ok: true,
    results: [{ verdict: 'AC' }],
    solvers: [{ timeLimitMs: 3000 }],
  });
});
