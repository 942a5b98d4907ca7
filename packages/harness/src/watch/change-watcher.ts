import { basename } from 'node:path';
import { isClutter } from '@reef/core/list-files';
import { isFolder } from '@reef/core/paths';
import { type FSWatcher, watch } from 'chokidar';

/** Editors save in several steps. */
const SETTLE_MS = 30;

/** Collects the files that change in a growing set of folders, also while a run is in progress. */
export class ChangeWatcher {
  private readonly watchers = new Map<string, FSWatcher>();
  /** The watchers whose own folder was deleted. They may miss changes in one that is made in its place. */
  private readonly deleted = new Set<string>();
  private readonly starting: Promise<unknown>[] = [];
  private readonly changed = new Set<string>();
  private timer?: NodeJS.Timeout;
  private wake?: () => void;

  /** Watches the folder's own entries. */
  add(folder: string): void {
    this.start(folder, 0);
  }

  addTree(folder: string): void {
    this.start(folder, undefined);
  }

  /** Resolves once no change in the folders that were added can be missed. */
  async ready(): Promise<void> {
    await Promise.all(this.starting.splice(0));
  }

  /** Waits for a change, or for the signal. */
  async nextChanges(signal: AbortSignal): Promise<string[]> {
    if (this.changed.size === 0 && !signal.aborted) {
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        signal.addEventListener('abort', this.wake);
      });
      signal.removeEventListener('abort', this.wake as () => void);
    }
    const changes = [...this.changed];
    this.changed.clear();
    return changes;
  }

  async close(): Promise<void> {
    clearTimeout(this.timer);
    await Promise.all([...this.watchers.values()].map((watcher) => watcher.close()));
  }

  private start(folder: string, depth: number | undefined): void {
    const key = `${depth} ${folder}`;
    if (!isFolder(folder)) return;
    const old = this.watchers.get(key);
    if (old && !this.deleted.delete(key)) return;
    if (old) this.starting.push(old.close());
    const ignored = (path: string) =>
      path !== folder && basename(path) !== '.cph' && !path.endsWith('.prob') && isClutter(basename(path));
    const watcher = watch(folder, { depth, ignored, ignoreInitial: true, ignorePermissionErrors: true, atomic: false });
    watcher.on('all', (event, path) => {
      if (event === 'unlinkDir' && path === folder) this.deleted.add(key);
      this.changed.add(path);
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.wake?.(), SETTLE_MS);
    });
    // One entry that cannot be watched must not end the watching of the others.
    this.starting.push(new Promise((resolve) => watcher.once('ready', () => resolve(undefined)).on('error', resolve)));
    this.watchers.set(key, watcher);
  }
}
