import { mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { causeOf, FileError } from '../errors.ts';
import { hashOf } from '../hash.ts';
import { isFolder, statIfPresent } from '../paths.ts';
import { MB, readRange } from '../read-file.ts';
import { removeQuietly } from '../scratch.ts';
import { writeAtomically } from '../write-file.ts';
import { CacheTable } from './cache-table.ts';
import { CacheUsage } from './cache-usage.ts';
import { readRecord, sizeOfTree, stampOf, stateOf } from './file-state.ts';

/** What making an entry leaves beside its files. */
export interface Made<Facts> {
  facts: Facts;
  /** What the recipe does not cover, and the entry depends on: files, folders' listings, and paths that are absent. */
  watched?: string[];
  /** The same, for installed files, whose size and times stand in for their content. */
  stamped?: string[];
  /** Files that the recipe does cover, and that were read again. */
  reread?: string[];
  /** Set for facts that the machine may have caused. They are returned, but neither they nor the folder are kept. */
  discard?: boolean;
}

export interface CacheEntry<Facts> extends Made<Facts> {
  folder: string;
}

/** A file was saved while it was being read, so the old result would be filed under its new content. */
export class ChangedMeanwhile extends FileError {}

const DEFAULT_CACHE_LIMIT_MB = 2048;
const RECORD = 'build.json';

type Stored<Facts> = Made<Facts> & { seal: string };

/**
 * An entry's folder is named for its recipe and the state of what it watches, and appears in one rename. So two runs
 * at once, or a killed one, leave either a whole entry or none. What it watches is only known from making it, so a
 * small list beside the folders remembers that.
 */
export class Cache {
  readonly folder: string;
  readonly limitMb: number;
  private readonly entries: string;
  private readonly usage: CacheUsage;
  private readonly making = new Map<string, Promise<unknown>>();

  constructor(folder: string, limitMb = DEFAULT_CACHE_LIMIT_MB) {
    this.folder = folder;
    this.limitMb = limitMb;
    this.entries = join(folder, 'builds');
    this.usage = new CacheUsage(folder, limitMb);
  }

  /** The entry, if it is there, whole and up to date. */
  find<Facts>(recipe: string): CacheEntry<Facts> | undefined {
    const listed = readRecord<Made<unknown>>(this.listPath(recipe));
    const isList = (paths: unknown = []) => Array.isArray(paths) && paths.every((path) => typeof path === 'string');
    return listed && isList(listed.watched) && isList(listed.stamped)
      ? this.open(this.folderFor(recipe, listed))
      : undefined;
  }

  /** The entry, made if need be. Callers that want one recipe at once share the work. */
  async entry<Facts>(recipe: string, make: (folder: string) => Promise<Made<Facts>>): Promise<CacheEntry<Facts>> {
    while (this.making.has(recipe)) await this.making.get(recipe)?.catch(() => {});
    const hit = this.find<Facts>(recipe);
    if (hit) return hit;
    const made = this.add(recipe, make).finally(() => this.making.delete(recipe));
    this.making.set(recipe, made);
    return made;
  }

  /** An entry that grows, for values that are too many and too small to have a folder each. */
  table(recipe: string, isEmptied = false): CacheTable {
    return new CacheTable(join(this.entries, `${recipe}-table`), this.usage, isEmptied);
  }

  /** Makes the next `entry` start afresh. */
  forget(recipe: string): void {
    const { folder } = this.find(recipe) ?? {};
    if (folder !== undefined) removeQuietly(folder);
  }

  /** Gives up this cache's claims, and prunes it if it has grown past its limit. */
  close(): void {
    this.usage.close();
  }

  private async add<Facts>(recipe: string, make: (folder: string) => Promise<Made<Facts>>): Promise<CacheEntry<Facts>> {
    const draft = this.makeDraft();
    const began = statIfPresent(draft)?.ctimeMs ?? 0;
    try {
      const { reread = [], ...made } = await make(draft);
      const folder = this.folderFor(recipe, made);
      if (made.discard) return { ...made, folder };
      const changed = [...reread, ...(made.watched ?? [])].find((path) => {
        const stats = statIfPresent(path);
        return stats?.isFile() && stats.ctimeMs > began && stats.ctimeMs <= Date.now() + 1;
      });
      if (changed) throw new ChangedMeanwhile(changed, (name) => `${name} kept changing while it was read. Try again.`);
      writeFileSync(join(draft, RECORD), JSON.stringify({ ...made, seal: sealOf(draft, made) }));
      this.usage.claim(folder);
      this.usage.grew(sizeOfTree(draft));
      this.publish(draft, folder);
      writeAtomically(this.listPath(recipe), JSON.stringify({ watched: made.watched, stamped: made.stamped }));
      return { ...made, folder };
    } finally {
      removeQuietly(draft);
    }
  }

  private listPath(recipe: string): string {
    return join(this.entries, `${recipe}.json`);
  }

  private folderFor(recipe: string, { watched = [], stamped = [] }: Omit<Made<unknown>, 'facts'>): string {
    return join(this.entries, `${recipe}-${hashOf(stateOf(watched), stampOf(stamped)).slice(0, 16)}`);
  }

  private makeDraft(): string {
    try {
      mkdirSync(this.entries, { recursive: true });
      return mkdtempSync(join(this.entries, 'draft-'));
    } catch (error) {
      throw new FileError(
        this.folder,
        (name) => `Cannot write the cache ${name}: ${causeOf(error)}. Set REEF_CACHE_DIR to another folder.`,
      );
    }
  }

  private publish(draft: string, folder: string): void {
    try {
      renameSync(draft, folder);
    } catch {
      // Another run got there first, with the same entry, or what is there is damaged.
      if (this.open(folder)) return;
      removeQuietly(folder);
      renameSync(draft, folder);
    }
  }

  private open<Facts>(folder: string): CacheEntry<Facts> | undefined {
    if (!isFolder(folder)) return undefined;
    this.usage.claim(folder);
    const { seal, ...made } = readRecord<Stored<Facts>>(join(folder, RECORD)) ?? {};
    try {
      return seal === sealOf(folder, made) ? { ...(made as Made<Facts>), folder } : undefined;
    } catch {
      return undefined;
    }
  }
}

/** Nothing is flushed to disk, so a power cut can leave a file short or zeroed. A huge one is only sampled. */
function sealOf(folder: string, made: object): string {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name !== RECORD);
  const parts = names.sort().flatMap((name) => {
    const path = join(folder, name);
    const stats = statSync(path);
    if (!stats.isFile()) return [];
    if (stats.size <= 16 * MB) return [name, readFileSync(path)];
    const starts = Array.from({ length: 17 }, (_, at) => Math.floor((at / 16) * (stats.size - 4096)));
    return [name, String(stats.size), ...starts.map((start) => readRange(path, start, 4096))];
  });
  return hashOf(JSON.stringify(made), ...parts);
}
