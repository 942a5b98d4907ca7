import { isBuiltin } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { ReefError, type ShowPath } from '@reef/core/errors';
import { isFile, realPath } from '@reef/core/paths';
import type { BuildFailure, BuildOptions, Message, Metafile } from 'esbuild';
import { CompileError } from '../program.ts';
import { FRAME_LABEL, scriptPlugin } from './plugin.ts';
import { placesProbed } from './resolution.ts';

export interface ScriptJob {
  path: string;
  show: ShowPath;
  /** The workspace whose grid-utils it uses. */
  root?: string;
  /** Where the source's relative imports are looked for, if they are not beside it. */
  ownFolder?: string;
  /** Further folders of installed packages. */
  nodePaths?: string[];
  keepFrames?: boolean;
  /** Set if it is confined. */
  mayRead?(path: string): boolean;
  /** Text to add to the main source. */
  suffix?: string;
  /** Whether `__dirname` and the like name the source's place on this machine. */
  located?: boolean;
}

export interface Script {
  code: string;
  map: string;
  format: 'cjs' | 'esm';
  /** The other files that went into it. */
  imported: string[];
  /** The paths that would change what an import resolves to. */
  probed: string[];
  /** Whether it may export `solve`. Only running it tells for sure. */
  exportsSolve: boolean;
  readsStdin: boolean;
}

const ESM_BANNER =
  "import { createRequire as reefCreateRequire } from 'node:module'; const require = reefCreateRequire(import.meta.url);";

/** One file of JavaScript. It is CommonJS, which starts sooner and allows sloppy code, unless it needs to be ESM. */
export async function bundleScript(job: ScriptJob, folder: string, options: BuildOptions = {}): Promise<Script> {
  try {
    return await bundleAs('cjs', job, folder, options);
  } catch (error) {
    if (!(error instanceof CompileError) || !/top-level await|import\.meta/i.test(error.message)) throw error;
    return bundleAs('esm', job, folder, options);
  }
}

async function bundleAs(
  format: Script['format'],
  job: ScriptJob,
  folder: string,
  options: BuildOptions,
): Promise<Script> {
  const { build } = await import('esbuild');
  const entry = realPath(job.path);
  const base = dirname(entry);
  const convert = (bundle: boolean) =>
    build({
      entryPoints: ['reef:entry'],
      outfile: join(folder, 'main.js'),
      absWorkingDir: base,
      platform: 'node',
      target: `node${process.versions.node}`,
      charset: 'utf8',
      sourcemap: 'external',
      sourcesContent: false,
      // The nearest tsconfig.json must not change a verdict.
      tsconfigRaw: {},
      define: { 'import.meta.main': 'true' },
      dropLabels: [FRAME_LABEL],
      logLevel: 'silent',
      logOverride: { 'empty-import-meta': 'error' },
      nodePaths: job.nodePaths,
      plugins: [scriptPlugin(entry, job)],
      banner: format === 'esm' ? { js: ESM_BANNER } : undefined,
      ...options,
      format,
      bundle,
      write: false,
      metafile: true,
    }).catch((error: BuildFailure) => {
      if (!error.errors) throw new ReefError(`esbuild broke: ${error.message}`);
      const ours = error.errors.find(({ detail }) => detail instanceof ReefError);
      throw (
        ours?.detail ??
        new CompileError(error.errors.map((message) => describeError(message, base, job.show)).join('\n'))
      );
    });
  // Bundling turns top-level let and const into var, which hides a use before the declaration, and refuses an assignment
  // to a constant that never runs. Node does neither, so only a script that needs other files is bundled.
  const { outputFiles, metafile } = await convert(true).then(
    (bundled) => (Object.keys(bundled.metafile.inputs).length > 1 ? bundled : convert(false)),
    async (error) => {
      const alone = await convert(false);
      if (error instanceof CompileError && importsOnlyNode(alone.metafile)) return alone;
      throw error;
    },
  );
  const text = (ending: string) => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? '';
  const inputs = Object.entries(metafile.inputs).map(([path, input]) => ({ ...input, path: resolve(base, path) }));
  const wasModule = inputs.some((input) => input.path === entry && input.format === 'esm');
  const code = text('.js').replace(/^#!.*/, '');
  return {
    // Modules are strict, and must stay so as CommonJS.
    code: wasModule && format === 'cjs' ? `'use strict';${code}` : code,
    map: text('.map'),
    format,
    imported: inputs.map(({ path }) => path).filter((path) => path !== entry && isFile(path)),
    probed: [
      ...new Set(
        inputs.flatMap(({ path, imports }) =>
          imports.flatMap(({ original, path: target }) =>
            placesProbed(original ?? target, dirname(path), job.nodePaths),
          ),
        ),
      ),
    ],
    exportsSolve: /\bsolve\b/.test(code) && /\bexports\b|^export \{/m.test(code),
    readsStdin: /\bstdin\b|\/fd\/0|\bread(?:File)?(?:Sync)?\)?\(0\b/.test(code),
  };
}

function importsOnlyNode({ outputs }: Metafile): boolean {
  return Object.values(outputs).every(({ imports }) => imports.every(({ path }) => isBuiltin(path)));
}

function describeError({ text, location }: Message, base: string, show: ShowPath): string {
  if (location === null) return text;
  const { file, line, column, lineText } = location;
  return `${show(resolve(base, file))}:${line}:${column + 1}: ${text}\n${lineText}`;
}
