import { assetPath } from '@reef/core/assets';
import { ReefError } from '@reef/core/errors';
import { execa } from 'execa';

/** Runs `pnpm install`, which also brings the lockfile up to date. Returns the PATH that has pnpm and turbo. */
export async function installWorkspace(root: string): Promise<string> {
  const { failed, stdout, stderr } = await execa(process.execPath, [assetPath('templates/install.mjs')], {
    cwd: root,
    reject: false,
  });
  if (failed) throw new ReefError(`pnpm could not install the workspace:\n${stderr}`);
  return stdout;
}
