import type { CacheTable } from '@reef/core/cache/cache-table';
import { stateOf } from '@reef/core/cache/file-state';
import { hashOf } from '@reef/core/hash';
import type { Program } from '@reef/languages/program';
import { cleanEnvironment } from '@reef/runner/run';
import { filesReadBy, wasAnySavedSince } from './files-read.ts';
import type { Session } from './session.ts';

/** A run that is quicker than this costs less than keeping its output does. */
const WORTH_KEEPING_MS = 0.2;

/** The place of one run's output. */
export interface OutputSlot {
  /** From an earlier run. It is only a hint. */
  earlier?: Buffer;
  /** `ms` is what the run took. */
  keep(output: Buffer, ms: number): void;
}

/** What one of a problem's programs printed in earlier runs. */
export class KeptOutputs {
  private readonly table: CacheTable;
  private readonly isStale: () => boolean;

  /** Nothing if the session keeps no outputs, or the program's may rest on files that cannot be watched. */
  static async open({ context, options }: Session, program: Program): Promise<KeptOutputs | undefined> {
    if (options.keepsOutputs === undefined) return undefined;
    const { cache, began, fresh } = options.keepsOutputs;
    const filesRead = await filesReadBy(program);
    // A module is read anew in each run, so after a save the program may no longer be what its identity says.
    const isStale = () => wasAnySavedSince([...program.dependencies, ...(filesRead ?? [])], began);
    if (filesRead === undefined || isStale()) return undefined;
    const surroundings = JSON.stringify([program.namedFiles, cleanEnvironment(context, '', {})]);
    const recipe = hashOf('outputs', program.identity, surroundings, stateOf(filesRead));
    return new KeptOutputs(cache.table(recipe, fresh), isStale);
  }

  private constructor(table: CacheTable, isStale: () => boolean) {
    this.table = table;
    this.isStale = isStale;
  }

  slotFor(input: Buffer, args: string[] = []): OutputSlot {
    const { table, isStale } = this;
    const key = hashOf(input, ...args);
    const earlier = table.get(key);
    return {
      earlier,
      keep(output, ms) {
        // Something that Reef does not watch has changed, so none of the other outputs can be trusted either.
        if (earlier?.equals(output) === false) table.discard();
        else if (ms >= WORTH_KEEPING_MS && !isStale()) table.add(key, output);
      },
    };
  }
}
