import { randomUUID } from 'node:crypto';
import { appendFileSync, mkdirSync, readFileSync, renameSync, utimesSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { errorCode, quietly } from '../errors.ts';
import { listEntries, listFiles } from '../list-files.ts';
import { statIfPresent } from '../paths.ts';
import { MB } from '../read-file.ts';
import { removeQuietly } from '../scratch.ts';
import { writeAtomically } from '../write-file.ts';
import { sizeOfTree } from './file-state.ts';

/** Pruning goes this far below the limit, so that it is not needed again at once. */
const PRUNE_TO = 0.8;
/** The shares of the limit that one table may take, and that one operation may add to tables. Builds need the rest. */
const SHARE_OF_ONE_TABLE = 1 / 8;
const SHARE_OF_NEW_RECORDS = 1 / 4;
const ABANDONED_MS = 60 * 60 * 1000;

/**
 * Keeps a cache within its limit. Each operation lists the entries that it uses in `claims/PID-ID`, and no living process's
 * entry is dropped. `sizes` has a line for each entry that was added, so that their sum is known without a walk.
 */
export class CacheUsage {
  private readonly folder: string;
  private readonly limitMb: number;
  private readonly claimsPath: string;
  private readonly claimed = new Set<string>();
  private tableBytes = 0;
  private hasGrown = false;
  private isClosed = false;

  constructor(folder: string, limitMb: number) {
    this.folder = folder;
    this.limitMb = limitMb;
    this.claimsPath = join(folder, 'claims', `${process.pid}-${randomUUID()}`);
  }

  get largestTableBytes(): number {
    return SHARE_OF_ONE_TABLE * this.limitMb * MB;
  }

  claim(entry: string): void {
    if (this.isClosed || this.claimed.has(entry)) return;
    quietly(() => {
      if (this.claimed.add(entry).size === 1) mkdirSync(dirname(this.claimsPath), { recursive: true });
      appendFileSync(this.claimsPath, `${basename(entry)}\n`);
      utimesSync(entry, new Date(), new Date());
    });
  }

  grew(bytes: number): void {
    this.hasGrown = true;
    quietly(() => appendFileSync(join(this.folder, 'sizes'), `${bytes}\n`));
  }

  /** Counts bytes before they are written, so that a kill cannot hide them. Returns whether they may be. */
  reserveForTable(bytes: number): boolean {
    if (this.isClosed || this.tableBytes + bytes > SHARE_OF_NEW_RECORDS * this.limitMb * MB) return false;
    this.tableBytes += bytes;
    this.grew(bytes);
    return true;
  }

  close(): void {
    this.isClosed = true;
    if (this.claimed.size > 0) removeQuietly(this.claimsPath);
    quietly(() => {
      if (!this.hasGrown) return;
      const sizes = readFileSync(join(this.folder, 'sizes'), 'utf8').split('\n');
      if (!(sizes.reduce((sum, line) => sum + Number(line), 0) <= this.limitMb * MB)) prune(this.folder, this.limitMb);
    });
  }
}

/** Drops the least recently used entries that no living process has claimed. */
export function prune(folder: string, limitMb: number): void {
  const builds = join(folder, 'builds');
  const entries = listEntries(builds)
    .filter(({ isFolder }) => isFolder)
    .map(({ name, path }) => ({ name, path, usedAt: statIfPresent(path)?.mtimeMs ?? 0, bytes: sizeOfTree(path) }))
    .sort((a, b) => a.usedAt - b.usedAt);
  let total = entries.reduce((sum, { bytes }) => sum + bytes, 0);
  const claimed = livingClaims(folder);
  for (const { name, path, usedAt, bytes } of entries) {
    if (total <= PRUNE_TO * limitMb * MB) break;
    if (claimed.has(name) || (name.startsWith('draft-') && Date.now() - usedAt < ABANDONED_MS)) continue;
    const aside = join(builds, `draft-${process.pid}-${name}`);
    quietly(() => {
      // A process claims an entry before it looks inside, so one that came meanwhile either shows now or finds nothing.
      renameSync(path, aside);
      if (livingClaims(folder).has(name)) return renameSync(aside, path);
      removeQuietly(aside);
      const recipe = name.split('-')[0];
      if (!entries.some((other) => other.name.startsWith(recipe) && other.usedAt > usedAt))
        removeQuietly(join(builds, `${recipe}.json`));
      total -= bytes;
    });
  }
  writeAtomically(join(folder, 'sizes'), `${total}\n`);
}

function livingClaims(folder: string): Set<string> {
  const names = listFiles(join(folder, 'claims')).flatMap((path) => {
    if (isAlive(Number.parseInt(basename(path), 10)))
      return quietly(() => readFileSync(path, 'utf8').split('\n')) ?? [];
    removeQuietly(path);
    return [];
  });
  return new Set(names);
}

export function isAlive(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}
