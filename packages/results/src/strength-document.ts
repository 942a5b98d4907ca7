import { counted } from '@reef/core/units';

export interface MutantRecord {
  file: string;
  line: number;
  change: string;
  /** The lines that it changes, as they are and as they become. */
  before?: string;
  after?: string;
  status: 'caught' | 'missed' | 'undecided';
  /** The stored case that rejects it. */
  caughtBy?: string;
  /** A valid input that rejects a missed one. */
  input?: string;
}

export interface StrengthDocument {
  version: 1;
  ok: boolean;
  problem: string;
  solver: string;
  file: string;
  source: string;
  mutants: MutantRecord[];
  /** How many changes there was no time to try. */
  untried: number;
  /** How many surviving mutants no input was searched for. */
  unsearched: number;
  unreachedBounds: string[];
  /** Solvers that must be rejected, and that no stored case rejects. */
  unrejected: string[];
  saved: string[];
  notes: string[];
  /** Set if it was aborted: while its programs were being built, or later. */
  interruptedIn?: 'build' | 'search';
}

export const UNDECIDED_TEXT =
  'An undecided mutant passes the stored cases, and no input was found that it fails. So it may be no mistake.';

/** The result in sentences, the count of the mutants first. */
export function strengthSummary({
  problem,
  solver,
  mutants,
  untried,
  unsearched,
  unreachedBounds,
  unrejected,
}: StrengthDocument): string[] {
  const counts = ['caught', 'missed', 'undecided'].map(
    (wanted) => `${mutants.filter(({ status }) => status === wanted).length} ${wanted}`,
  );
  return [
    `${counted(mutants.length, 'mutant')} of ${problem} ${solver}: ${counts.join(', ')}.`,
    untried > 0 && `There was no time for ${counted(untried, 'more mutant')}. Raise --seconds.`,
    unsearched > 0 && `Reef did not search for an input that catches ${counted(unsearched, 'undecided mutant')}.`,
    unrejected.length > 0 && `No stored case rejects ${unrejected.join(', ')}.`,
    unreachedBounds.length > 0 &&
      `No stored case reaches these bounds: ${unreachedBounds.map((bound) => `"${bound}"`).join(', ')}.`,
  ].filter((line) => line !== false);
}
