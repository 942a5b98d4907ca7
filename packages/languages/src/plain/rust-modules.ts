import { dirname, join, parse, relative, resolve } from 'node:path';
import { listFilesDeep } from '@reef/core/list-files';
import { isFile, isInside } from '@reef/core/paths';
import { readBytes } from '@reef/core/read-file';
import { SOURCE_LIMIT_MB } from '../program.ts';
import { readSource, type SourceFile } from '../source-file.ts';

const MODULE = /\bmod\s+(?:r#)?(\w+)\s*[;{]/g;
const NAMED_SOURCE = /"([^"\n]+\.rs)"/g;

/** The files that a Rust source may take in with `mod`, `#[path]` or `include!`, and so on from those. */
export async function rustModulesOf(main: string): Promise<string[]> {
  const found = new Set([main]);
  for (const file of found) {
    const text = await readSource(file);
    const { dir, name } = parse(file);
    const modules = [...text.matchAll(MODULE)].flatMap(([, module]) => [join(dir, module), join(dir, name, module)]);
    const named = [...text.matchAll(NAMED_SOURCE)].map(([, route]) => resolve(dir, route));
    for (const other of [...modules.flatMap((stem) => [`${stem}.rs`, ...listFilesDeep(stem)]), ...named])
      if (other.endsWith('.rs') && isFile(other)) found.add(other);
  }
  return [...found].slice(1);
}

/** A source's other files, if an import has put them in a folder of their own. `route` is the path from that folder. */
export function separateParts({ path: main, parts = [], includeFolders = [] }: SourceFile) {
  const holdsParts = (folder: string) => parts.every((part) => isInside(folder, part));
  const home = holdsParts(dirname(main)) ? undefined : includeFolders.find(holdsParts);
  if (home === undefined) return [];
  return parts.map((path) => ({ path, route: relative(home, path), bytes: readBytes(path, SOURCE_LIMIT_MB) }));
}
