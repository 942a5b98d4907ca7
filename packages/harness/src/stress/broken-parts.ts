// The two `catch` handlers for a part of the problem that fails during a search.
import { BrokenProblem, ReefError } from '@reef/core/errors';

export function blameTheProblem(error: unknown): never {
  throw error instanceof ReefError && !(error instanceof BrokenProblem) ? new BrokenProblem(error) : error;
}

/** A validator may allow more than the reference or the checker can take. Such an input is no step down. */
export function passOverBrokenParts(error: unknown): undefined {
  if (error instanceof ReefError) return undefined;
  throw error;
}
