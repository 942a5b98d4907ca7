// Writes dist/: the command, its workers and page, and the files that it hands to compilers and new workspaces.
import { createHash } from 'node:crypto';
import { chmodSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const SOURCE = 'packages/harness/src';

/** @type {Record<string, string>} From the checkout to dist/. */
const COPIES = {
  [`${SOURCE}/process/supervisor.c`]: 'supervisor.c',
  [`${SOURCE}/process/supervisor-windows.c`]: 'supervisor-windows.c',
  [`${SOURCE}/process/process-tree.h`]: 'process-tree.h',
  [`${SOURCE}/report/page/page.css`]: 'page.css',
  [`${SOURCE}/language/runtime`]: 'runtime',
  'packages/harness/templates': 'templates',
  'packages/grid-utils/package.json': 'kit/grid-utils/package.json',
  'packages/grid-utils/src': 'kit/grid-utils/src',
  'scripts/pnpm.mjs': 'kit/pnpm.mjs',
  'pnpm-workspace.yaml': 'kit/pnpm-workspace.yaml',
  'turbo.json': 'kit/turbo.json',
  '.npmrc': 'kit/npmrc',
  'package.json': 'kit/root-package.json',
  '.github/workflows/matrix.yml': 'kit/matrix.yml',
  ...Object.fromEntries(
    ['index.ts', 'input', 'bench/hot-loop.ts', 'judge/checker-function.ts', 'replay/frame.ts'].map((part) => [
      `${SOURCE}/${part}`,
      `kit/harness/src/${part}`,
    ]),
  ),
};

/** @param {string} path */
const isShipped = (path) => !path.endsWith('.test.ts');

function buildId() {
  const hash = createHash('sha256').update(readFileSync('packages/harness/package.json'));
  for (const path of readdirSync(SOURCE, { recursive: true, encoding: 'utf8' }).filter(isShipped).sort()) {
    if (/\.\w+$/.test(path)) hash.update(readFileSync(join(SOURCE, path)));
  }
  return hash.digest('hex').slice(0, 16);
}

/** @type {import('esbuild').BuildOptions} */
const FOR_NODE = {
  outdir: 'dist',
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20.19',
  mainFields: ['module', 'main'],
  external: ['esbuild'],
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 500,
  define: {
    REEF_BUILD: JSON.stringify({ id: buildId(), version: JSON.parse(readFileSync('package.json', 'utf8')).version }),
  },
  banner: {
    js: "import { createRequire as reefRequire } from 'node:module'; const require = reefRequire(import.meta.url);",
  },
};

rmSync('dist', { recursive: true, force: true });
await Promise.all([
  build({ ...FOR_NODE, entryPoints: { command: `${SOURCE}/cli/main.ts` }, splitting: true }),
  build({
    ...FOR_NODE,
    entryPoints: {
      precompile: `${SOURCE}/language/c/precompile-main.ts`,
      task: `${SOURCE}/matrix/task-client.ts`,
      'bench-worker': `${SOURCE}/bench/worker-main.ts`,
      'warm-server': `${SOURCE}/language/script/server-main.ts`,
    },
  }),
  build({
    entryPoints: {
      'report-page': `${SOURCE}/report/page/report-main.ts`,
      'replay-page': `${SOURCE}/report/page/replay-main.ts`,
    },
    outdir: 'dist',
    bundle: true,
    minify: true,
    target: 'es2022',
  }),
]);
for (const [from, to] of Object.entries(COPIES)) {
  mkdirSync(dirname(join('dist', to)), { recursive: true });
  cpSync(from, join('dist', to), { recursive: true, filter: isShipped });
}
writeFileSync('dist/package.json', '{ "type": "module" }\n');
const isServedTask = "process.env.REEF_TASKS && process.argv[3] === '--task'";
writeFileSync('dist/reef.js', `#!/usr/bin/env node\nawait import(${isServedTask} ? './task.js' : './command.js');\n`);
chmodSync('dist/reef.js', 0o755);
