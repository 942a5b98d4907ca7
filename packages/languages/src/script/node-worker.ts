import { assetPath } from '@reef/core/assets';
import type { Launchable } from '@reef/runner/run';
import { DEEP_STACK } from '../languages.ts';
import type { Program } from '../program.ts';
/** One of Reef's worker scripts, started with the same Node and flags as the script that it is going to load. */
export function nodeWorker(
  asset: string,
  host: Pick<Program, 'argv' | 'scriptPath' | 'confinement'>,
  flags: string[] = [],
): Launchable {
  return {
    confinement: host.confinement,
    argv(room) {
      const words = host.argv(room).filter((word, at, all) => word !== DEEP_STACK && all[at - 1] !== DEEP_STACK);
      return words.flatMap((word) => (word === host.scriptPath ? [...flags, assetPath(asset)] : word));
    },
  };
}
