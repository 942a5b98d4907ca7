import { basename, dirname, join, resolve } from 'node:path';
import { ReefError } from '@reef/core/errors';
import { isFolder } from '@reef/core/paths';
import { problemFolderFinder } from './load.ts';
import { settingsOfWorkspace } from './locate.ts';
import type { Origin } from './origin.ts';
import { BAEKJOON, idFor, originOfSettings, sameOrigin } from './origin.ts';
import type { ProblemSettings } from './settings.ts';
import type { Workspace } from './workspace.ts';
export const GET_A_COLLECTION = 'git clone --depth 1 https://github.com/testcase-ac/testcase-ac';

/** Finds a problem by site and id: in the workspace, and then in each collection, without listing a collection. */
export class Collections {
  readonly folders: string[];
  /** The folder of the problem that a source lies in, if it lies in one. */
  readonly folderAround = problemFolderFinder();
  private readonly workspace: Workspace;
  private settings?: Promise<Map<string, ProblemSettings>>;

  constructor(workspace: Workspace, given: readonly string[] = []) {
    this.workspace = workspace;
    this.folders = [...given.map((folder) => workspace.context.resolve(folder)), ...workspace.collections];
    const absent = this.folders.find((folder) => !isFolder(folder));
    if (absent !== undefined)
      throw new ReefError(
        `The collection ${workspace.context.show(absent)} is not a folder. To get one: ${GET_A_COLLECTION}`,
      );
  }

  /** The folders that hold the problem, in that order. */
  async foldersOf(origin: Origin): Promise<string[]> {
    const { root } = this.workspace;
    this.settings ??= root === undefined ? Promise.resolve(new Map()) : settingsOfWorkspace(root);
    const own = [...(await this.settings)].filter(([name, settings]) =>
      sameOrigin(origin, originOfSettings(settings, name)),
    );
    return [
      ...own.map(([name]) => join(root as string, 'problems', name)),
      ...this.folders.flatMap((folder) => placesIn(folder, origin)),
    ];
  }

  /** The folder that a word names directly: a workspace's id, a path, or a folder at a collection's top. */
  folderNamed(word: string): string | undefined {
    const homes = [
      this.workspace.root && join(this.workspace.root, 'problems'),
      ...(/^\d+$/.test(word) ? [] : [this.workspace.context.cwd, ...this.folders]),
    ];
    return homes.flatMap((home) => (home ? resolve(home, word) : [])).find(isFolder);
  }
}

/** A collection may be named by its checkout, its `testcase` folder or one site's folder, or be another workspace. */
function placesIn(collection: string, origin: Origin): string[] {
  const { site, id } = origin;
  if (id.split('/').includes('..')) return [];
  const sites = site === BAEKJOON ? [site, 'baekjoon'] : [site];
  const isFlat = sites.includes(basename(collection)) || site === BAEKJOON;
  const places = [
    ...sites.flatMap((name) => [join(collection, 'testcase', name, id), join(collection, name, id)]),
    join(collection, 'problems', idFor(origin) || id),
    ...(isFlat && (sites.includes(basename(collection)) || basename(dirname(collection)) !== 'testcase')
      ? [join(collection, id)]
      : []),
  ];
  return places.filter(isFolder).slice(0, 1);
}
