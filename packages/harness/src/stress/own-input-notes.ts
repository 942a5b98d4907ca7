import type { SearchNote } from '@reef/results/search-reasons';
import type { Inputs } from '../inputs/inputs.ts';
import type { Counterexample } from './probe.ts';

/** What became of Reef's own inputs in one search. */
export interface OwnTally {
  runs: number;
  /** Those that the problem's programs could not take. */
  dropped: number;
}

export interface SearchEnd {
  tally: OwnTally;
  found?: { first: Counterexample; smallest: Counterexample };
  /** Whether Reef's own generator was wanted, and had enough runs to show what it can do. */
  isWhole: boolean;
}

/** What the user should know of the part that Reef's own inputs had in a result. */
export function notesOnOwnInputs(
  { own, whyNoFormat, described }: Inputs,
  { tally, found, isWhole }: SearchEnd,
): SearchNote[] {
  const dropped = tally.dropped > 0 ? [{ kind: 'own-inputs-dropped', count: tally.dropped } as const] : [];
  const isReefsWork = found === undefined || found.first.isOwn || found.smallest !== found.first;
  if (described?.hasGuesses) return isReefsWork ? [{ kind: 'bounds-still-guessed' }] : [];
  if (own?.isGuessed) return isReefsWork ? [...own.notes, ...dropped] : [];
  if (found) return found.first.isOwn ? [...dropped, { kind: 'made-by-reef' }] : [];
  if (!isWhole) return dropped;
  if (whyNoFormat) return [{ kind: 'no-format', reason: whyNoFormat }];
  const isRefused = own !== undefined && tally.runs + tally.dropped === 0;
  return [...(own?.notes ?? []), ...dropped, ...(isRefused ? [{ kind: 'own-inputs-refused' } as const] : [])];
}
