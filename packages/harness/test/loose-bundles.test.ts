// Bundles of files in a plain folder.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { testExitCode } from '@reef/results/exit-codes';
import { folder, ONE_CASE, read, run, testWith, toolPath, workspace } from '@reef/test-support';
import { expect } from 'vitest';
import { engineIn } from './engine.ts';

testWith('cc')("a C bundle has each of the user's headers once, and keeps its conditions", async () => {
  const root = workspace({
    ...ONE_CASE,
    'reef.config.json': { languages: { c: { flags: ['-Ilibrary'] } } },
    'a.c':
      '#include <stdio.h>\n#ifdef LOCAL\n#include "two.h"\n#include "absent.h"\n#endif\n/*\n#include "one.h"\n*/\n#include "two.h"\n#include <atcoder/one>\nint main(void) { printf("%d\\n", one() + two()); }',
    'two.h': '#pragma once\n#include <atcoder/one>\nint two(void) { return one() + 1; }',
    'library/atcoder/one': '#ifndef ONE\n#define ONE\nint one(void) { return 1; }\n#endif // ONE\n',
    'wrong.c': 'int main(void) {}',
  });
  const engine = engineIn(root);
  const { judged } = await engine.bundle({ problem: 'a.c', out: 'out/all.c' });
  expect(judged).toMatchObject({ ok: true, results: [{ verdict: 'AC' }] });
  expect((await run(join(root, 'out'), 'sh', ['-c', `${toolPath('cc')} all.c && ./a.out`])).stdout).toBe('3');
  expect(read(root, 'out/all.c')).toMatch(/#include <stdio\.h>[\s\S]*#include "absent\.h"/);
  const wrong = await engine.bundle({ problem: 'wrong.c', out: 'no.c' });
  expect([testExitCode(wrong.judged), existsSync(join(root, 'no.c'))]).toEqual([1, false]);
});

testWith('python3')('a Python bundle holds its local modules and packages', async () => {
  const root = folder({
    ...ONE_CASE,
    'a.py': 'from __future__ import annotations\nfrom lib.add import add\nprint(add(*map(int, input().split())))',
    'lib/add.py': 'from . import zero\ndef add(a, b): return a + b + zero.ZERO',
    'lib/zero.py': 'ZERO = len("""\\\\ "가" """) - 6',
  });
  const { code } = await engineIn(root).bundle({ problem: 'a.py' });
  expect((await run(folder({ 'all.py': code }), 'python3', ['all.py'], { input: '4 5' })).stdout).toBe('9');
});
