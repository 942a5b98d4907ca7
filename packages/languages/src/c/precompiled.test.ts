import { chmodSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Cache } from '@reef/core/cache/cache';
import { Context } from '@reef/core/context';
import { environment, folder, read, run, testWith, toolPath, write } from '@reef/test-support';
import { expect, onTestFinished, test } from 'vitest';
import { Builder } from '../builder.ts';
import { languageTable } from '../languages.ts';
import { precompile, prefixFor, usePrefix } from './precompiled.ts';

const ALL = '#include <bits/stdc++.h>\n';
const TESTLIB = '#ifndef _TESTLIB_H_\n#define _TESTLIB_H_\n#endif\n';

function prefixOf(text, { role = 'solver', headers = {}, flags = ['-O2'], tool = 'g++', identity = '12' } = {}) {
  const job = { role, toolchain: { tool, identity }, settings: { sharedCache: { folder: 'cache', limitMb: 1 } } };
  const own = Object.entries(headers).map(([name, content]) => [resolve('/contest', name), Buffer.from(content)]);
  return prefixFor(job, text, new Map(own), flags);
}

test.each([
  `${ALL}#define int long long\n`,
  `// One.\r\n/* Two.\n#define N 1 */\n\n${ALL}`,
  '#  include"bits/stdc++.h"',
  `#include <cstdio>\n${ALL}`,
  `${ALL}#include "mine.h"\n`,
])('a solver that starts with %j gets the prefix', (text) => {
  expect(prefixOf(text, { headers: { 'mine.h': '' } }).text).toBe(ALL);
});

test.each([
  '#include <iostream>\n',
  `#define _GLIBCXX_DEBUG\n${ALL}`,
  `#pragma GCC optimize("O3")\n${ALL}`,
  `#ifdef LOCAL\n${ALL}#endif\n`,
  `#include "mine.h"\n${ALL}`,
  `int first;\n${ALL}`,
  `// ${ALL}`,
  `/*\n${ALL}*/`,
])('a solver that starts with %j gets no prefix', (text) => {
  expect(prefixOf(text, { headers: { 'mine.h': '' } })).toBeUndefined();
});

test("a bits/stdc++.h of the user's own is never precompiled", () => {
  expect(prefixOf(ALL, { headers: { 'bits/stdc++.h': '' } })).toBeUndefined();
});

test.each([
  ['a helper gets testlib in its prefix', 'helper', TESTLIB, ALL + TESTLIB],
  ['a solver does not get testlib in its prefix', 'solver', TESTLIB, undefined],
  ['a testlib.h that cannot be included twice is not precompiled', 'helper', 'int count;\n', undefined],
])('%s', (_, role, header, text) => {
  expect(prefixOf('#include "testlib.h"\n', { role, headers: { 'testlib.h': header } })?.text).toBe(text);
});

test("sources share a recipe unless their compiler, their flags or testlib's text differ", () => {
  expect(prefixOf(`// Another.\n${ALL}int main() {}`).recipe).toBe(prefixOf(ALL).recipe);
  const withTestlib = (text) => ({ role: 'helper', headers: { 'testlib.h': text } });
  const jobs = [
    {},
    { tool: 'clang++' },
    { identity: '13' },
    { flags: ['-O1'] },
    ...[TESTLIB, `${TESTLIB};`].map(withTestlib),
  ];
  expect(new Set(jobs.map((job) => prefixOf(`${ALL}#include "testlib.h"\n`, job).recipe)).size).toBe(jobs.length);
});

// The compiler is a script that gives g++ a tiny bits/stdc++.h, in a system folder that Reef is not told of. With -H,
// g++ lists the headers that it reads, and marks a precompiled one with "!".
const withCompiler = testWith('sh', 'g++');

async function setUp() {
  const root = folder({
    'system/bits/stdc++.h': '#ifndef ALL\n#define ALL\n#include <answer.h>\n#endif\n',
    'system/answer.h': '#define ANSWER 1\n',
    'include/unrelated.h': '',
  });
  const tool = join(root, 'compiler');
  const script = [
    '#!/bin/sh',
    'printf "%s\\n" "$@" > "$0.arguments"',
    `exec '${toolPath('g++')}' -isystem '${root}/system' -H "$@" 2> "$0.headers"`,
  ];
  writeFileSync(tool, script.join('\n'));
  chmodSync(tool, 0o755);
  const [context, cache] = [new Context(root, environment()), new Cache(join(root, 'cache'))];
  onTestFinished(() => context.close());
  const languages = languageTable({ cpp: { tool, flags: ['-O2', '-std=gnu++17'] } }, '', {});
  const settings = { context, configFolder: root, languages, cache, sharedCache: cache };
  const builder = new Builder(settings, false);

  /** Builds and runs a solver, whose exit code is the answer that it was built with. A new `edit` is a new source. */
  const build = async (edit) => {
    write(root, { 'a.cpp': `${ALL}int main() { return ANSWER; } // ${edit}\n` });
    const { builtFile } = await builder.build({ path: join(root, 'a.cpp'), includeFolders: [join(root, 'include')] });
    const wasPrecompiled = /^! .*prefix\.h\.gch$/m.test(read(`${tool}.headers`));
    return { answer: (await run(root, builtFile, [])).exitCode, wasPrecompiled };
  };
  expect(await build('first')).toEqual({ answer: 1, wasPrecompiled: false });

  const words = read(`${tool}.arguments`).split('\n');
  const flags = words.slice(0, words.indexOf('-idirafter') + 2);
  const toolchain = await builder.toolchain(languages.find(({ name }) => name === 'cpp'));
  const prefix = prefixFor({ role: 'solver', toolchain, settings }, ALL, new Map(), flags);
  await precompile(context, prefix);
  expect(await build('second')).toEqual({ answer: 1, wasPrecompiled: true });
  return { root, context, prefix, build, compiled: join(cache.find(prefix.recipe).folder, 'prefix.h.gch') };
}

withCompiler('a header that changes inside the prefix reaches the next build, and then a new prefix', async () => {
  const { root, context, prefix, build } = await setUp();
  write(root, { 'system/answer.h': '#define ANSWER 2\n' });
  expect(await build('second')).toEqual({ answer: 2, wasPrecompiled: false });
  await precompile(context, prefix);
  expect(await build('third')).toEqual({ answer: 2, wasPrecompiled: true });
});

withCompiler("the prefix is not used while a user's header shadows one inside it", async () => {
  const { root, build } = await setUp();
  write(root, { 'include/answer.h': '#define ANSWER 3\n' });
  expect(await build('second')).toEqual({ answer: 3, wasPrecompiled: false });
  rmSync(join(root, 'include/answer.h'));
  expect(await build('third')).toEqual({ answer: 1, wasPrecompiled: true });
});

withCompiler('a damaged prefix is not used, and can be made again', async () => {
  const { context, prefix, build, compiled } = await setUp();
  // The first damage keeps the size and the start of the file as they were.
  const bytes = readFileSync(compiled, 'latin1');
  const damaged = bytes.replaceAll('ANSWER', 'ANSWEX');
  expect(damaged === bytes).toBe(false);
  writeFileSync(compiled, damaged, 'latin1');
  expect(await build('altered')).toEqual({ answer: 1, wasPrecompiled: false });
  truncateSync(compiled, statSync(compiled).size >> 1);
  expect(await build('cut short')).toEqual({ answer: 1, wasPrecompiled: false });
  await precompile(context, prefix);
  expect(await build('mended')).toEqual({ answer: 1, wasPrecompiled: true });
});

testWith('sh')('a compiler that cannot precompile is asked once, and builds go on without', async () => {
  const root = folder({ compiler: '#!/bin/sh\necho asked >> "$0.log"\nexit 1\n' });
  chmodSync(join(root, 'compiler'), 0o755);
  const prefix = { ...prefixOf(ALL, { tool: join(root, 'compiler') }), cacheFolder: folder() };
  const [context, cache] = [new Context(root, environment()), new Cache(prefix.cacheFolder)];
  expect(usePrefix(cache, prefix, [])).toBeUndefined();
  await precompile(context, prefix);
  await precompile(context, prefix);
  expect([read(root, 'compiler.log'), usePrefix(cache, prefix, []).flags]).toEqual(['asked\n', []]);
});

test('an include that a backslash joins to a comment is no include', () => {
  expect(prefixOf(`// C:\\contest\\\n${ALL}`)).toBeUndefined();
});
