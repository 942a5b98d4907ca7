import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import * as z from 'zod';
import { ReefError } from '../core/errors.ts';
import { readSettings } from '../core/json-file.ts';
import { remembered } from '../core/memo.ts';
import { ancestors, isFile, isFolder, shownPath } from '../core/paths.ts';
import { type Language, languageSettings, languageTable } from '../language/languages.ts';

export const CONFIG_FILE = 'reef.config.json';

const configSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1).optional(),
  allowances: z.boolean().optional(),
  languages: z.record(z.string(), languageSettings).optional(),
});

export interface Workspace {
  /** Absent outside any workspace, where Reef still judges plain folders. */
  root?: string;
  cacheFolder: string;
  languages: Language[];
  allowances: boolean;
}

export type RootedWorkspace = Workspace & { root: string };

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
    const path = root && join(root, CONFIG_FILE);
    const config = path && isFile(path) ? await readSettings(path, configSchema) : {};
    return {
      root,
      cacheFolder: cacheFolderFor(root),
      languages: languageTable(config.languages ?? {}, shownPath(path ?? CONFIG_FILE)),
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

function cacheFolderFor(root: string | undefined): string {
  if (process.env.REEF_CACHE_DIR) return resolve(process.env.REEF_CACHE_DIR);
  if (root !== undefined) return join(root, '.reef', 'cache');
  return join(process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || join(homedir(), '.cache'), 'reef');
}
