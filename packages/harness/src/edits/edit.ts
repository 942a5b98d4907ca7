import { mutated } from './mutations.ts';
import type { ParsedSource, Stretch } from './syntax.ts';

/** A small change that might mend a source. */
export interface Proposal extends Stretch {
  replacement: string;
  /** How unlikely it is to be the fix, from 1 up. */
  cost: number;
  /** Set if it is meant for an overflow or for an access out of bounds. */
  makesRoom?: boolean;
}

/** One that stays within a line, with that line as it is and as it would be. */
export interface Edit extends Proposal {
  line: number;
  before: string;
  after: string;
}

export function proposal({ from, to }: Stretch, replacement: string, cost: number): Proposal {
  return { from, to, replacement, cost };
}

/** Likeliest first, and each changed line once. */
export function editsFrom(source: ParsedSource, proposals: Proposal[]): Edit[] {
  const edits = new Map<string, Edit>();
  for (const one of proposals.toSorted((a, b) => a.cost - b.cost)) {
    const line = source.lineOf(one.from);
    const { from, to } = source.lineAt(line);
    if (one.to > to || /[\r\n]/.test(one.replacement)) continue;
    const before = source.text.slice(from, to);
    const after = mutated(before, { ...one, from: one.from - from, to: one.to - from });
    if (after !== before && !edits.has(`${line} ${after}`))
      edits.set(`${line} ${after}`, { ...one, line, before, after });
  }
  return [...edits.values()];
}

export function edited(source: ParsedSource, { line, after }: Edit): string {
  const { from, to } = source.lineAt(line);
  return source.text.slice(0, from) + after + source.text.slice(to);
}
