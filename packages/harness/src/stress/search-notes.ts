import { isDeepStrictEqual } from 'node:util';
import type { SearchNote } from '@reef/results/search-reasons';

/** The notes of one search, each once. */
export class SearchNotes {
  all: SearchNote[] = [];

  add(note: SearchNote): void {
    if (!this.all.some((other) => isDeepStrictEqual(other, note))) this.all.push(note);
  }

  /** For a note that makes earlier ones of its kind out of date. */
  replace(note: SearchNote): void {
    this.all = [...this.all.filter(({ kind }) => kind !== note.kind), note];
  }
}
