import { readFileSync } from 'node:fs';
import { dirname, join, normalize } from 'node:path';
import { ReefError } from '@reef/core/errors';
import { isFile } from '@reef/core/paths';
import { allowing } from '@reef/runner/confinement';
import { findFirstProgram } from '@reef/runner/find-program';
import { buildNativeTool } from '@reef/runner/native-tools';
import type { Launchable } from '@reef/runner/run';
import { runCompilerTool } from '@reef/runner/run-tool';
import type { BuildJob } from '../adapter.ts';
import { OUTPUT_NAME } from '../compiler.ts';
import { takesPreload } from '../preload.ts';
import type { Sample, Sampler } from '../sampler.ts';
import { installationOf } from '../sandbox/toolchain-paths.ts';

/** Version 4 is the one that every addr2line reads. */
export const PROFILE_FLAGS = ['-gdwarf-4'];
const SAMPLES = 'samples.txt';
const ADDRESSES_AT_ONCE = 2000;

type Place = NonNullable<Sample['place']>;

/** `ownPath` gives the user's file for a path that the compiler read, and nothing for a library's. */
export async function cSampler(
  { settings: { context, sharedCache }, toolchain, access }: BuildJob,
  cold: Launchable,
  built: string,
  ownPath: (compiled: string) => string | undefined,
): Promise<Sampler> {
  const binary = join(built, OUTPUT_NAME);
  const cannot = (why: string) => new ReefError(`Reef cannot profile C or C++ here. ${why}`);
  if (process.platform !== 'linux') throw cannot('That needs Linux.');
  if (!takesPreload(binary)) throw cannot('The program must be linked dynamically, and have no sanitizer.');
  const library = await buildNativeTool(context, sharedCache, 'runtime/profile/sampler.c', ['-shared', '-fPIC']);
  if (!('path' in library)) throw cannot(`${library.reason}.`);
  if (/[\s:]/.test(library.path)) throw cannot("The path of Reef's cache must hold no space and no colon.");
  const names = [join(dirname(toolchain.tool), 'addr2line'), 'addr2line', 'llvm-addr2line'];
  const addr2line = findFirstProgram(context, names);
  if (addr2line === undefined) throw cannot('Install addr2line, which comes with binutils.');

  const confined = access?.tool([], [built, ...installationOf(context, addr2line)]);
  const places = new Map<string, Place | undefined>();
  async function lookUp(addresses: string[]): Promise<void> {
    const { failed, stdout, stderr } = await runCompilerTool(
      context,
      addr2line as string,
      ['-a', '-i', '-e', binary, ...addresses],
      { confined },
    );
    if (failed) throw cannot(`${addr2line} failed: ${stderr}`);
    for (const [at, place] of ownPlacesIn(stdout, ownPath).entries()) places.set(addresses[at], place);
  }
  return {
    stopsProgram: false,
    launchable: (folder) => ({
      ...allowing(cold, { reads: [library.path] }),
      env: { ...cold.env, LD_PRELOAD: library.path, REEF_SAMPLES: join(folder, SAMPLES) },
    }),
    async read(folder, { exceeded }) {
      const text = isFile(join(folder, SAMPLES)) ? readFileSync(join(folder, SAMPLES), 'latin1') : '';
      const stacks = text
        .split('\n')
        .slice(0, -1)
        .map((line) => line.match(/\w+/g) ?? []);
      const unknown = [...new Set(stacks.flat())].filter((address) => !places.has(address));
      while (unknown.length > 0) await lookUp(unknown.splice(0, ADDRESSES_AT_ONCE));
      const samples = stacks.map((stack) => ({ place: stack.map((one) => places.get(one)).find(Boolean), weight: 1 }));
      return { samples, wasStopped: exceeded === 'cpu' || exceeded === 'wall' };
    },
  };
}

/** For each address, addr2line prints it and then its line, followed by each line that this was inlined into. */
export function ownPlacesIn(printed: string, ownPath: (compiled: string) => string | undefined): (Place | undefined)[] {
  return printed
    .split(/^0x\w+$/m)
    .slice(1)
    .map((lines) =>
      [...lines.matchAll(/^(.+):([1-9]\d*)(?: \(discriminator \d+\))?$/gm)]
        .flatMap(([, compiled, line]) => {
          const path = ownPath(normalize(compiled));
          return path === undefined ? [] : { path, line: Number(line) };
        })
        .at(0),
    );
}
