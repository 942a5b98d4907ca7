import { writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { extname, join } from 'node:path';
import { assetPath } from '@reef/core/assets';
import type { Made } from '@reef/core/cache/cache';
import { hashOf } from '@reef/core/hash';
import { isFile, isInside, realPath } from '@reef/core/paths';
import type { Adapter, BuildJob } from '../adapter.ts';
import { readSource } from '../source-file.ts';
import { bundleScript } from './bundle.ts';
import { callChecker, callFunction, callSolver, exposeFunction, withPrelude } from './entry.ts';
import { nodeWorker } from './node-worker.ts';
import { reefModules } from './plugin.ts';
import { scriptSampler } from './sampler.ts';
import { mapStackTrace } from './stack-trace.ts';
import { scriptSubmission } from './submission.ts';

/** Imports of anything but Node's and Reef's own modules, and ways to ask where the file lies. */
const SPECIFIER = /\b(?:from|import|require)\s*\(?\s*(?:(['"])([^'"\n]*)\1(?!\s*\+)|(?<=\(\s*)(?=\S)|`)/g;
const ASKS_ITS_PLACE = /__dirname|__filename|import\.meta/;

interface Facts {
  main: string;
  module?: string;
  /** The file that it was built from, which its source map names. */
  entry: string;
  imported: string[];
}

/** TypeScript and JavaScript: the program that is judged, and a module of the same code that does nothing when loaded. */
export const scriptAdapter: Adapter = {
  callsFunctions: () => true,
  bundle: scriptSubmission,
  async build(job) {
    const { path } = job.source;
    const text = await readSource(path);
    const place = isPortable(text) ? extname(path) : `${path} ${realPath(path)}`;
    const recipe = hashOf(job.recipe, text, place, JSON.stringify(reefModules(job.settings.root)));
    const { folder, facts, watched = [] } = await job.settings.cache.entry(recipe, (draft) => buildScript(job, draft));
    const scriptPath = join(folder, facts.main);
    const modulePath = facts.module && join(folder, facts.module);
    return {
      folder,
      dependencies: [path, ...facts.imported],
      watched: [path, ...watched],
      scriptPath,
      modulePath,
      serve: async (cold) => {
        const served = job.role === 'solver' && modulePath ? ['module', modulePath] : ['script', scriptPath];
        if (served[0] === 'script' && !scriptPath.endsWith('.cjs')) return undefined;
        const server = nodeWorker('warm-server.js', { ...cold, scriptPath });
        return { ...server, argv: (room) => [...server.argv(room), ...served] };
      },
      sampler: async (cold) =>
        scriptSampler(cold, scriptPath, (file) => (file === facts.entry ? path : isLibrary(file) ? undefined : file)),
      values: { output: scriptPath },
      tidy: (said) =>
        mapStackTrace(said, scriptPath, (file) => job.settings.context.show(file === facts.entry ? path : file)),
    };
  },
};

function isLibrary(file: string): boolean {
  return /[\\/]node_modules[\\/]/.test(file) || isInside(assetPath('kit'), file) || !isFile(file);
}

/** Whether the source means the same in any folder. */
function isPortable(text: string): boolean {
  const names = [...text.matchAll(SPECIFIER)].filter(
    (found) => !/\.\s*$/.test(text.slice(found.index - 1, found.index)) || found[0].startsWith('require'),
  );
  return (
    !ASKS_ITS_PLACE.test(text) &&
    names.every(([, , name = '']) => isBuiltin(name) || /^@reef\/(grid-utils|harness(\/replay)?)$/.test(name))
  );
}

async function buildScript(
  { source, settings, role, keepFrames, nodePaths, access, function: called }: BuildJob,
  folder: string,
): Promise<Made<Facts>> {
  const script = await bundleScript(
    {
      path: source.path,
      ownFolder: source.includeFolders?.find((place) => source.parts?.some((part) => isInside(place, part))),
      show: settings.context.show,
      root: settings.root,
      keepFrames,
      mayRead: access?.mayRead,
      nodePaths,
      located: true,
      suffix: called && exposeFunction(called),
    },
    folder,
  );
  const { map, format, exportsSolve, readsStdin, imported, probed } = script;
  const entry = realPath(source.path);
  const code = withPrelude(script.code, entry, called !== undefined);
  const extension = format === 'cjs' ? 'cjs' : 'mjs';
  const facts: Facts = { main: `main.${extension}`, entry, imported };
  const exports = format === 'cjs' ? 'module.exports' : 'reefExports';
  const selfImport = format === 'cjs' ? '' : `import * as reefExports from './${facts.main}';\n`;
  const ofSolver = called
    ? callFunction(exports, called, await readSource(source.path))
    : exportsSolve && callSolver(exports);
  const call = role === 'checker' ? callChecker(exports) : role === 'solver' && ofSolver;
  writeFileSync(join(folder, facts.main), call ? `${code}\n${selfImport}${call}` : code);
  writeFileSync(join(folder, `${facts.main}.map`), map);
  if (role === 'helper' || (exportsSolve && !readsStdin && !called)) {
    facts.module = `module.${extension}`;
    writeFileSync(join(folder, facts.module), script.code);
  }
  return { facts, watched: [...imported, ...probed], reread: [source.path] };
}
