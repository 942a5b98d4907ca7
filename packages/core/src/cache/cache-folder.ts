import { join, resolve } from 'node:path';
import type { Context } from '../context.ts';

/** The cache of the workspace at `root` or, with none, the user's own. */
export function cacheFolderFor(
  { cwd, env, homeFolder }: Pick<Context, 'cwd' | 'env' | 'homeFolder'>,
  root?: string,
): string {
  if (env.REEF_CACHE_DIR) return resolve(cwd, env.REEF_CACHE_DIR);
  if (root !== undefined) return join(root, '.reef', 'cache');
  return resolve(cwd, env.XDG_CACHE_HOME || env.LOCALAPPDATA || join(homeFolder, '.cache'), 'reef');
}
