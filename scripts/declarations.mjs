// Writes dist/types: the declarations of the package's two entries, and of the types that they reach.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';

/** Each as PACKAGE/FILE, which is also its place in dist/types. */
const ENTRIES = ['harness/library', 'vitest/index'];

export function writeDeclarations() {
  const emitted = mkdtempSync(join(tmpdir(), 'reef-types-'));
  try {
    emit(emitted);
    const wanted = new Set(ENTRIES);
    for (const file of wanted) {
      const text = readFileSync(join(emitted, `${file.replace('/', '/src/')}.d.ts`), 'utf8').replace(
        /(?<=from )'([^']+)'/g,
        (_, specifier) => {
          const target = targetOf(file, specifier);
          wanted.add(target);
          return `'../${target}.js'`;
        },
      );
      mkdirSync(join('dist/types', posix.dirname(file)), { recursive: true });
      writeFileSync(join('dist/types', `${file}.d.ts`), text);
    }
  } finally {
    rmSync(emitted, { recursive: true, force: true });
  }
}

/** @param {string} folder */
function emit(folder) {
  // The compiler writes nothing for a file that it reaches through node_modules, so the documents are named too.
  const documents = readdirSync('packages/results/src').filter((name) => !name.endsWith('.test.ts'));
  const sources = [
    ...ENTRIES.map((entry) => `packages/${entry.replace('/', '/src/')}.ts`),
    ...documents.map((name) => `packages/results/src/${name}`),
  ];
  const flags = [
    '--ignoreConfig',
    '--declaration',
    '--emitDeclarationOnly',
    '--noCheck',
    '--stripInternal',
    '--module',
    'preserve',
    '--allowImportingTsExtensions',
  ];
  execFileSync(
    process.execPath,
    ['node_modules/typescript/bin/tsc', ...flags, '--rootDir', 'packages', '--outDir', folder, ...sources],
    { stdio: 'inherit' },
  );
}

/**
 * @param {string} file
 * @param {string} specifier
 */
function targetOf(file, specifier) {
  if (specifier.startsWith('@reef/')) return specifier.slice('@reef/'.length);
  if (specifier.startsWith('./')) return posix.join(posix.dirname(file), specifier).replace(/\.ts$/, '');
  throw new Error(`The declarations of ${file} need ${specifier}, which Reef's users do not have.`);
}
