import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { assetPath } from '@reef/core/assets';
import type { Cache, Made } from '@reef/core/cache/cache';
import { stateOf } from '@reef/core/cache/file-state';
import type { Context } from '@reef/core/context';
import { decodeText } from '@reef/core/decode-text';
import { FileError } from '@reef/core/errors';
import { hashOf } from '@reef/core/hash';
import { isFile, isInside, realPath, stemOf } from '@reef/core/paths';
import { MB } from '@reef/core/read-file';
import { writeAtomically } from '@reef/core/write-file';
import type { Adapter, BuildJob } from '../adapter.ts';
import type { Refusal } from '../compiler.ts';
import { buildResult, compileAsAny, filesRead, naming, runCompiler } from '../compiler.ts';
import { forkServer } from '../fork-server.ts';
import { unsupportedType } from '../function-call.ts';
import type { Language } from '../languages.ts';
import { CompileError } from '../program.ts';
import { copiesOf } from './copies.ts';
import { withAbsolutePaths } from './flags.ts';
import { missingFeatureIn, unsupportedIn } from './function.ts';
import type { Includes, SearchPath } from './includes.ts';
import { findIncludes, namesIn } from './includes.ts';
import type { Prefix } from './precompiled.ts';
import { prefixFor, startPrecompiling, usePrefix } from './precompiled.ts';
import { cSampler, PROFILE_FLAGS } from './sampler.ts';
import { DEFAULT_STANDARD, standardFlag, standardsAfter } from './standards.ts';
import { inlineHeaders } from './submission.ts';

const DEFINES = ['-DONLINE_JUDGE', '-DBOJ'];
const DEBUG_FLAGS = [
  ...['-O0', '-g', '-fno-omit-frame-pointer', '-fsanitize=address,undefined', '-fno-sanitize-recover=all'],
  ...['-D_GLIBCXX_DEBUG', '-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG'],
  ...['-Wall', '-Wextra', '-Wshadow', '-Wno-sign-compare', '-Wno-unused-parameter', '-Wno-unused-result'],
];
const debugEnv = ({ env }: Context) => ({
  ASAN_OPTIONS: `detect_leaks=0:handle_abort=1:${env.ASAN_OPTIONS ?? ''}`,
  UBSAN_OPTIONS: `print_stacktrace=1:${env.UBSAN_OPTIONS ?? ''}`,
});

/** Comes before the compiler's own folders, and is not among the files that it reports until it has a header. */
const LOCAL_HEADERS = '/usr/local/include';

interface Plan {
  job: BuildJob;
  /** The main file and those that are built with it. */
  units: string[];
  search: SearchPath;
  includes: Includes;
  shadowNames: string[];
}

/**
 * C and C++. The key is what the includes lead to today, wherever the files lie. The compiler works on a copy, by a
 * relative name, so that the program holds no path of the folder that built it first.
 */
export const cAdapter: Adapter = {
  callsFunctions: ({ kind }) => kind === 'cpp',
  bundle({ path, includeFolders = [] }, language, settings) {
    const { quoted, angled } = withAbsolutePaths(language, settings).paths.search;
    return inlineHeaders(path, { quoted, angled: [...angled, ...includeFolders] });
  },
  searchedPaths(language, settings) {
    const { search, files } = withAbsolutePaths(language, settings).paths;
    return [...search.quoted, ...search.angled, ...files];
  },

  async build(given) {
    const { language, paths } = withAbsolutePaths(given.language, given.settings);
    const { context } = given.settings;
    const job = { ...given, language };
    const { path, parts = [], includeFolders = [], standard } = job.source;
    const units = [path, ...parts.filter((part) => /\.(c|cc|cpp|cxx|c\+\+)$/i.test(part))];
    const search = {
      quoted: [...paths.search.quoted, dirname(path)],
      angled: [...paths.search.angled.filter((folder) => !isSystemLike(language, folder)), ...includeFolders],
    };
    search.angled.push(...paths.search.angled.filter((folder) => !search.angled.includes(folder)));
    const includes = await findIncludes([...units, ...paths.forced], search, job.access?.mayRead);
    const shadowNames = namesIn(search.angled);
    const located = includes.computed || job.debug || job.profile ? [path, ...namesIn(search.quoted)] : [];
    const recipe = hashOf(job.recipe, copyName(job), String(standard), includes.digest, ...shadowNames, ...located);
    const {
      folder,
      facts,
      stamped = [],
    } = await job.settings.cache.entry(hashOf(recipe, stateOf(paths.files)), (draft) =>
      compile({ job, units, search, includes, shadowNames }, draft),
    );
    const tidy = (text: string) =>
      naming(context.show(path), copyName(job))(text).replace(/(?<![\w/.])mirror(?=\/)/g, '');
    const unsupported = facts.failure && unsupportedIn(facts.failure);
    if (unsupported) throw unsupportedType(path, unsupported);
    const missing = job.function && facts.failure && missingFeatureIn(facts.failure);
    if (missing) throw new FileError(path, (name) => `${name} uses what this compiler does not have: ${missing}.`);
    if (facts.failure !== undefined) throw new CompileError(tidy(facts.failure));
    const ownFolders = includes.computed ? [...search.quoted, ...search.angled] : [];
    const unscanned = stamped.filter((file) => ownFolders.some((own) => isInside(own, file)));
    const dependencies = [
      ...new Set([...units, ...includes.headers.keys(), ...unscanned, ...paths.files.filter(isFile)]),
    ];
    return {
      folder,
      dependencies,
      watched: [...dependencies, ...includes.probed, ...paths.files],
      tidy,
      isConvertible: facts.isConvertible,
      warnings: job.debug ? facts.warnings && tidy(facts.warnings) : undefined,
      env: job.debug ? debugEnv(context) : undefined,
      serve: (cold) => forkServer(job.settings, cold, folder),
      sampler: (cold) => cSampler(job, cold, folder, (compiled) => ownFileOf(job, dependencies, compiled)),
    };
  },
};

async function compile(
  plan: Plan,
  folder: string,
): Promise<Made<Refusal & { warnings?: string; isConvertible?: boolean }>> {
  const { job, units, includes } = plan;
  const { language, source, settings } = job;

  const stamped = new Set([LOCAL_HEADERS]);
  const wanted: Prefix[] = [];
  let warnings = '';
  const run = (includeFlags: string[], flags: string[]) =>
    runCompiler(
      job,
      folder,
      { flags, includes: includeFlags, name: basename(source.path), source: [`./${copyName(job)}`, ...units.slice(1)] },
      {
        onWarnings(said) {
          warnings = said;
        },
        sources: [...units, ...includes.headers.keys()],
        // The precompiled header, and Reef's own bits/stdc++.h.
        own: flags
          .filter((flag) => isAbsolute(flag) && isInside(settings.sharedCache.folder, flag))
          .map((path) => dirname(path)),
      },
    );

  const attempt = async (text: string, includeFlags: string[], standard: number | undefined) => {
    const flags = await flagsFor(job, standard, units.length);
    const linking = linkFlags(job);
    const takesPrefix = language.kind === 'cpp' && units.length === 1 && language.compile?.includes('{includes}');
    const prefix = takesPrefix ? prefixFor(job, text, includes.headers, flags) : undefined;
    const ready = prefix && usePrefix(settings.sharedCache, prefix, plan.shadowNames);
    if (prefix && !ready) wanted.push(prefix);
    for (const file of ready?.stamped ?? []) stamped.add(file);
    const failure = await run(includeFlags, [...flags, ...linking, ...(ready?.flags ?? [])]);
    const mayBeThePrefix =
      job.role !== 'solver' || /prefix\.h\b.*(PCH|precompiled)|(PCH|precompiled).*prefix\.h/.test(failure ?? '');
    return failure !== undefined && ready?.flags.length && mayBeThePrefix
      ? run(includeFlags, [...flags, ...linking])
      : failure;
  };
  const isFixed = language.kind === 'c' || language.flags?.some((flag) => /^--?std=/.test(flag));
  let failure: string | undefined;
  let isConvertible: boolean | undefined;
  for (const copy of await copiesOf(job, [...includes.headers.values()])) {
    const { content, text, convertsHeaders, isLastResort } = copy;
    isConvertible = copy.isConvertible;
    writeFileSync(join(folder, copyName(job)), content);
    const includeFlags = convertsHeaders ? await mirrorAsUtf8(plan, folder) : ownSearchFlags(job);
    const attemptAs = (standard?: number) => attempt(text, includeFlags, standard);
    const said = await (isFixed
      ? attemptAs(language.kind === 'c' ? source.standard : undefined)
      : compileAsAny(source.standard ?? DEFAULT_STANDARD, (errors) => standardsAfter(errors, text), attemptAs));
    failure = said !== undefined && isLastResort ? failure : said;
    if (failure === undefined) break;
  }

  if (job.mayPrepare && wanted.length > 0)
    startPrecompiling(settings.context, wanted[failure === undefined ? wanted.length - 1 : 0]);

  const scanned = new Set([...units, ...includes.headers.keys()].map(realPath));
  for (const file of filesRead(folder) ?? [])
    if (!scanned.has(realPath(file)) && !isInside(settings.sharedCache.folder, file)) stamped.add(file);
  return {
    ...buildResult({ failure, isConvertible, warnings: job.debug ? warnings : undefined }),
    stamped: [...stamped],
    reread: [...scanned],
  };
}

/** A solver has the judge's flags. A helper is never timed, so it gets those that build soonest. */
async function flagsFor(job: BuildJob, standard: number | undefined, unitCount: number): Promise<string[]> {
  const { language, role, debug, toolchain } = job;
  const own = language.flags ?? [];
  const isCpp = language.kind === 'cpp';
  const standardFlags =
    standard === undefined ? [] : isCpp ? await standardFlag(job, standard) : [`-std=gnu${standard}`];
  const alone = unitCount === 1 && !/clang/.test(toolchain.identity) ? ['-fwhole-program'] : [];
  return [
    ...DEFINES,
    ...own,
    ...standardFlags,
    ...(role === 'solver' ? [] : ['-Og', '-DFOR_LINUX', ...alone]),
    ...(debug ? DEBUG_FLAGS : []),
    ...(job.profile ? PROFILE_FLAGS : []),
    ...(isCpp ? ['-idirafter', await fallbackHeaders(job.settings.sharedCache)] : []),
  ];
}

/** Windows fixes a program's stack when it is linked. On Linux, a library that is not used need not be loaded. */
function linkFlags({ language, toolchain, memoryMb = 512 }: BuildJob): string[] {
  if (!language.compile?.includes('{includes}') || /(^|[\\/])(clang-)?cl(\.exe)?$/i.test(toolchain.tool)) return [];
  if (process.platform === 'win32') return ['-static', `-Wl,--stack,${Math.ceil(Math.min(memoryMb, 2000)) * MB}`];
  return process.platform === 'linux' && !language.flags?.some((flag) => /^-(l|fsanitize)/.test(flag))
    ? ['-Wl,--as-needed']
    : [];
}

/** Reef's bits/stdc++.h, for compilers that have none. It lies in the cache, so that every copy of Reef has one path. */
async function fallbackHeaders(cache: Cache): Promise<string> {
  const header = readFileSync(assetPath('runtime/stdc++.h'));
  const { folder } = await cache.entry(hashOf(header), async (draft) => {
    writeAtomically(join(draft, 'include/bits/stdc++.h'), header);
    return { facts: {} };
  });
  return join(folder, 'include');
}

function flagsOf({ quoted, angled }: SearchPath): string[] {
  return [...quoted.flatMap((path) => ['-iquote', path]), ...angled.flatMap((path) => ['-I', path])];
}

function ownSearchFlags({ source }: BuildJob): string[] {
  return flagsOf({ quoted: [dirname(source.path)], angled: source.includeFolders ?? [] });
}

/** Copies all headers as UTF-8, in their layout. Returns the flags by which the copies are found first. */
async function mirrorAsUtf8({ job, search, includes }: Plan, folder: string): Promise<string[]> {
  const mirrored = (path: string) => join('mirror', path.replace(/^(\w):/, '$1'));
  for (const path of [...search.quoted, ...search.angled]) mkdirSync(join(folder, mirrored(path)), { recursive: true });
  for (const [path, bytes] of includes.headers) writeAtomically(join(folder, mirrored(path)), await decodeText(bytes));
  const copies = { quoted: [...search.quoted, ...search.angled].map(mirrored), angled: search.angled.map(mirrored) };
  return [...flagsOf(copies), ...ownSearchFlags(job)];
}

/** Folders that are not named by -I come after all that are. */
function isSystemLike({ flags = [], compile = [] }: Language, folder: string): boolean {
  const words = [...compile, ...flags];
  return !words.some((word, at) => word === `-I${folder}` || (word === folder && words[at - 1] === '-I'));
}

/** The user's file behind a path that the compiler read, which may be a copy in the build's folder. */
function ownFileOf(job: BuildJob, ownFiles: string[], compiled: string): string | undefined {
  const inBuild = /\/draft-\w+\/(.*)$/.exec(compiled)?.[1];
  if (inBuild === copyName(job)) return job.source.path;
  const path = inBuild?.replace(/^mirror/, '') ?? compiled;
  return ownFiles.find((file) => file === path);
}

function copyName({ source, language }: BuildJob): string {
  return `${stemOf(source.path)}.${language.kind === 'c' ? 'c' : 'cpp'}`;
}
