import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { FileError, messageOf, type ShowPath } from '@reef/core/errors';
import { CONFIG_LIMIT_MB } from '@reef/core/json-file';
import { type Entry, listEntries, listFilesDeep } from '@reef/core/list-files';
import { isFile, isFolder, isInside, realPath } from '@reef/core/paths';
import { readText } from '@reef/core/read-file';
import { fillConstants } from '@reef/languages/source-file';

/** Another tool's folder. All reading goes through it, so that no link leads outside. */
export class ForeignFolder {
  readonly root: string;
  /** The links that were not followed. */
  readonly refused: Set<string>;
  private readonly counts: (entry: Entry) => boolean;

  constructor(root: string, counts = (_: Entry) => true, refused = new Set<string>()) {
    this.root = realPath(root);
    this.counts = counts;
    this.refused = refused;
  }

  /** The same folder, in which only these entries are listed. */
  keeping(counts: (entry: Entry) => boolean): ForeignFolder {
    return new ForeignFolder(this.root, counts, this.refused);
  }

  entries(folder: string): Entry[] {
    return this.allows(folder)
      ? listEntries(folder)
          .filter(this.counts)
          .filter(({ path, isLink, isFolder }) => !isLink || (this.allows(path) && (isFolder || isFile(path))))
      : [];
  }

  files(folder: string): Entry[] {
    return this.entries(folder).filter(({ isFolder }) => !isFolder);
  }

  /** Paths, with those whose names start with a dot. */
  hiddenFiles(folder: string): string[] {
    const paths =
      isFolder(folder) && this.allows(folder)
        ? readdirSync(folder)
            .sort()
            .map((name) => join(folder, name))
        : [];
    return paths.filter((path) => this.has(path));
  }

  filesDeep(folder: string): string[] {
    return listFilesDeep(folder, (inner) => this.entries(inner));
  }

  has(path: string): boolean {
    return isFile(path) && this.allows(path);
  }

  /** A note for each link that was not followed. */
  refusals(show: ShowPath): string[] {
    return [...this.refused].map(
      (link) => `${show(link)} links to somewhere outside ${show(this.root)}, so it was not followed`,
    );
  }

  /** A YAML map. An absent or empty file is an empty one. */
  async yaml(path: string, constants: Record<string, string> = {}): Promise<Record<string, unknown>> {
    if (!this.has(path)) return {};
    const [text, { parse }] = await Promise.all([
      readText(path, CONFIG_LIMIT_MB),
      import('yaml').then((yaml) => yaml.default ?? yaml),
    ]);
    try {
      const value = parse(fillConstants(text, constants).replace(/\r\n?/g, '\n'), { logLevel: 'error' }) ?? {};
      if (typeof value !== 'object' || Array.isArray(value)) throw new Error('expected "name: value" lines');
      return value;
    } catch (error) {
      throw new FileError(
        path,
        (name) => `${name} is not valid YAML: ${messageOf(error).split('\n')[0].replace(/:$/, '')}.`,
      );
    }
  }

  allows(path: string): boolean {
    const inside = isInside(this.root, realPath(path));
    if (!inside) this.refused.add(path);
    return inside;
  }
}
