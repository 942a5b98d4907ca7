import { join } from 'node:path';
import { allowing } from '@reef/runner/confinement';
import { buildNativeTool } from '@reef/runner/native-tools';
import type { Launchable } from '@reef/runner/run';
import type { BuildSettings } from './build-settings.ts';
import { OUTPUT_NAME } from './compiler.ts';
import { takesPreload } from './preload.ts';

/** The program with runtime/fork-server.c preloaded, if it can take that. */
export async function forkServer(
  { context, sharedCache }: BuildSettings,
  cold: Launchable,
  folder: string,
): Promise<Launchable | undefined> {
  if (!takesPreload(join(folder, OUTPUT_NAME))) return undefined;
  const library = await buildNativeTool(context, sharedCache, 'runtime/fork-server.c', ['-shared', '-fPIC', '-ldl']);
  if (!('path' in library) || /[\s:]/.test(library.path)) return undefined;
  return {
    ...allowing(cold, { reads: [library.path] }),
    env: { ...cold.env, LD_PRELOAD: library.path, LD_BIND_NOW: '1' },
  };
}
