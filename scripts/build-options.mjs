// How esbuild bundles the engine, for the command and for the editor alike. Paths start from the checkout's root.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

/** @param {string} path */
export const isShipped = (path) => !path.endsWith('.test.ts') && basename(path) !== 'inference';

/** @param {string} folder */
export const readManifest = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

/** A change to any of these could change a verdict, so it makes every cached build and result stale. */
const ENGINE_PACKAGES = ['core', 'input', 'runner', 'languages', 'problem', 'results', 'harness'];

function buildId() {
  const hash = createHash('sha256');
  for (const name of ENGINE_PACKAGES) {
    const source = join('packages', name, 'src');
    hash.update(readFileSync(join('packages', name, 'package.json')));
    for (const path of readdirSync(source, { recursive: true, encoding: 'utf8' }).filter(isShipped).sort()) {
      if (/\.\w+$/.test(path)) hash.update(readFileSync(join(source, path)));
    }
  }
  return hash.digest('hex').slice(0, 16);
}

/**
 * Leaves iconv-lite's character tables in files of their own, so that reading UTF-8 does not parse half a megabyte.
 *
 * @type {import('esbuild').Plugin}
 */
export const TABLES_APART = {
  name: 'tables-apart',
  setup({ onLoad }) {
    onLoad({ filter: /iconv-lite.encodings.tables./ }, ({ path }) => ({
      contents: readFileSync(path),
      loader: 'copy',
    }));
  },
};

/** @type {import('esbuild').BuildOptions} */
export const FOR_NODE = {
  outdir: 'dist',
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20.19',
  mainFields: ['module', 'main'],
  external: ['esbuild', 'vitest'],
  metafile: true,
  plugins: [TABLES_APART],
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 500,
  define: {
    REEF_BUILD: JSON.stringify({ id: buildId(), version: readManifest('.').version }),
  },
  banner: {
    js: "import { createRequire as reefRequire } from 'node:module'; const require = reefRequire(import.meta.url);",
  },
};
