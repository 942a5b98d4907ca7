import { join } from 'node:path';
import { assetPath, BUILD } from '@reef/core/assets';
import type { Cache } from '@reef/core/cache/cache';
import type { Context } from '@reef/core/context';
import { hashOf } from '@reef/core/hash';
import { stemOf } from '@reef/core/paths';
import { findFirstProgram, findProgram } from './find-program.ts';
import { runCompilerTool } from './run-tool.ts';
/** Builds one of Reef's own C programs, once for each machine. Returns its path, or why there is none. */
export async function buildNativeTool(
  context: Context,
  cache: Cache,
  source: string,
  flags: string[] = [],
): Promise<{ path: string } | { reason: string }> {
  const name = `${stemOf(source)}${process.platform === 'win32' ? '.exe' : ''}`;
  const recipe = hashOf(source, process.platform, process.arch, BUILD.id);
  const hit = cache.find(recipe);
  if (hit && findProgram(context, join(hit.folder, name))) return { path: join(hit.folder, name) };
  const compiler = findFirstProgram(context, [context.env.CC, 'cc', 'gcc', 'clang']);
  if (compiler === undefined) return { reason: 'No C compiler was found' };
  try {
    const { folder } = await cache.entry(recipe, async (draft) => {
      const { failed, stderr } = await runCompilerTool(context, compiler, [
        '-O1',
        '-o',
        join(draft, name),
        assetPath(source),
        ...flags,
      ]);
      if (failed || !findProgram(context, join(draft, name)))
        throw new Unbuildable(stderr.split('\n')[0] || 'no message');
      return { facts: {} };
    });
    return { path: join(folder, name) };
  } catch (error) {
    if (!(error instanceof Unbuildable)) throw error;
    return { reason: `${compiler} could not build a ${stemOf(source)} that runs (${error.message})` };
  }
}

class Unbuildable extends Error {}
