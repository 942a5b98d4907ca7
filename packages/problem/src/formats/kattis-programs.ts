import { basename, join } from 'node:path';
import { stemOf } from '@reef/core/paths';
import { readBytes, readRange } from '@reef/core/read-file';
import type { Language } from '@reef/languages/languages';
import { languageOf } from '@reef/languages/languages';
import { SOURCE_LIMIT_MB } from '@reef/languages/program';
import type { SourceFile } from '@reef/languages/source-file';
import { isHeader, languageFor } from '@reef/languages/source-file';
import type { ForeignFolder } from './foreign-folder.ts';

const ENTRY_POINT = /\bmain\s*\(|__main__/;

export interface Package {
  source: ForeignFolder;
  folder: string;
  languages: Language[];
  constants?: Record<string, string>;
}

/** `source` is absent where Reef cannot build it, and `reason` then completes "..., which". */
export interface KattisProgram {
  name: string;
  source?: SourceFile;
  reason?: string;
}

/** The programs in these folders of the package. Each is a file, or a folder that is built on its own. */
export function programsIn(pack: Package, ...folders: string[]): KattisProgram[] {
  return folders.flatMap((name) => {
    const entries = pack.source.entries(join(pack.folder, name));
    const headers = entries.filter((entry) => isHeader(entry.name)).map(({ path }) => path);
    return entries
      .filter(({ path }) => !headers.includes(path))
      .map((entry) =>
        entry.isFolder ? programAt(pack, entry.path) : programOf(pack, entry.name, entry.path, headers),
      );
  });
}

/** Those that Reef can build. Each other one gets a note, which starts with `prefix`. */
export function usable(programs: KattisProgram[], prefix: string, skipped: string[]) {
  return programs.flatMap(({ name, source, reason }) => {
    if (source === undefined) skipped.push(`${prefix}${name}, which ${reason}`);
    return source === undefined ? [] : { name, source };
  });
}

export function programAt(pack: Package, folder: string): KattisProgram {
  const name = basename(folder);
  const entries = pack.source.entries(folder);
  if (entries.length === 1 && entries[0].isFolder) return programAt(pack, entries[0].path);
  if (entries.some((entry) => entry.name === 'build' || entry.name === 'run'))
    return { name, reason: 'is built or run by a script of its own' };
  const sources = pack.source
    .files(folder)
    .map(({ path }) => path)
    .filter((path) => languageOf(path, pack.languages));
  const main = [
    sources,
    sources.filter((path) => /^(__)?main(__)?$/i.test(stemOf(path))),
    sources.filter((path) => ENTRY_POINT.test(readBytes(path, SOURCE_LIMIT_MB).toString())),
  ].find((paths) => paths.length === 1)?.[0];
  if (main === undefined)
    return { name, reason: sources.length === 0 ? 'is in no language that Reef has' : 'has no one main file' };
  return programOf(
    pack,
    name,
    main,
    pack.source.filesDeep(folder).filter((path) => path !== main),
  );
}

function programOf({ languages, constants }: Package, name: string, path: string, parts: string[]): KattisProgram {
  const isPython2 =
    path.endsWith('.py2') || (/\.py$/i.test(path) && /^#!.*python2\b/.test(readRange(path, 0, 200).toString()));
  const source = { path, parts, constants, language: isPython2 ? 'python2' : path.endsWith('.C') ? 'cpp' : undefined };
  if (languageFor(source, languages)) return { name, source };
  return {
    name,
    reason: isPython2
      ? 'is Python 2: add the language "python2" in reef.config.json'
      : 'is in no language that Reef has',
  };
}
