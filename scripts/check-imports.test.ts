import { expect, test } from 'vitest';
import { faultOf } from './check-imports.mjs';

test.each([
  ['packages/harness/src/judge/a.ts', '../process/run.ts', true],
  ['packages/harness/src/process/a.ts', '../judge/plan.ts', false],
  ['packages/harness/src/stress/a.ts', '../bench/race.ts', false],
  ['packages/harness/src/report/page/a.ts', '../../judge/plan.ts', false],
  ['packages/harness/src/unlisted/a.ts', '../core/hash.ts', false],
  ['packages/harness/src/cli/a.ts', '@reef/grid-utils', false],
  ['packages/grid-utils/src/a.ts', 'node:fs', false],
  ['problems/1/solvers/a.ts', '@reef/grid-utils', true],
  ['problems/1/solvers/a.ts', '../../2/solvers/a.ts', false],
])('%s importing %s is allowed: %s', (file, specifier, allowed) => {
  expect(faultOf(file, specifier) === undefined).toBe(allowed);
});
