import type { Edit } from '../edits/edit.ts';
import type { ParsedKind } from '../edits/syntax.ts';

/** What these add to an edit's cost. The lowest cost is tried first. */
const PENALTY = { notRun: 5, makesRoom: -2, onCrashLine: -0.7 };
const OWN_BUILD_PENALTY: Record<ParsedKind, number> = { c: 0.6, cpp: 1.6, java: 1.6, script: 0.6, python: 0 };
const CHUNK_SIZE = 48;

/** What the failure says about where to look. */
export interface Leads {
  /** Whether an overflow or an access out of bounds is likely. */
  needsRoom: boolean;
  crashLine?: number;
}

export interface Circumstances extends Leads {
  kind: ParsedKind;
  /** Whether the failing input is known not to run the edited code. */
  isIdle: boolean;
  needsBuild: boolean;
}

export function costOf(edit: Edit, { kind, isIdle, needsBuild, needsRoom, crashLine }: Circumstances): number {
  return (
    edit.cost +
    (isIdle ? PENALTY.notRun : 0) +
    (needsBuild ? OWN_BUILD_PENALTY[kind] : 0) +
    (edit.makesRoom && needsRoom ? PENALTY.makesRoom : 0) +
    (edit.line === crashLine ? PENALTY.onCrashLine : 0)
  );
}

/**
 * The edits that are screened together, before those that pass are confirmed. A build takes as long as a hundred runs,
 * so a chunk has at most `mostBuilds`.
 */
export function* chunksOf<T>(edits: T[], needsBuild: (edit: T) => boolean, mostBuilds: number): Generator<T[]> {
  let chunk: T[] = [];
  for (const edit of edits) {
    chunk.push(edit);
    if (chunk.length < CHUNK_SIZE && chunk.filter(needsBuild).length < mostBuilds) continue;
    yield chunk;
    chunk = [];
  }
  if (chunk.length > 0) yield chunk;
}
