import { join } from 'node:path';
import { visible } from '@reef/core/visible';
import type { CaseSpec } from '@reef/problem/case-spec';
import { cleanFile } from '@reef/problem/clean-text';
import { validationsOf } from '@reef/problem/groups';
import type { Problem } from '@reef/problem/problem';
import type { Inputs } from '../inputs/inputs.ts';
import type { Refusal } from '../inputs/validators.ts';

/** Why the case's input is invalid, as a whole or for one of its groups. */
export function refusalOfCase(
  problem: Problem,
  inputs: Inputs,
  spec: CaseSpec,
  inputPath: string,
): Promise<Refusal | undefined> {
  return problem.workspace.context.scratch.borrow(async (folder) => {
    const { path } = cleanFile(inputPath, join(folder, 'input'));
    const unlikeDescription = await inputs.whyFileUnlikeDescription(path);
    if (unlikeDescription !== undefined) return { why: unlikeDescription, isTimeout: false };
    for (const { group, rules } of validationsOf(spec, problem.validators)) {
      const refusal = await inputs.validators.refusalOfFile(path, rules);
      if (refusal === undefined) continue;
      return group === undefined ? refusal : { ...refusal, why: `in the group "${visible(group)}": ${refusal.why}` };
    }
    return undefined;
  });
}
