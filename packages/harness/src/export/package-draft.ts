import { copyFileSync, createWriteStream, lstatSync, mkdirSync, mkdtempSync, renameSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { causeOf, FileError } from '@reef/core/errors';
import { relativePath } from '@reef/core/paths';
import { removeQuietly } from '@reef/core/scratch';
import { writeAtomically } from '@reef/core/write-file';
import { cleanFile } from '@reef/problem/clean-text';

/** A package that is written beside its place, and appears there in one rename: as a folder, or as a ZIP file. */
export class PackageDraft {
  private readonly target: string;
  private readonly home: string;
  private readonly folder: string;
  private readonly paths = new Set<string>();

  /** Throws if something is at `target` already, or nothing can be written there. */
  constructor(target: string) {
    this.target = target;
    this.requireFreePlace();
    this.home = this.writing(() => {
      mkdirSync(dirname(target), { recursive: true });
      return mkdtempSync(join(dirname(target), '.reef-export-'));
    });
    this.folder = join(this.home, 'package');
  }

  write(route: string, content: string | Uint8Array): void {
    writeAtomically(this.pathFor(route), content);
  }

  /** Copies a case's file as solvers get it, without holding it in memory. */
  copyClean(route: string, from: string): void {
    const path = this.pathFor(route);
    this.writing(() => {
      mkdirSync(dirname(path), { recursive: true });
      if (cleanFile(from, path).path !== path) copyFileSync(from, path);
    });
  }

  async finish(): Promise<void> {
    const made = /\.zip$/i.test(this.target) ? await this.zipped() : this.folder;
    this.requireFreePlace();
    this.writing(() => renameSync(made, this.target));
  }

  /** Removes what is left of the draft, finished or not. */
  close(): void {
    removeQuietly(this.home);
  }

  private pathFor(route: string): string {
    const path = join(this.folder, route);
    this.paths.add(path);
    return path;
  }

  private async zipped(): Promise<string> {
    const zip = new (await import('yazl')).default.ZipFile();
    const path = join(this.home, basename(this.target));
    for (const file of [...this.paths].sort()) zip.addFile(file, relativePath(this.folder, file), { mode: 0o100644 });
    zip.end();
    const failure = new Promise((_, reject) => zip.on('error', reject));
    await Promise.race([failure, pipeline(zip.outputStream, createWriteStream(path))]).catch((error) => {
      throw this.cannotWrite(error);
    });
    return path;
  }

  private requireFreePlace(): void {
    if (this.writing(() => lstatSync(this.target, { throwIfNoEntry: false })))
      throw new FileError(
        this.target,
        (name) => `${name} already exists, and Reef replaces nothing. Choose another --out.`,
      );
  }

  private writing<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw error instanceof FileError ? error : this.cannotWrite(error);
    }
  }

  private cannotWrite(error: unknown): FileError {
    return new FileError(this.target, (name) => `Cannot write ${name}: ${causeOf(error)}.`);
  }
}
