import { basename, dirname, isAbsolute, join } from 'node:path';
import type { Context } from '@reef/core/context';
import { isFolder, isInside, realPath } from '@reef/core/paths';
import type { Language } from '../languages.ts';
import type { FoundToolchain } from '../toolchain.ts';

/** The kernel hides another process's memory and environment in /proc from a confined program. */
export const SYSTEM_PATHS = [
  ...['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/etc', '/proc', '/dev/zero', '/dev/random', '/dev/urandom'],
  ...['/sys/devices/system/cpu', '/sys/fs/cgroup', '/sys/kernel/mm'],
  ...['/nix/store', '/gnu/store', '/snap', '/home/linuxbrew/.linuxbrew'],
];
const PROGRAM_FOLDERS = ['bin', 'lib', 'lib64', 'libexec', 'include'];

/** Where a language's tools and installed packages are. */
export function toolchainPaths(context: Context, language: Language, toolchain: FoundToolchain): string[] {
  const { tool, java, packageFolders = [] } = toolchain;
  const words = [...(language.flags ?? []), ...(language.compile ?? []), ...language.run];
  const { RUSTUP_HOME = join(context.homeFolder, '.rustup'), GOROOT = [] } = context.env;
  return [
    ...[tool, java ?? []].flat().flatMap((program) => installationOf(context, program)),
    ...packageFolders,
    ...words.filter((word) => isAbsolute(word)),
    ...context.foldersIn('LD_LIBRARY_PATH'),
    ...(language.kind === 'rust' ? [RUSTUP_HOME] : []),
    ...(language.name === 'go' ? [GOROOT].flat() : []),
  ];
}

/** The folder above a program's `bin`, as it was named and as it really is. A virtual environment needs both. */
export function installationOf({ homeFolder, env }: Context, program: string): string[] {
  // These hold the user's keys or documents beside their programs.
  const mixed = [homeFolder, join(homeFolder, '.local'), env.CARGO_HOME ?? join(homeFolder, '.cargo')].map(realPath);
  return [program, realPath(program)].flatMap((path) => {
    if (basename(dirname(path)) !== 'bin') return isInside(dirname(path), homeFolder) ? path : dirname(path);
    const root = dirname(dirname(path));
    const isMixed = mixed.some((folder) => isInside(realPath(root), folder));
    const isInstallation = !isMixed && isFolder(join(root, 'lib'));
    return isInstallation ? root : PROGRAM_FOLDERS.map((name) => join(root, name));
  });
}
