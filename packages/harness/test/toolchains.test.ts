// Compilers, their flags and their cached builds, and languages that the user adds.
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { testExitCode } from '@reef/results/exit-codes';
import { ONE_CASE, read, SUM, testWith, toolPath, under, workspace, write } from '@reef/test-support';
import { expect, test } from 'vitest';
import { engineIn, judge, reefIn } from './engine.ts';

const verdictsOf = async (root, options = {}) =>
  (await (await reefIn(root)).test(options)).results.map(({ verdict }) => verdict);

testWith('cc')('a build is reused until its source, an included file, the flags or the compiler change', async () => {
  const compiler = (version) =>
    `#!/bin/sh\n[ "$1" = --version ] && echo ${version} && exit\necho >> "$(dirname "$0")/log"\nexec ${toolPath('cc')} "$@"\n`;
  const config = (flags) => ({ 'reef.config.json': { languages: { c: { tool: './tools/cc', flags } } } });
  const source = '#include <stdio.h>\n#include "the value.h"\nint main() { printf("%d\\n", VALUE + EXTRA); }';
  const root = workspace({
    ...config(['-DEXTRA=0']),
    'tools/cc': compiler(1),
    ...under('problems/a', { ...ONE_CASE, 'solvers/a.c': source, 'solvers/the value.h': '#define VALUE 3' }),
  });
  chmodSync(join(root, 'tools/cc'), 0o755);
  const after = async (files) => [...(await verdictsOf(write(root, files))), read(root, 'tools/log').length];
  expect(await after({})).toEqual(['AC', 1]);
  expect(await after({ 'problems/a/solvers/a.c': source })).toEqual(['AC', 1]);
  expect(await after({ 'problems/a/solvers/the value.h': '#define VALUE 4' })).toEqual(['WA', 2]);
  expect(await after(config(['-DEXTRA=-1']))).toEqual(['AC', 3]);
  expect(await after({ 'tools/cc': compiler(2) })).toEqual(['AC', 4]);
  expect(await after({ 'problems/a/solvers/a.c': source.replace('+', '-') })).toEqual(['WA', 5]);
});

test('a missing compiler is named, is no CE, and hides no other result', async () => {
  const document = await judge(
    { ...ONE_CASE, 'solvers/a.cpp': '', 'solvers/b.js': SUM },
    {
      env: { CXX: 'no-such-g++' },
    },
  );
  const { cells } = document;
  expect([testExitCode(document), cells.a.verdict, cells.b.verdict]).toEqual([2, 'FAIL', 'AC']);
  expect(cells.a.detail.message).toContain('no-such-g++ was not found');
});

testWith('cc')("flags that no source could pass are not the solver's fault", async () => {
  const root = workspace({
    'reef.config.json': { languages: { c: { flags: ['--no-such-flag'] } } },
    ...under('problems/a', { ...ONE_CASE, 'solvers/a.c': 'int main() {}' }),
  });
  expect(await verdictsOf(root)).toEqual(['FAIL']);
});

testWith('sh', 'tr')('the config can add a language, and a command can be anything', async () => {
  const languages = { shell: { extensions: ['.sh'], run: ['sh', '{source}'] } };
  const root = workspace({
    'reef.config.json': { languages },
    ...under('problems/a', { ...ONE_CASE, 'solvers/a.sh': 'read a b; echo $((a + b))' }),
    'my sum.sh': 'echo 3',
  });
  expect(await verdictsOf(root)).toEqual(['AC']);
  expect((await engineIn(root).doctor({})).document.languages[0]).toMatchObject({ name: 'shell', found: true });
  expect(await verdictsOf(root, { command: "sh 'my sum.sh'" })).toEqual(['AC']);
  expect(await verdictsOf(root, { command: 'sh "my sum.sh" | tr 3 4' })).toEqual(['WA']);
  expect(await verdictsOf(root, { command: 'no-such-program' })).toEqual(['FAIL']);
});
