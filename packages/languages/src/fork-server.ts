import { join } from 'node:path';
import { readRange } from '@reef/core/read-file';
import { buildNativeTool } from '@reef/runner/native-tools';
import type { Launchable } from '@reef/runner/run';
import type { BuildSettings } from './build-settings.ts';
import { OUTPUT_NAME } from './compiler.ts';
/** The program with runtime/fork-server.c preloaded. That needs Linux, and a program that is linked dynamically. */
export async function forkServer(
  { context, sharedCache }: BuildSettings,
  cold: Launchable,
  folder: string,
): Promise<Launchable | undefined> {
  if (process.platform !== 'linux') return undefined;
  const start = readRange(join(folder, OUTPUT_NAME), 0, 64 * 1024).toString('latin1');
  // A sanitizer must be the first library, and one that is linked in has its own idea of a process.
  if (!/\/ld-[\w.-]+\.so/.test(start.slice(0, 4096)) || /__(a|ub|t|m)san_/.test(start)) return undefined;
  const library = await buildNativeTool(context, sharedCache, 'runtime/fork-server.c', ['-shared', '-fPIC', '-ldl']);
  if (!('path' in library) || /[\s:]/.test(library.path)) return undefined;
  return { ...cold, env: { ...cold.env, LD_PRELOAD: library.path, LD_BIND_NOW: '1' } };
}
