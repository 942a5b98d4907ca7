import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { Cache } from '@reef/core/cache/cache';
import { Context } from '@reef/core/context';
import { folder, testWith, write } from '@reef/test-support';
import { expect } from 'vitest';
import { languageTable } from './languages.ts';
import { findToolchain } from './toolchain.ts';

testWith('sh', 'java')('a slow compiler is asked its version again only once its installation changes', async () => {
  const home = folder({ 'bin/kotlinc': '#!/bin/sh\ncat "$0.version"\n', 'lib/kotlin-compiler.jar': 'old' });
  const [tool, cache] = [join(home, 'bin/kotlinc'), new Cache(folder())];
  chmodSync(tool, 0o755);
  const kotlin = languageTable({ kotlin: { tool } }, '', {}).find(({ name }) => name === 'kotlin');
  const versionAfter = async (files) =>
    write(home, files) &&
    (await findToolchain(kotlin, { context: new Context(home, process.env), sharedCache: cache })).version;
  expect(await versionAfter({ 'bin/kotlinc.version': '1' })).toBe('1');
  expect(await versionAfter({ 'bin/kotlinc.version': '2' })).toBe('1');
  expect(await versionAfter({ 'lib/kotlin-compiler.jar': 'newer' })).toBe('2');
});
