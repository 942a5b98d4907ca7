import { chmodSync, copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { AbortError, causeOf, ReefError } from './errors.ts';
import { realPath } from './paths.ts';

/** One operation's temporary folders. Nothing is made until one is needed. */
export class Scratch {
  private readonly parent: string;
  private readonly spare: string[] = [];
  private ownRoot?: string;
  private ownLentRoot?: string;
  private count = 0;
  private isRemoved = false;

  constructor(parent: string) {
    this.parent = parent;
  }

  /** The folder that holds all the others. */
  get root(): string {
    if (this.isRemoved) throw new AbortError();
    try {
      this.ownRoot ??= realPath(mkdtempSync(join(this.parent, 'reef-')));
      return this.ownRoot;
    } catch (error) {
      throw new ReefError(`Cannot make a temporary folder in ${this.parent}: ${causeOf(error)}.`);
    }
  }

  /** The folder that holds all those that are lent. */
  get lentRoot(): string {
    this.ownLentRoot ??= this.folder();
    return this.ownLentRoot;
  }

  /** A new, empty folder. */
  folder(): string {
    return this.newFolderIn(this.root);
  }

  /** Lends a folder that nothing else is using. It may hold an earlier borrower's files. */
  async borrow<T>(use: (folder: string) => Promise<T>): Promise<T> {
    if (this.isRemoved) throw new AbortError();
    const folder = this.spare.pop() ?? this.newFolderIn(this.lentRoot);
    return use(folder).finally(() => this.spare.push(folder));
  }

  remove(): void {
    this.isRemoved = true;
    if (this.ownRoot !== undefined) removeQuietly(this.ownRoot);
  }

  private newFolderIn(parent: string): string {
    const folder = join(parent, String(++this.count));
    mkdirSync(folder);
    return folder;
  }
}

/** For temporary files, where a leftover must not hide the real outcome. */
export function removeQuietly(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true, maxRetries: 3, retryDelay: 10 });
  } catch {}
}

/** Makes a new file each time, because ext4 flushes a truncated one to disk when it is closed. */
export function writeScratchFile(path: string, content: string | Uint8Array): void {
  rmSync(path, { force: true });
  writeFileSync(path, content);
}

export function copyToScratch(from: string, path: string): void {
  rmSync(path, { force: true });
  copyFileSync(from, path);
  chmodSync(path, 0o600);
}
