import { assetPath } from '@reef/core/assets';
import type { Context } from '@reef/core/context';
import { ReefError } from '@reef/core/errors';
import { runTool } from '@reef/runner/run-tool';

/** Runs `pnpm install`, which also brings the lockfile up to date. Returns the PATH that has pnpm and turbo. */
export async function installWorkspace(context: Context, root: string): Promise<string> {
  const { failed, stdout, stderr } = await runTool(context, process.execPath, [assetPath('templates/install.mjs')], {
    cwd: root,
  });
  if (failed) throw new ReefError(`pnpm could not install the workspace:\n${stderr}`);
  return stdout;
}
