import { spawn } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, parse, sep } from 'node:path';
import { assetPath } from '@reef/core/assets';
import { Cache } from '@reef/core/cache/cache';
import type { Context } from '@reef/core/context';
import { hashOf } from '@reef/core/hash';
import { isInside, statIfPresent } from '@reef/core/paths';
import { type ConfinedTool, runTool } from '@reef/runner/run-tool';
import type { BuildJob } from '../adapter.ts';
import { filesRead } from '../compiler.ts';
import { machineFaultIn } from '../machine-fault.ts';

const ALL_HEADERS = 'bits/stdc++.h';
const TESTLIB = 'testlib.h';
const PREFIX_NAME = 'prefix.h';
/** Comments, and the includes among them, that a source starts with. */
const PREAMBLE = /\s+|\/\/(?:\\[ \t]*\r?\n|.)*|\/\*[\s\S]*?\*\/|#[ \t]*include[ \t]*[<"]([^>"\n]+)[>"]/y;

/** Headers to compile once, for one compiler and one set of flags. */
export interface Prefix {
  recipe: string;
  tool: string;
  flags: string[];
  text: string;
  /** Set if the text has a header of a program that is confined. */
  confined?: ConfinedTool;
  cacheFolder: string;
  cacheLimitMb: number;
}

/**
 * What can be put before the source in compiled form. For a solver that is only what it starts with itself, so that
 * the program is the same: a macro or a pragma before an include changes what the header means.
 */
export function prefixFor(
  job: BuildJob,
  text: string,
  headers: Map<string, Buffer>,
  flags: string[],
): Prefix | undefined {
  const testlib = job.role === 'solver' ? undefined : [...headers].find(([path]) => basename(path) === TESTLIB);
  const isOwn = (name: string) => [...headers.keys()].some((path) => path.endsWith(join(sep, name)));
  const names: string[] = [];
  PREAMBLE.lastIndex = 0;
  for (let found = PREAMBLE.exec(text); found; found = PREAMBLE.exec(text)) {
    if (found[1] === undefined) continue;
    if (isOwn(found[1]) && !(testlib && found[1] === TESTLIB)) break;
    names.push(found[1]);
  }
  const usesTestlib = testlib !== undefined && names.includes(TESTLIB) && testlib[1].includes('#define _TESTLIB_H_');
  if (!usesTestlib && !names.includes(ALL_HEADERS)) return undefined;
  // One prefix serves all of testlib's programs. A source that it does not suit is built again without.
  const prefix = `#include <${ALL_HEADERS}>\n${usesTestlib ? testlib[1].toString() : ''}`;
  const { tool, identity } = job.toolchain;
  const { folder, limitMb } = job.settings.sharedCache;
  const confined = usesTestlib
    ? job.access?.tool(
        [],
        flags.filter((flag) => isAbsolute(flag) && isInside(folder, flag)),
      )
    : undefined;
  const recipe = hashOf('prefix', tool, identity, prefix, ...flags, ...(confined ? ['confined'] : []));
  return { recipe, confined, tool, flags, text: prefix, cacheFolder: folder, cacheLimitMb: limitMb };
}

/** The flags that use the prefix, if it is ready and none of the user's `names` shadows a header inside it. */
export function usePrefix(cache: Cache, { recipe }: Prefix, names: string[]) {
  const entry = cache.find<{ usable: boolean }>(recipe);
  if (entry === undefined) return undefined;
  const stamped = entry.stamped ?? [];
  const shadowed = names.some((name) => stamped.some((path) => path.endsWith(`/${name}`)));
  return entry.facts.usable && !shadowed
    ? { flags: ['-include', join(entry.folder, PREFIX_NAME)], stamped }
    : { flags: [], stamped: [] };
}

/** Compiles the prefix in a process that outlives this one, so that no verdict waits for it. One at a time for each. */
export function startPrecompiling({ env }: Context, prefix: Prefix): void {
  const lock = join(prefix.cacheFolder, 'preparing', prefix.recipe);
  try {
    const age = Date.now() - (statIfPresent(lock)?.mtimeMs ?? 0);
    if (age < 120_000) return;
    rmSync(lock, { force: true });
    mkdirSync(dirname(lock), { recursive: true });
    writeFileSync(lock, JSON.stringify(prefix), { flag: 'wx' });
    const options = { detached: true, stdio: 'ignore', cwd: parse(lock).root, env, windowsHide: true } as const;
    spawn(process.execPath, [assetPath('precompile.js'), lock], options)
      .on('error', () => {})
      .unref();
  } catch {
    // Another run has just begun the same, or the cache is read-only. Builds work without it.
  }
}

/** A compiler that cannot do it leaves an entry that says so, and is not asked again. */
export async function precompile(
  context: Context,
  { recipe, tool, flags, text, confined, cacheFolder, cacheLimitMb }: Prefix,
): Promise<void> {
  const cache = new Cache(cacheFolder, cacheLimitMb);
  const making = cache.entry(recipe, async (folder) => {
    writeFileSync(join(folder, PREFIX_NAME), text);
    const args = [...flags, '-w', '-MD', '-MF', 'main.d', '-x', 'c++-header', PREFIX_NAME, '-o', `${PREFIX_NAME}.gch`];
    const { failed, exitCode, all } = await runTool(context, tool, args, {
      cwd: folder,
      env: { TMPDIR: folder },
      confined,
      timeout: 110_000,
    });
    if (failed && (exitCode === undefined || machineFaultIn(all))) throw new Error('The compiler was stopped.');
    return { facts: { usable: !failed }, stamped: filesRead(folder) };
  });
  await making.finally(() => cache.close());
}
