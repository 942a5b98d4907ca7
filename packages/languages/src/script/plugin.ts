import { dirname, extname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { assetPath } from '@reef/core/assets';
import { isFile } from '@reef/core/paths';
import type { Loader, Plugin, PluginBuild } from 'esbuild';
import { denial } from '../compiler.ts';
import { readSource } from '../source-file.ts';

export const FRAME_LABEL = 'REEF_FRAME';
const FRAME_CALL = '__reefFrame';
const FRAME_IMPORT =
  /^[ \t]*import\s*\{\s*frame(?:\s+as\s+([\w$]+))?\s*,?\s*\}\s*from\s*(['"])@reef\/harness\/replay\2;?/m;

/** Where the two packages are. They need no install: grid-utils is the workspace's own, or else the one Reef ships. */
export function reefModules(root: string | undefined): Record<string, string> {
  const own = root && join(root, 'packages/grid-utils/src/index.ts');
  return {
    '@reef/grid-utils': own && isFile(own) ? own : assetPath('kit/grid-utils/src/index.ts'),
    '@reef/harness': assetPath('kit/harness/src/index.ts'),
    '@reef/harness/replay': assetPath('kit/harness/src/replay/frame.ts'),
  };
}

/** Resolves Reef's packages, reads sources in any encoding and, unless they are wanted, marks frames for removal. */
export function scriptPlugin(
  entry: string,
  {
    root,
    keepFrames,
    located,
    suffix = '',
    ownFolder,
    mayRead,
  }: {
    mayRead?(path: string): boolean;
    root?: string;
    keepFrames?: boolean;
    located?: boolean;
    suffix?: string;
    ownFolder?: string;
  },
): Plugin {
  const modules = reefModules(root);
  return {
    name: 'reef',
    setup(build) {
      // A path that a plugin resolves takes no module type from the nearest package.json, so its own syntax decides.
      build.onResolve({ filter: /^reef:entry$/ }, () => ({ path: entry }));
      build.onResolve({ filter: /^@reef\// }, ({ path }) =>
        path in modules ? { path: modules[path], sideEffects: false } : undefined,
      );
      // The same goes for the user's other files, since every problem of a workspace is a package of type "module".
      build.onResolve({ filter: /^\.\.?\// }, async ({ path, importer, kind, resolveDir }) => {
        if (importer === '' || importer.includes('node_modules')) return undefined;
        const beside = await build.resolve(path, { kind, resolveDir });
        const isElsewhere = beside.errors.length > 0 && importer === entry && ownFolder !== undefined;
        const found = isElsewhere ? await build.resolve(path, { kind, resolveDir: ownFolder }) : beside;
        return found.errors.length === 0 && (isElsewhere || /\.js$/i.test(found.path))
          ? { path: found.path }
          : undefined;
      });
      if (mayRead)
        build.onLoad({ filter: /./, namespace: 'file' }, ({ path }) => {
          if (mayRead(path)) return undefined;
          throw denial(entry, `It imports ${path}.`);
        });
      build.onLoad({ filter: /\.[cmCM]?[jJtT][sS]$/ }, async ({ path }) => {
        const loader = /ts$/i.test(extname(path)) ? 'ts' : 'js';
        const text = (await readSource(path)) + (path === entry ? suffix : '');
        const source = located ? withOwnPlace(text, path) : text;
        return { loader, contents: keepFrames ? source : await withoutFrames(build, path, source, loader) };
      });
    },
  };
}

/** The built script lies in the cache, but must find what the source finds beside itself. No line moves. */
function withOwnPlace(source: string, path: string): string {
  const values = { url: pathToFileURL(path).href, dirname: dirname(path), filename: path };
  const declared = (['dirname', 'filename'] as const)
    .filter(
      (name) => source.includes(`__${name}`) && !new RegExp(`(const|let|var|[{,])\\s*__${name}\\s*[=}]`).test(source),
    )
    .map((name) => `var __${name} = ${JSON.stringify(values[name])};`);
  return source
    .replace(/\bimport\.meta\.(url|dirname|filename)\b/g, (_, name: keyof typeof values) =>
      JSON.stringify(values[name]),
    )
    .replace(/^(#!.*\n)?(\s*(['"])use strict\3;)?/, (start) => start + declared.join(''));
}

/**
 * esbuild can drop a labelled statement whole, arguments included, but cannot be told to drop a call. So the import
 * goes, esbuild renames what then refers to nothing (which spares any local `frame`), and those calls get the label.
 * A call inside an expression cannot take one, and becomes an optional call of nothing, which skips its arguments.
 */
async function withoutFrames({ esbuild }: PluginBuild, path: string, source: string, loader: Loader): Promise<string> {
  if (path === assetPath('kit/harness/src/replay/frame.ts')) return 'export function frame() {}';
  const found = FRAME_IMPORT.exec(source);
  if (found === null) return source;
  const unbound = source.replace(FRAME_IMPORT, (statement) => statement.replace(/[^\n]/g, ' '));
  const define = { [found[1] ?? 'frame']: FRAME_CALL };
  const options = { loader, define, sourcemap: 'inline', sourcefile: path, charset: 'utf8' } as const;
  // A source that does not parse is left for the build to report.
  const renamed = await esbuild.transform(unbound, options).catch(() => undefined);
  if (renamed === undefined) return source;
  return renamed.code
    .replace(new RegExp(`(?<=(?:^|[;{}]\\n|\\) |else ) *)${FRAME_CALL}\\(`, 'g'), `${FRAME_LABEL}: frame(`)
    .replaceAll(`${FRAME_CALL}(`, '(void 0)?.(')
    .replaceAll(FRAME_CALL, '(() => {})');
}
