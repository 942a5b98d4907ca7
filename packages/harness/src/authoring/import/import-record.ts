import { join } from 'node:path';
import { formatJson, readSettings } from '@reef/core/json-file';
import { isFile } from '@reef/core/paths';
import { writeAtomically } from '@reef/core/write-file';
import * as z from 'zod/mini';

const schema = z.object({ version: z.literal(1), seen: z.array(z.string()) });

/**
 * A problem's imported.json: a hash of everything that an import has offered it. What has been offered once is the
 * user's from then on, so no later import brings back what they edited, renamed or deleted.
 */
export class ImportRecord {
  private readonly path: string;
  private readonly seen: Set<string>;
  private savedSize: number;

  static async open(problemFolder: string): Promise<ImportRecord> {
    const path = join(problemFolder, 'imported.json');
    return new ImportRecord(path, isFile(path) ? (await readSettings(path, schema)).seen : []);
  }

  private constructor(path: string, seen: string[]) {
    this.path = path;
    this.seen = new Set(seen);
    this.savedSize = this.seen.size;
  }

  has(key: string): boolean {
    return this.seen.has(key);
  }

  /** Does `write` unless this key has been seen, and counts it as seen once that returns anything but false. */
  async once(key: string, write: () => Promise<boolean> | boolean): Promise<void> {
    if (!this.seen.has(key) && (await write())) this.seen.add(key);
  }

  save(): void {
    if (this.seen.size > this.savedSize) writeAtomically(this.path, formatJson({ version: 1, seen: [...this.seen] }));
    this.savedSize = this.seen.size;
  }
}
