import { counted } from '@reef/core/units';
import * as z from 'zod';

const mutant = z.object({
  file: z.string(),
  line: z.number(),
  change: z.string(),
  status: z.enum(['caught', 'missed', 'undecided']),
  /** The stored case that rejects it. */
  caughtBy: z.string().optional(),
  /** A valid input that rejects a missed one. */
  input: z.string().optional(),
});

export const strengthDocument = z.object({
  version: z.literal(1),
  ok: z.boolean(),
  problem: z.string(),
  solver: z.string(),
  file: z.string(),
  source: z.string(),
  mutants: z.array(mutant),
  /** Changes that there was no time to try, and survivors that no input was searched for. */
  untried: z.number(),
  unsearched: z.number(),
  unreachedBounds: z.array(z.string()),
  /** Solvers that must be rejected, and that no stored case rejects. */
  unrejected: z.array(z.string()),
  saved: z.array(z.string()),
  notes: z.array(z.string()),
});

export type MutantRecord = z.infer<typeof mutant>;
export type StrengthDocument = z.infer<typeof strengthDocument>;

export function strengthExitCode({ mutants, unrejected, untried, unsearched }: StrengthDocument): 0 | 1 | 3 {
  if (mutants.some(({ status }) => status === 'missed') || unrejected.length > 0) return 1;
  return untried + unsearched > 0 || mutants.length === 0 ? 3 : 0;
}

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
    untried > 0 && `There was no time for ${counted(untried, 'more change')}. Raise --seconds.`,
    unsearched > 0 && `No input was searched for ${counted(unsearched, 'undecided mutant')}.`,
    unrejected.length > 0 && `No stored case rejects ${unrejected.join(', ')}.`,
    unreachedBounds.length > 0 && `No stored case reaches these bounds: ${unreachedBounds.join(', ')}.`,
  ].filter((line) => line !== false);
}
