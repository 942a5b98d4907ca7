import { mkdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import type { Cache } from '@reef/core/cache/cache';
import { hashOf } from '@reef/core/hash';
import { isInside } from '@reef/core/paths';
import { readBytes, readText } from '@reef/core/read-file';
import { writeAtomically } from '@reef/core/write-file';
import type { Language } from './languages.ts';
import { languageOf } from './languages.ts';
import { SOURCE_LIMIT_MB } from './program.ts';
/** A program's main file, and what else is known of how to build it. */
export interface SourceFile {
  path: string;
  /** The file that this is a changed copy of. It is trusted as far as that one is. */
  copyOf?: string;
  /** A language's name, where the extension does not decide. */
  language?: string;
  /** Whether that language's stand-in will do where it is not installed. */
  mayStandIn?: boolean;
  /** The C or C++ standard to try first. */
  standard?: number;
  /** Where its headers and modules are, besides its own folder. */
  includeFolders?: string[];
  /** The program's other files. Those that are sources of a compiled language are built with it. */
  parts?: string[];
  /** Values for `{{name}}` in the file and its parts. */
  constants?: Record<string, string>;
  /** The folder in which an import puts the headers that lie beside it, if they are shared and so are no `parts`. */
  headersAt?: string;
  /** Headers that its format's own tool would write, by name. They count as lying beside it, and in the folder above. */
  madeHeaders?: Record<string, string>;
}

export function languageFor({ path, language }: SourceFile, languages: Language[]): Language | undefined {
  return language === undefined ? languageOf(path, languages) : languages.find(({ name }) => name === language);
}

/** Whether the file is in a language that online judges have, whether or not Reef has it. */
export function isSourceLike(path: string): boolean {
  return /\.(c|cc|cpp|cxx|py|java|[cm]?[jt]s|rs|go|kt|cs|swift|rb|hs|scala|php|pl|lua|d|ml|fs|vb|pas|sql|lisp|dart|nim|zig|gs)(\.txt)?$/i.test(
    path,
  );
}

export function isHeader(path: string): boolean {
  return /\.(h|hh|hpp|hxx|inc|inl)$/i.test(path);
}

/** The bytes of the file or of one of its parts, with the constants filled in. */
export function contentOf({ constants }: SourceFile, path: string): Buffer {
  const bytes = readBytes(path, SOURCE_LIMIT_MB);
  if (constants === undefined) return bytes;
  const asBytes = Object.entries(constants).map(([name, value]) => [name, Buffer.from(value).toString('latin1')]);
  return Buffer.from(fillConstants(bytes.toString('latin1'), Object.fromEntries(asBytes)), 'latin1');
}

export function fillConstants(text: string, constants: Record<string, string>): string {
  return text.replace(/\{\{([\w.]+)\}\}/g, (whole, name) => (Object.hasOwn(constants, name) ? constants[name] : whole));
}

/** A source's text, in whichever encoding it was saved. */
export async function readSource(path: string): Promise<string> {
  return readText(path, SOURCE_LIMIT_MB);
}

/** The folders of the cache in which an include finds the source's `madeHeaders`, as "NAME" and as "../NAME". */
export async function madeHeaderFolders({ madeHeaders }: SourceFile, cache: Cache): Promise<string[]> {
  if (madeHeaders === undefined) return [];
  const { folder } = await cache.entry(hashOf('headers', JSON.stringify(madeHeaders)), async (draft) => {
    mkdirSync(join(draft, 'include/below'), { recursive: true });
    for (const [name, text] of Object.entries(madeHeaders)) writeAtomically(join(draft, 'include', name), text);
    return { facts: {} };
  });
  return [join(folder, 'include'), join(folder, 'include/below')];
}

/** Where one of its parts lies, as the program sees it: from its own folder, or from the one that holds its parts. */
export function routeOfPart({ path, includeFolders = [] }: SourceFile, part: string): string {
  const homes = [...includeFolders, dirname(path)].filter((home) => isInside(home, part));
  return homes.length > 0 ? relative(homes[0], part) : basename(part);
}

/** The source itself or, if it has constants to fill in, a finished copy in the cache. */
export async function withConstants(source: SourceFile, cache: Cache): Promise<SourceFile> {
  const paths = [source.path, ...(source.parts ?? [])];
  if (source.constants === undefined) return source;
  const contents = paths.map((path) => contentOf(source, path));
  if (contents.every((bytes, at) => bytes.equals(readFileSync(paths[at])))) return source;
  const names = [basename(source.path), ...paths.slice(1).map((part) => routeOfPart(source, part))];
  const { folder } = await cache.entry(hashOf('constants', ...names, ...contents), async (draft) => {
    for (const [at, name] of names.entries()) writeAtomically(join(draft, 'program', name), contents[at]);
    return { facts: {} };
  });
  const [path, ...parts] = names.map((name) => join(folder, 'program', name));
  return { ...source, path, parts, constants: undefined };
}
