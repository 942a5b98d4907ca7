import { dirname } from 'node:path';
import { isInside, realPath } from '@reef/core/paths';
import type { Submission } from '../adapter.ts';
import type { BuildSettings } from '../build-settings.ts';
import type { Language } from '../languages.ts';
import { CompileError, rethrowAsReefError } from '../program.ts';
import type { SourceFile } from '../source-file.ts';
import { bundleScript } from './bundle.ts';

const CALL_SOLVE = `import { solve } from 'reef:entry';
Promise.resolve(solve(require('fs').readFileSync(0, 'utf8'))).then((output) => process.stdout.write(output));`;

/** esbuild lowers syntax but not library calls. So the bundle is judged with what Node 16 lacks taken away. */
const AS_NODE_16 = `{ const { Array, Int8Array, Map, Object, Promise, Set, String } = globalThis;
for (const [owner, names] of [
  [Array.prototype, 'findLast findLastIndex toReversed toSorted toSpliced with'],
  [Object.getPrototypeOf(Int8Array.prototype), 'findLast findLastIndex toReversed toSorted with'],
  [Object.getPrototypeOf(Object.getPrototypeOf([].keys())), 'map filter take drop flatMap reduce toArray forEach some every find'],
  [Set.prototype, 'union intersection difference symmetricDifference isSubsetOf isSupersetOf isDisjointFrom'],
  [String.prototype, 'isWellFormed toWellFormed'],
  [Array, 'fromAsync'], [Object, 'groupBy'], [Map, 'groupBy'], [Promise, 'withResolvers try'], [globalThis, 'structuredClone'],
]) for (const name of names.split(' ')) delete owner[name]; }`.replaceAll('\n', '');

/** One CommonJS file for Node 16, with only the code that the solver uses. */
export async function scriptSubmission(
  source: SourceFile,
  _language: Language,
  settings: BuildSettings,
): Promise<Submission> {
  const { path } = source;
  const { code, imported } = await bundledCode(source, settings).catch(
    rethrowAsReefError(`${settings.context.show(path)} cannot be bundled for Node 16:`),
  );
  const asNode16 = code.replace(/^(['"]use strict['"];)?/, (strict) => strict + AS_NODE_16);
  return {
    code,
    files: [path, ...imported],
    asJudged: {
      code: asNode16,
      extension: '.cjs',
      note: 'It is judged without the library functions that Node 16 lacks.',
    },
  };
}

async function bundledCode(
  { path, includeFolders, parts }: SourceFile,
  { root, context }: BuildSettings,
): Promise<{ code: string; imported: string[] }> {
  const ownFolder = includeFolders?.find((place) => parts?.some((part) => isInside(place, part)));
  const [job, folder] = [{ path, root, ownFolder, show: context.show }, context.scratch.folder()];
  const options = { target: 'node16', sourcemap: false, legalComments: 'inline' } as const;
  const alone = await bundleScript(job, folder, options);
  if (alone.format === 'esm')
    throw new CompileError('It uses top-level await or import.meta, which a plain script cannot.');
  const stdin = { contents: CALL_SOLVE, resolveDir: dirname(realPath(path)), sourcefile: 'main' };
  const { code } =
    alone.exportsSolve && !alone.readsStdin
      ? await bundleScript(job, folder, { ...options, entryPoints: undefined, stdin })
      : alone;
  // esbuild heads each module with its path, which may lead through the user's home folder.
  const tidied = code
    .replace(/^(['"]use strict['"];)(?!\n)/, '$1\n')
    .replace(
      /^\/\/ \.\.\/(?:.*\/)?([^/\n]+\/src\/[^/\n]+|[^/\n]+)$/gm,
      (line, name) => `// ${/[^/]+\/src\/[^/]+$/.exec(line)?.[0] ?? name}`,
    );
  return { code: tidied, imported: alone.imported };
}
