import { accessSync, constants } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { Cache } from '@reef/core/cache/cache';
import { ReefError } from '@reef/core/errors';
import { readSettings } from '@reef/core/json-file';
import { remembered } from '@reef/core/memo';
import { ancestors, isFile, isFolder, shownPath, statIfPresent } from '@reef/core/paths';
import type { BuildSettings } from '@reef/languages/adapter';
import { languageSettings, languageTable } from '@reef/languages/languages';
import * as z from 'zod';

export const CONFIG_FILE = 'reef.config.json';

const configSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1).optional(),
  allowances: z.boolean().optional(),
  languages: z.record(z.string(), languageSettings).optional(),
  cacheLimitMb: z.number().positive().optional(),
  /** Folders of problems to look in, from this file's folder. */
  collections: z.array(z.string()).optional(),
});

export interface Workspace extends BuildSettings {
  /** Absent outside any workspace, where Reef still judges plain folders. */
  root?: string;
  allowances: boolean;
  collections: string[];
}

export type RootedWorkspace = Workspace & { root: string };

const caches = new Map<string, Cache>();
const opened = new Map<string | undefined, Promise<Workspace>>();

/** The nearest folder with a config file or, failing that, one whose `problems` folder is here or holds `folder`. */
export function findWorkspaceRoot(folder: string): string | undefined {
  const folders = ancestors(folder);
  return (
    folders.find((candidate) => isFile(join(candidate, CONFIG_FILE))) ??
    folders.find(
      (candidate, at) =>
        (at === 0 ? isFolder(join(candidate, 'problems')) : basename(folders[at - 1]) === 'problems') &&
        isFile(join(candidate, 'package.json')),
    )
  );
}

export function openWorkspace(root: string | undefined): Promise<Workspace> {
  return remembered(opened, root, async () => {
    const configFolder = root ?? userConfigFolder();
    const path = join(configFolder, CONFIG_FILE);
    const config = isFile(path) ? await readSettings(path, configSchema) : {};
    const cacheAt = (folder: string) => remembered(caches, folder, () => new Cache(folder, config.cacheLimitMb));
    const cache = cacheAt(cacheFolderFor(root));
    return {
      root,
      configFolder,
      cache,
      sharedCache: isWritable(cacheFolderFor(undefined)) ? cacheAt(cacheFolderFor(undefined)) : cache,
      languages: languageTable(config.languages ?? {}, shownPath(path)),
      collections: (config.collections ?? []).map((folder) =>
        resolve(configFolder, folder.replace(/^~(?=[\\/])/, homedir())),
      ),
      allowances: config.allowances ?? false,
    };
  });
}

/** The workspace around the current folder. */
export function currentWorkspace(): Promise<Workspace> {
  return openWorkspace(findWorkspaceRoot(process.cwd()));
}

export async function requireWorkspace(): Promise<RootedWorkspace> {
  const workspace = await currentWorkspace();
  if (workspace.root === undefined)
    throw new ReefError('This folder is not in a workspace. Make one with "reef init".');
  return workspace as RootedWorkspace;
}

/** Makes the next `openWorkspace` read the config again. */
export function forgetWorkspaces(): void {
  opened.clear();
}

/** Holds the config that applies outside any workspace. */
export function userConfigFolder(): string {
  return join(process.env.XDG_CONFIG_HOME || process.env.APPDATA || join(homedir(), '.config'), 'reef');
}

function isWritable(folder: string): boolean {
  try {
    accessSync(ancestors(folder).find((above) => statIfPresent(above)) ?? folder, constants.W_OK | constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

function cacheFolderFor(root: string | undefined): string {
  if (process.env.REEF_CACHE_DIR) return resolve(process.env.REEF_CACHE_DIR);
  if (root !== undefined) return join(root, '.reef', 'cache');
  return join(process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || join(homedir(), '.cache'), 'reef');
}
