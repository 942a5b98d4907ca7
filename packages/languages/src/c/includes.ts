import { dirname, resolve } from 'node:path';
import { decodeText } from '@reef/core/decode-text';
import { FileError } from '@reef/core/errors';
import { hashOf } from '@reef/core/hash';
import { listEntries } from '@reef/core/list-files';
import { remembered } from '@reef/core/memo';
import { isFile, realPath } from '@reef/core/paths';
import { readBytes } from '@reef/core/read-file';
import { SOURCE_LIMIT_MB } from '../program.ts';

const GAP = String.raw`(?:[ \t]|/\*(?:[^*]|\*(?!/))*\*/)*`;
const DIRECTIVE = String.raw`(?:^|\*/)[ \t]*(?:#|%:)${GAP}(?:include|include_next|import)\b${GAP}`;
const INCLUDE = new RegExp(String.raw`(?:${DIRECTIVE}|__has_include\s*\(\s*)(?:"([^"\n]+)"|<([^>\n]+)>)`, 'gm');
const COMPUTED_INCLUDE = new RegExp(String.raw`${DIRECTIVE}\w`, 'm');

/** Where the compiler looks before its own folders: for "quoted" names only, and for all names. */
export interface SearchPath {
  quoted: string[];
  angled: string[];
}

export interface Includes {
  /** The user's files that the sources may include, at any depth, by path. Conditionals are not looked at. */
  headers: Map<string, Buffer>;
  /** Every place where a name was looked for. */
  probed: string[];
  /** Covers what each name leads to, and not where the files lie. */
  digest: string;
  /** Whether some name is a macro, which only the compiler can follow. */
  computed: boolean;
}

/** Finds includes as the compiler would today, so that a header which now shadows another changes the digest. */
export async function findIncludes(
  sources: string[],
  search: SearchPath,
  mayRead?: (path: string) => boolean,
): Promise<Includes> {
  const headers = new Map<string, Buffer>();
  const probed = new Set<string>();
  const outline: (string | Buffer)[] = [];
  const order = new Map<string, number>();
  let computed = false;
  const visit = async (path: string, bytes: Buffer) => {
    const text = (await decodeText(bytes)).replace(/\\[ \t]*\r?\n/g, '');
    outline.push(bytes);
    computed ||= COMPUTED_INCLUDE.test(text);
    for (const [, quoted, angled] of text.matchAll(INCLUDE)) {
      const places = placesOf(quoted ?? angled, quoted === undefined ? undefined : path, search);
      const at = places.findIndex(isFile);
      for (const place of at < 0 ? places : places.slice(0, at + 1)) probed.add(place);
      const found = places[at];
      outline.push(found === undefined ? 'system' : String(remembered(order, realPath(found), () => order.size)));
      if (found === undefined || headers.has(found) || mayRead?.(found) === false) continue;
      headers.set(found, readBytes(found, SOURCE_LIMIT_MB));
      if (headers.size > 5000) throw new FileError(sources[0], (name) => `${name} includes more than 5,000 files.`);
      await visit(found, headers.get(found) as Buffer);
    }
  };
  for (const path of sources) await visit(path, readBytes(path, SOURCE_LIMIT_MB));
  return { headers, probed: [...probed], digest: hashOf(...outline), computed };
}

/** In order. `includer` is set for a quoted name, which is looked for beside it first. */
export function placesOf(name: string, includer: string | undefined, { quoted, angled }: SearchPath): string[] {
  const folders = includer === undefined ? angled : [dirname(includer), ...quoted, ...angled];
  return folders.map((folder) => resolve(name.includes('..') ? realPath(folder) : folder, name));
}

/** The names in these folders, two levels deep: all that could shadow a header which a system header includes. */
export function namesIn(folders: string[]): string[] {
  return folders.flatMap((folder) =>
    listEntries(folder).flatMap(({ name, path, isFolder }) =>
      isFolder ? listEntries(path).map((inner) => `${name}/${inner.name}`) : name,
    ),
  );
}
