import { visible } from '@reef/core/visible';
import type { CaseSpec } from '@reef/problem/case-spec';
import type { Problem } from '@reef/problem/problem';
import { broken, type Outcome } from './outcome.ts';

/** The outcome, or FAIL if the checker has awarded what one of the case's groups cannot give. */
export function withCheckedAward(outcome: Outcome, { settings }: Problem, { groups = [] }: CaseSpec): Outcome {
  const { award } = outcome;
  if (award === undefined) return outcome;
  for (const { name, points, scoring } of settings.groups ?? []) {
    if (!groups.includes(name) || points === 0) continue;
    const awarded = 'points' in award ? award.points : award.share * points;
    if (scoring === undefined ? awarded === points : awarded >= 0 && awarded <= points) continue;
    const allowed = scoring === undefined ? `all of its ${points} points or none` : `from 0 to ${points} points`;
    return broken(`The checker awarded ${awarded} points, but the group "${visible(name)}" gives ${allowed}.`);
  }
  return outcome;
}
