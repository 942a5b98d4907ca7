import { join } from 'node:path';
import { formatJson, readSettings } from '@reef/core/json-file';
import { isFile } from '@reef/core/paths';
import { writeAtomically } from '@reef/core/write-file';
import { IMPORT_RECORD, importRecord } from '@reef/problem/foreign-programs';

/**
 * A problem's imported.json: a hash of everything that an import has offered it. What has been offered once is the
 * user's from then on, so no later import brings back what they edited, renamed or deleted.
 */
export class ImportRecord {
  private readonly path: string;
  private readonly seen: Set<string>;
  private readonly foreign: Set<string>;
  private savedSize: number;

  static async open(problemFolder: string): Promise<ImportRecord> {
    const path = join(problemFolder, IMPORT_RECORD);
    const { seen = [], foreign = [] } = isFile(path) ? await readSettings(path, importRecord) : {};
    return new ImportRecord(path, seen, foreign);
  }

  private constructor(path: string, seen: string[], foreign: string[]) {
    this.foreign = new Set(foreign);
    this.path = path;
    this.seen = new Set(seen);
    this.savedSize = this.seen.size;
  }

  has(key: string): boolean {
    return this.seen.has(key);
  }

  /** Notes that a program is another person's. That is saved at once, before the program is there to be run. */
  addForeign(route: string): void {
    this.foreign.add(route);
    this.write();
  }

  /** Does `write` unless this key has been seen, and counts it as seen once that returns anything but false. */
  async once(key: string, write: () => Promise<boolean> | boolean): Promise<void> {
    if (!this.seen.has(key) && (await write())) this.seen.add(key);
  }

  save(): void {
    if (this.seen.size > this.savedSize) this.write();
  }

  private write(): void {
    const foreign = this.foreign.size > 0 ? [...this.foreign] : undefined;
    writeAtomically(this.path, formatJson({ version: 1, seen: [...this.seen], foreign }));
    this.savedSize = this.seen.size;
  }
}
