import { dirname, join } from 'node:path';
import { ReefError } from '../core/errors.ts';
import { realPath, shownPath } from '../core/paths.ts';
import { scratchFolder, writeScratchFile } from '../core/scratch.ts';
import { chooseCases } from '../judge/plan.ts';
import { runMatrix } from '../judge/run-matrix.ts';
import type { Session } from '../judge/session.ts';
import { languageOf } from '../language/languages.ts';
import { CompileError, rethrowAsReefError } from '../language/program.ts';
import { bundleScript } from '../language/script/bundle.ts';
import type { Problem } from '../problem/problem.ts';
import type { FileSolver } from '../problem/solvers.ts';
import type { TestDocument } from '../results/test-document.ts';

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

/** One CommonJS file for Node 16, with only the code that the solver uses, and how it did on the stored cases. */
export async function bundleSolver(
  session: Session,
  problem: Problem,
  solver: FileSolver,
): Promise<{ code: string; judged: TestDocument }> {
  if (languageOf(solver.path, problem.workspace.languages)?.kind !== 'script') {
    throw new ReefError(`${shownPath(solver.path)} is not TypeScript or JavaScript, so there is nothing to bundle.`);
  }
  const { cases } = chooseCases(problem, {});
  const folder = scratchFolder();
  const code = await bundledCode(problem, solver, folder).catch(
    rethrowAsReefError(`${shownPath(solver.path)} cannot be bundled for Node 16:`),
  );
  const path = join(folder, 'bundle.cjs');
  writeScratchFile(
    path,
    code.replace(/^(['"]use strict['"];)?/, (strict) => strict + AS_NODE_16),
  );
  const bundled: FileSolver = { kind: 'file', name: `${solver.name} (bundled)`, path, expectedRejections: [] };
  const rows = [{ problem, solver: bundled, cases, caseCount: cases.length, stored: true }];
  return { code, judged: await runMatrix(session, { rows, errors: [], warnings: [] }) };
}

async function bundledCode({ workspace }: Problem, { path }: FileSolver, folder: string): Promise<string> {
  const job = { path, root: workspace.root };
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
  return code
    .replace(/^(['"]use strict['"];)(?!\n)/, '$1\n')
    .replace(
      /^\/\/ \.\.\/(?:.*\/)?([^/\n]+\/src\/[^/\n]+|[^/\n]+)$/gm,
      (line, name) => `// ${/[^/]+\/src\/[^/]+$/.exec(line)?.[0] ?? name}`,
    );
}
