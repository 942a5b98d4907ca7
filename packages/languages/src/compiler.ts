import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import type { Made } from '@reef/core/cache/cache';
import { FileError, ReefError } from '@reef/core/errors';
import { isFile, isInside } from '@reef/core/paths';
import { escapeRegExp } from '@reef/core/regexp';
import { shorten } from '@reef/core/shorten';
import { allowing, DENIAL_NOTE, showsDenial } from '@reef/runner/confinement';
import { findProgram } from '@reef/runner/find-program';
import { runCompilerTool } from '@reef/runner/run-tool';
import type { BuildJob } from './adapter.ts';
import { machineFaultIn, missingLibraryIn } from './machine-fault.ts';
import { fillCommand } from './program.ts';

const COMPILE_LIMIT_MS = 120_000;
export const OUTPUT_NAME = process.platform === 'win32' ? 'main.exe' : 'main';
/** A compiler that is a shell script ends with one of these when the program behind it gets SIGKILL, SIGTERM or SIGXFSZ. */
const KILLED_EXIT_CODES = [137, 143, 153];

/** What a compiler said of a source that it refused. */
export interface Refusal {
  failure?: string;
}

/** A build's result for the cache, which must not keep a refusal: its cause may be gone by the next run. */
export function buildResult<Facts extends Refusal>(facts: Facts): Made<Facts> {
  return { facts, discard: facts.failure !== undefined };
}

export interface Compiling {
  onWarnings?(text: string): void;
  /** For a confined compiler: the user's other files that it reads, and Reef's own folders. */
  sources?: string[];
  own?: string[];
}

/** Runs the language's `compile` command in `folder`. A value that is a list fills a word of its own. */
export async function runCompiler(
  job: BuildJob,
  folder: string,
  values: Record<string, string | string[]>,
  { onWarnings, sources = [], own = [] }: Compiling = {},
): Promise<string | undefined> {
  const { language, source, toolchain, settings } = job;
  if (language.compile === undefined) return undefined;
  const [name, ...args] = fillCommand(language.compile, {
    tool: toolchain.tool,
    folder,
    depfile: join(folder, 'main.d'),
    output: join(folder, OUTPUT_NAME),
    flags: language.flags ?? [],
    includes: [],
    ...values,
  });
  const program = findProgram(settings.context, name, settings.configFolder) ?? name;
  const confined = confinedCompiler(job, sources, own);
  const result = await runCompilerTool(settings.context, program, args, {
    cwd: folder,
    timeout: COMPILE_LIMIT_MS,
    confined,
  });
  if (!result.failed) {
    onWarnings?.(result.all);
    return undefined;
  }
  if (result.timedOut) throw new ReefError(`${program} did not finish within ${COMPILE_LIMIT_MS / 1000} s.`);
  if (result.exitCode === undefined && !result.isMaxBuffer)
    throw new ReefError(`${program} broke: ${result.originalMessage || result.signal}.`);
  if (confined && showsDenial(result.all)) throw denial(source.path, result.all);
  const fault = machineFaultIn(result.all);
  if (fault) throw new ReefError(`${program} broke: ${fault.trim()}`);
  if (KILLED_EXIT_CODES.includes(result.exitCode ?? 0))
    throw new ReefError(`${program} broke: it was killed, and ended with exit code ${result.exitCode}.`);
  const need = missingLibraryIn(result.all);
  if (need) throw new FileError(source.path, (file) => `${file} ${need}`);
  return result.all;
}

function confinedCompiler({ access, language, settings }: BuildJob, sources: string[], own: string[]) {
  const tool = access?.tool(sources, own);
  if (tool === undefined || language.name !== 'go') return tool;
  // Go cannot build without a cache of packages. Only confined compilers use this one.
  const GOCACHE = join(settings.sharedCache.folder, 'go');
  mkdirSync(GOCACHE, { recursive: true });
  return { ...allowing(tool, { writes: [GOCACHE] }), env: { GOCACHE, GOENV: 'off' } };
}

/** A build that confinement has stopped, which is no fault of the source. */
export function denial(path: string, said: string): ReefError {
  return new FileError(path, (name) => `${name} could not be built. ${DENIAL_NOTE}\n${shorten(Buffer.from(said))}`);
}

/**
 * Online judges let people pick an edition of the language, so a source gets a try as each that `next` proposes. When
 * none takes it, the errors are those of the edition that has fewest.
 */
export async function compileAsAny<Edition>(
  first: Edition,
  next: (failure: string) => Edition[],
  compile: (edition: Edition) => Promise<string | undefined>,
): Promise<string | undefined> {
  const failures: string[] = [];
  const editions = new Set([first]);
  for (const edition of editions) {
    const failure = await compile(edition);
    if (failure === undefined) return undefined;
    failures.push(failure);
    for (const other of next(failure)) editions.add(other);
  }
  const errorsIn = (text: string) => text.match(/\berror(\[\w+\])?:/g)?.length ?? 0;
  return failures.sort((a, b) => errorsIn(a) - errorsIn(b))[0];
}

/** The files that the compiler says it read, outside the build's folder; nothing if it does not say. */
export function filesRead(folder: string): string[] | undefined {
  const depfile = join(folder, 'main.d');
  if (!isFile(depfile)) return undefined;
  // Compilers escape spaces, "#" and "$" in a make rule, and nothing else.
  const [rule] = readFileSync(depfile, 'utf8')
    .replace(/\\\r?\n/g, ' ')
    .split(/\r?\n/);
  const words = rule.slice(rule.search(/:(\s|$)/) + 1).match(/(?:\\ |\S)+/g) ?? [];
  rmSync(depfile);
  return words
    .map((word) => word.replace(/\\([ #])/g, '$1').replaceAll('$$', '$'))
    .filter((file) => isAbsolute(file) && !isInside(folder, file));
}

/** Puts the name of the user's file in place of its copy, in what a compiler or a run has said. */
export function naming(ownName: string, copyName: string): (text: string) => string {
  const copy = new RegExp(
    `(?<=^|[\\s("'])(?:\\./|[^\\s("']*draft-\\w+[\\\\/])?${escapeRegExp(copyName)}(?=[:(,"])`,
    'gm',
  );
  return (text) => text.replace(copy, () => ownName);
}
