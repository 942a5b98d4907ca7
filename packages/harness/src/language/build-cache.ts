import { mkdirSync, mkdtempSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { causeOf, ReefError } from '../core/errors.ts';
import { hashOf } from '../core/hash.ts';
import { isFile, shownPath, statIfPresent } from '../core/paths.ts';
import { removeQuietly } from '../core/scratch.ts';
import { writeAtomically } from '../core/write-file.ts';

/** What a build leaves beside its files. `dependencies` are all the files that it read, the source included. */
export interface Built<Facts> {
  dependencies: string[];
  facts: Facts;
}

export type Cached<Facts> = Built<Facts> & { folder: string };

const RECORD = 'build.json';
const ATTEMPTS = 3;

/**
 * A build's folder is named for its recipe and the content of its dependencies, and appears in one rename. So two runs
 * at once, or a killed one, leave either a whole build or none. Which files those are is only known from the last
 * build, so a small list beside the folders remembers that.
 */
export async function cachedBuild<Facts>(
  cacheFolder: string,
  recipe: string,
  build: (folder: string) => Promise<Built<Facts>>,
): Promise<Cached<Facts>> {
  const builds = join(cacheFolder, 'builds');
  const listPath = join(builds, `${recipe}.json`);
  const folderFor = (files: string[]) =>
    join(builds, hashOf(recipe, ...files.flatMap((file) => [file, contentOf(file)])));
  const listed = readRecord<string[]>(listPath);
  const hit = Array.isArray(listed) && open<Facts>(folderFor(listed));
  if (hit) return hit;
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const draft = makeDraft(builds);
    const began = statIfPresent(draft)?.ctimeMs ?? 0;
    try {
      const built = await build(draft);
      const folder = folderFor(built.dependencies);
      // A file saved during the build would get the old program filed under its new content.
      const changed = (file: string) =>
        (statIfPresent(file)?.ctimeMs ?? 0) > began && (statIfPresent(file)?.ctimeMs ?? 0) <= Date.now() + 1;
      if (built.dependencies.some(changed)) continue;
      writeAtomically(join(draft, RECORD), JSON.stringify(built));
      publish(draft, folder);
      writeAtomically(listPath, JSON.stringify(built.dependencies));
      return { ...built, folder };
    } finally {
      removeQuietly(draft);
    }
  }
  throw new ReefError('The source kept changing while it was being built. Try again.');
}

function makeDraft(builds: string): string {
  try {
    mkdirSync(builds, { recursive: true });
    return mkdtempSync(join(builds, 'draft-'));
  } catch (error) {
    throw new ReefError(
      `Cannot write the build cache ${shownPath(builds)}: ${causeOf(error)}. Set REEF_CACHE_DIR to another folder.`,
    );
  }
}

function publish(draft: string, folder: string): void {
  try {
    renameSync(draft, folder);
  } catch {
    // Another run got there first, with the same build, or what is there is damaged.
    if (open(folder)) return;
    removeQuietly(folder);
    renameSync(draft, folder);
  }
}

function open<Facts>(folder: string): Cached<Facts> | undefined {
  const built = readRecord<Built<Facts>>(join(folder, RECORD));
  return built && { ...built, folder };
}

function contentOf(file: string): string {
  return isFile(file) ? hashOf(readFileSync(file)) : 'absent';
}

function readRecord<T>(path: string): T | undefined {
  try {
    return JSON.parse(readFileSync(path, 'utf8'));
  } catch {
    return undefined;
  }
}
