import type { ProblemSettings } from '@reef/problem/settings';
import { compare } from './compare-text.ts';
import { compareResults } from './compare-values.ts';

/** A function's result is compared as a value, and any other output as text. */
export function comparerFor(settings: ProblemSettings): typeof compare {
  return settings.function ? compareResults : compare;
}
