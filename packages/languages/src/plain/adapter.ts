import { writeFileSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { decodeText, encodingOf } from '@reef/core/decode-text';
import { hashOf } from '@reef/core/hash';
import { listFiles } from '@reef/core/list-files';
import { readBytes } from '@reef/core/read-file';
import { writeAtomically } from '@reef/core/write-file';
import type { Adapter, BuildJob } from '../adapter.ts';
import type { Refusal } from '../compiler.ts';
import { buildResult, compileAsAny, filesRead, naming, runCompiler } from '../compiler.ts';
import { forkServer } from '../fork-server.ts';
import { languageOf } from '../languages.ts';
import { CompileError, SOURCE_LIMIT_MB } from '../program.ts';
import { rustModulesOf, separateParts } from './rust-modules.ts';

/** Rust that reads other files is built where it lies. */
const RUST_READS_FILES = /\bmod\s+\w+\s*;|\binclude(_str|_bytes)?!/;
const RUST_EDITIONS = [2021, 2024, 2015];

interface Facts extends Refusal {
  read: string[];
}

/** Any language that a `compile` and a `run` command describe in full. */
export const plainAdapter: Adapter = {
  async build(job) {
    const { language, source } = job;
    const { path } = source;
    const bytes = readBytes(path, SOURCE_LIMIT_MB);
    const text = await decodeText(bytes);
    const readsFiles = language.kind === 'rust' && RUST_READS_FILES.test(text);
    // rustc looks for modules beside the source alone.
    const parts = readsFiles ? separateParts(source) : [];
    const standsAlone = language.kind !== 'other' && (!readsFiles || parts.length > 0);
    // rustc takes a file of any name. Other compilers go by the extension, and want it in lower case.
    const isWellNamed = language.kind === 'rust' || extname(path) === extname(path).toLowerCase();
    const isUsable = encodingOf(bytes) === 'utf-8' && isWellNamed;
    const copy = standsAlone || !isUsable ? `Main${extname(path).toLowerCase()}` : undefined;
    const tidy = naming(job.settings.context.show(path), copy ?? basename(path));
    const recipe = hashOf(
      job.recipe,
      bytes,
      standsAlone ? '' : path,
      ...parts.flatMap((part) => [part.route, part.bytes]),
    );
    const {
      folder,
      facts,
      watched = [],
    } = await job.settings.cache.entry<Facts>(recipe, async (draft) => {
      if (copy) writeFileSync(join(draft, copy), text);
      for (const part of parts) writeAtomically(join(draft, part.route), part.bytes);
      const modules = job.access && readsFiles ? await rustModulesOf(path) : [];
      const compiled = copy === undefined ? path : standsAlone ? copy : join(draft, copy);
      const failure = await compile(job, draft, compiled, modules);
      if ((standsAlone && !readsFiles) || failure !== undefined) return buildResult({ failure, read: [] });
      // Where the compiler does not say what it read, it may have read any file of the language beside the source.
      const said = filesRead(draft);
      const read = said ?? listFiles(dirname(path)).filter((file) => languageOf(file, [language]));
      return { facts: { read }, watched: [...read, ...(said ? [] : [dirname(path)])], reread: [path] };
    });
    if (facts.failure !== undefined) throw new CompileError(tidy(facts.failure));
    return {
      folder,
      dependencies: [...new Set([path, ...facts.read, ...parts.map((part) => part.path)])],
      watched: [path, ...watched, ...parts.map((part) => part.path)],
      values: { source: copy ? join(folder, copy) : path },
      env: job.debug && language.kind === 'rust' ? { RUST_BACKTRACE: '1' } : undefined,
      tidy,
      serve: language.kind === 'rust' ? (cold) => forkServer(job.settings, cold, folder) : undefined,
    };
  },
};

function compile(job: BuildJob, folder: string, source: string, sources: string[]): Promise<string | undefined> {
  const { kind, flags = [] } = job.language;
  const run = (extra: string[]) =>
    runCompiler(job, folder, { source, name: basename(job.source.path), flags: [...flags, ...extra] }, { sources });
  if (kind !== 'rust') return run([]);
  const checks = job.debug ? ['-g', '-Coverflow-checks=on', '-Cdebug-assertions=on'] : [];
  if (flags.some((flag) => flag.startsWith('--edition'))) return run(checks);
  return compileAsAny(
    RUST_EDITIONS[0],
    () => RUST_EDITIONS,
    async (edition) => {
      const failure = await run([...checks, `--edition=${edition}`]);
      // An edition that this compiler lacks says nothing of the source.
      return failure?.includes('--edition') && edition !== RUST_EDITIONS[0] && !failure.includes('-->')
        ? 'error:'.repeat(1000)
        : failure;
    },
  );
}
