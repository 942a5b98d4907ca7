import { join } from 'node:path';
import type { Context } from '@reef/core/context';
import { ReefError } from '@reef/core/errors';
import { sha256OfFile } from '@reef/core/hash';
import type { CaseSpec } from '@reef/problem/case-spec';
import { cleanFile } from '@reef/problem/clean-text';

/** Throws if the case states a hash for this part, and the file has another. Windows' line ends make no difference. */
export async function requireHash({ scratch }: Context, spec: CaseSpec, part: 'input' | 'answer', path: string) {
  const wanted = spec.sha256?.[part];
  if (wanted === undefined) return;
  const found = await sha256OfFile(path);
  if (found === wanted) return;
  if ((await scratch.borrow((folder) => sha256OfFile(cleanFile(path, join(folder, part)).path))) === wanted) return;
  throw new ReefError(
    `The ${part} of ${spec.name} is not the one that the problem states: its SHA-256 is ${found}, and should be ${wanted}. A file has changed, or this compiler gives other results.`,
  );
}
