import { accessSync, constants } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { Cache } from '@reef/core/cache/cache';
import { cacheFolderFor } from '@reef/core/cache/cache-folder';
import type { Context } from '@reef/core/context';
import { ReefError } from '@reef/core/errors';
import { readSettings } from '@reef/core/json-file';
import { remembered } from '@reef/core/memo';
import { ancestors, isFile, isFolder, statIfPresent } from '@reef/core/paths';
import type { BuildSettings } from '@reef/languages/build-settings';
import { languageSettings, languageTable } from '@reef/languages/languages';
import { SANDBOX_MODES, type SandboxMode } from '@reef/results/doctor-document';
import * as z from 'zod/mini';

export const CONFIG_FILE = 'reef.config.json';

const configSchema = z.partial(
  z.strictObject({
    $schema: z.string(),
    version: z.literal(1),
    allowances: z.boolean(),
    sandbox: z.enum(SANDBOX_MODES),
    languages: z.record(z.string(), languageSettings),
    cacheLimitMb: z.number().check(z.positive()),
    /** Folders of problems to look in, from this file's folder. */
    collections: z.array(z.string()),
  }),
);

export interface Workspace extends BuildSettings {
  /** Absent outside any workspace, where Reef still judges plain folders. */
  root?: string;
  allowances: boolean;
  sandbox: SandboxMode;
  collections: string[];
}

export type RootedWorkspace = Workspace & { root: string };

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

/** The workspaces that one operation has opened, with their caches. Each config is read once. */
export class Workspaces {
  readonly context: Context;
  private readonly sandbox?: SandboxMode;
  private readonly caches = new Map<string, Cache>();
  private readonly opened = new Map<string | undefined, Promise<Workspace>>();

  /** The caller's `sandbox` comes before any config's. */
  constructor(context: Context, sandbox?: SandboxMode) {
    this.sandbox = sandbox;
    this.context = context;
  }

  /** With no root, the user's own config applies. */
  open(root: string | undefined): Promise<Workspace> {
    return remembered(this.opened, root, () => this.read(root));
  }

  /** The workspace around the user's folder. */
  current(): Promise<Workspace> {
    return this.open(findWorkspaceRoot(this.context.cwd));
  }

  /** The same, for an operation that cannot work outside a workspace. */
  async required(): Promise<RootedWorkspace> {
    const workspace = await this.current();
    if (workspace.root === undefined)
      throw new ReefError('This folder is not in a workspace. Make one with "reef init".');
    return workspace as RootedWorkspace;
  }

  /** Makes the next `open` read the config again. */
  forget(): void {
    this.opened.clear();
  }

  close(): void {
    for (const cache of this.caches.values()) cache.close();
  }

  private async read(root: string | undefined): Promise<Workspace> {
    const { context } = this;
    const configFolder = root ?? userConfigFolder(context);
    const path = join(configFolder, CONFIG_FILE);
    const config = isFile(path) ? await readSettings(path, configSchema) : {};
    const cacheAt = (folder: string) => remembered(this.caches, folder, () => new Cache(folder, config.cacheLimitMb));
    const cache = cacheAt(cacheFolderFor(context, root));
    const sharedFolder = cacheFolderFor(context, undefined);
    return {
      context,
      root,
      configFolder,
      cache,
      sharedCache: isWritable(sharedFolder) ? cacheAt(sharedFolder) : cache,
      languages: languageTable(config.languages ?? {}, path, context.env),
      collections: (config.collections ?? []).map((folder) =>
        resolve(configFolder, folder.replace(/^~(?=[\\/])/, context.homeFolder)),
      ),
      allowances: config.allowances ?? false,
      sandbox: this.sandbox ?? config.sandbox ?? 'foreign',
    };
  }
}

/** Holds the config that applies outside any workspace. */
function userConfigFolder({ cwd, env, homeFolder }: Context): string {
  return resolve(cwd, env.XDG_CONFIG_HOME || env.APPDATA || join(homeFolder, '.config'), 'reef');
}

function isWritable(folder: string): boolean {
  try {
    accessSync(ancestors(folder).find((above) => statIfPresent(above)) ?? folder, constants.W_OK | constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
