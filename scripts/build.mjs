// Writes dist/: the command and the library, their workers and pages, and the files for compilers and new workspaces.

import { createHash } from 'node:crypto';
import { chmodSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { build } from 'esbuild';
import { FOR_NODE, isShipped, readManifest, TABLES_APART } from './build-options.mjs';
import { writeDeclarations } from './declarations.mjs';
import { licenseNotices } from './licenses.mjs';

/** @type {Record<string, string>} From the checkout to dist/. */
const COPIES = {
  'packages/runner/src/supervisor.c': 'supervisor.c',
  'packages/runner/src/supervisor-windows.c': 'supervisor-windows.c',
  'packages/runner/src/confine.h': 'confine.h',
  'packages/runner/src/process-tree.h': 'process-tree.h',
  'packages/report/src/page/page.css': 'page.css',
  'packages/languages/src/runtime': 'runtime',
  'packages/harness/templates': 'templates',
  'packages/grid-utils/src': 'kit/grid-utils/src',
  'scripts/pnpm.mjs': 'kit/pnpm.mjs',
  'pnpm-workspace.yaml': 'kit/pnpm-workspace.yaml',
  'turbo.json': 'kit/turbo.json',
  '.npmrc': 'kit/npmrc',
  'package.json': 'kit/root-package.json',
  '.github/workflows/matrix.yml': 'kit/matrix.yml',
  'packages/input/src': 'kit/harness/src/input',
  ...Object.fromEntries(
    ['bench/hot-loop.ts', 'judge/checker-function.ts', 'replay/frame.ts'].map((part) => [
      `packages/harness/src/${part}`,
      `kit/harness/src/${part}`,
    ]),
  ),
};

/**
 * @param {string} folder
 * @param {object} manifest
 */
const writeManifest = (folder, manifest) =>
  writeFileSync(join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);

/** @type {Record<string, string>} The entry of each library that `LIBRARIES_APART` has left out. */
const largeLibraries = {};

/**
 * Leaves large libraries that few commands use in files of their own, since the command's one file is read at every start.
 *
 * @type {import('esbuild').Plugin}
 */
const LIBRARIES_APART = {
  name: 'libraries-apart',
  setup({ onResolve, resolve }) {
    const filter = /^(chokidar|execa|parse5|yaml|@lezer\/(cpp|java|javascript|python))$/;
    onResolve({ filter }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData) return undefined;
      const name = `library-${basename(path)}`;
      largeLibraries[name] = (await resolve(path, { kind, resolveDir, pluginData: true })).path;
      return { path: `./${name}.cjs`, external: true };
    });
  },
};

/** @type {import('esbuild').BuildOptions} */
const AS_COMMONJS = {
  ...FOR_NODE,
  format: 'cjs',
  outExtension: { '.js': '.cjs' },
  supported: { 'dynamic-import': false },
};

rmSync('dist', { recursive: true, force: true });
const builds = await Promise.all([
  // One function, which the launcher compiles with the bytecode that it has kept.
  build({
    ...AS_COMMONJS,
    entryPoints: { command: 'packages/cli/src/main.ts' },
    plugins: [TABLES_APART, LIBRARIES_APART],
    define: { ...FOR_NODE.define, 'import.meta.url': 'reefUrl' },
    banner: { js: "(function (require, reefUrl) { 'use strict';" },
    footer: { js: '})' },
  }),
  build({
    ...FOR_NODE,
    entryPoints: {
      index: 'packages/harness/src/library.ts',
      vitest: 'packages/vitest/src/index.ts',
    },
    splitting: true,
  }),
  build({
    ...FOR_NODE,
    entryPoints: {
      precompile: 'packages/languages/src/c/precompile-main.ts',
      task: 'packages/harness/src/matrix/task-client.ts',
      'description-worker': 'packages/harness/src/inputs/description-main.ts',
      'format-worker': 'packages/harness/src/inputs/format-worker-main.ts',
      'bench-worker': 'packages/harness/src/bench/worker-main.ts',
      'warm-server': 'packages/languages/src/script/server-main.ts',
    },
  }),
  build({
    entryPoints: {
      'report-page': 'packages/report/src/page/report-main.ts',
      'replay-page': 'packages/report/src/page/replay-main.ts',
    },
    outdir: 'dist',
    bundle: true,
    minify: true,
    metafile: true,
    plugins: [TABLES_APART],
    target: 'es2022',
  }),
]);
builds.push(await build({ ...AS_COMMONJS, entryPoints: largeLibraries, banner: {} }));
for (const [from, to] of Object.entries(COPIES)) {
  mkdirSync(dirname(join('dist', to)), { recursive: true });
  cpSync(from, join('dist', to), { recursive: true, filter: isShipped });
}
// The kit has its own copy of the input package, so that a workspace needs no further package for it.
const authorsEntry = readFileSync('packages/harness/src/index.ts', 'utf8');
writeFileSync('dist/kit/harness/src/index.ts', authorsEntry.replace("'@reef/input'", "'./input/index.ts'"));
const { scripts: _, ...gridUtils } = readManifest('packages/grid-utils');
writeManifest('dist/kit/grid-utils', gridUtils);
// A workspace links its copy of dist/ as the package "reef".
const exports = JSON.parse(JSON.stringify(readManifest('.').exports).replaceAll('./dist/', './'));
writeManifest('dist', { name: 'reef', type: 'module', exports });
writeDeclarations();
writeFileSync('dist/THIRD-PARTY-LICENSES.txt', licenseNotices(builds.flatMap(({ metafile }) => metafile ?? [])));
// ASCII is read several times as fast. esbuild escapes all else, except in regular expressions and comments.
const command = readFileSync('dist/command.cjs', 'utf8').replace(
  /[\u0080-\uffff]/g,
  (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
);
writeFileSync('dist/command.cjs', command);
await build({
  ...FOR_NODE,
  entryPoints: { reef: 'packages/cli/src/launch.ts' },
  // Importing a built-in module loads all of its lazy parts, and requiring it does not.
  format: 'cjs',
  define: {
    'import.meta.url': 'reefUrl',
    COMMAND_HASH: JSON.stringify(createHash('sha256').update(command).digest('hex')),
  },
  banner: {
    js: "#!/usr/bin/env node\nconst reefUrl = import.meta.url, require = process.getBuiltinModule('node:module').createRequire(reefUrl);",
  },
});
chmodSync('dist/reef.js', 0o755);
