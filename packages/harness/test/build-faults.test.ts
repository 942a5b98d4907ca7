// Builds that fail for a cause outside the source.
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { ONE_CASE, testWith, toolPath, under, workspace, write } from '@reef/test-support';
import { expect } from 'vitest';
import { reefIn } from './engine.ts';

const PRINTS_3 = '#include <stdio.h>\nint main(void) { puts("3"); }';

/** A workspace whose compiler first runs the script `trouble`. The result judges it with such a script. */
function withTroubledCompiler(language, tool, solver, flags) {
  const root = workspace({
    'reef.config.json': { languages: { [language]: { tool: './compiler', flags } } },
    compiler: `#!/bin/sh\n. "$(dirname "$0")/trouble"\nexec ${toolPath(tool)} "$@"\n`,
    ...under('problems/a', { ...ONE_CASE, ...solver }),
  });
  chmodSync(join(root, 'compiler'), 0o755);
  return async (trouble) => (await (await reefIn(write(root, { trouble }))).test()).results[0];
}

testWith('sh', 'cc')(
  "no failed build is remembered, and one that the machine spoiled is not the solver's",
  async () => {
    const judgeWith = withTroubledCompiler('c', 'cc', { 'solvers/mine.c': PRINTS_3 });
    const verdictWith = async (failing) => (await judgeWith(`case "$*" in *mine.c*) ${failing};; esac`)).verdict;
    expect(await verdictWith('echo "ld terminated with signal 9"; exit 1')).toBe('FAIL');
    expect(await verdictWith('exit 137')).toBe('FAIL');
    expect(await verdictWith('echo "words that Reef does not know"; exit 1')).toBe('CE');
    expect(await verdictWith(':')).toBe('AC');
  },
);

testWith('sh', 'g++')(
  'a compiler that breaks when it is asked for a standard is not held to an older one',
  async () => {
    const newStyle = `static_assert(__cplusplus >= 201703L, "");\n${PRINTS_3}`;
    const judgeWith = withTroubledCompiler('cpp', 'g++', { 'solvers/mine.cpp': newStyle });
    expect((await judgeWith('case "$1" in -std=gnu++1[7z]) exit 1;; esac')).verdict).toBe('FAIL');
    expect((await judgeWith('')).verdict).toBe('AC');
  },
);

testWith('sh', 'cc')('a program that needs Boost says which package to install', async () => {
  const solver = { 'solvers/mine.c': '#include <boost/version.hpp>\nint main(void) {}' };
  const { verdict, detail } = await withTroubledCompiler('c', 'cc', solver, ['-nostdinc'])('');
  expect([verdict, detail.message]).toEqual(['FAIL', expect.stringMatching(/mine\.c needs Boost.*libboost-dev/s)]);
});
