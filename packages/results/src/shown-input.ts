// What a report has of a case's input.
import { groupBy } from '@reef/core/memo';
import type { Cell, ShownInput } from './test-document.ts';

/** How a preview ends, or one of its lines, where something was left out. An older result has no other sign of that. */
const CUT = /^\.\.\. \([\d,]+ bytes in all\)$|^.{200}\.\.\.$/m;

/** The whole inputs of one document, together. That keeps a results file small enough to read. */
export const WHOLE_INPUTS_BYTES = 8 * 2 ** 20;

export function caseKey({ problem, case: name }: Pick<Cell, 'problem' | 'case'>): string {
  return `${problem}\0${name}`;
}

/** The input itself, if the document has all of it. */
export function exactInput({ text, whole }: Partial<Pick<ShownInput, 'text' | 'whole'>>): string | undefined {
  if (whole !== undefined) return whole ?? undefined;
  if (text === undefined || CUT.test(text)) return undefined;
  return text && `${text}\n`;
}

/** One entry for each case, whole if any document has it whole. The inputs of `unexpected` runs get the room first. */
export function mergeInputs(all: ShownInput[], unexpected: Cell[]): ShownInput[] {
  const inputs = [...groupBy(all, caseKey).values()].map((same) => same.find(({ whole }) => whole) ?? same[0]);
  const urgent = new Set(unexpected.map(caseKey));
  const byUrgency = inputs.toSorted((a, b) => Number(urgent.has(caseKey(b))) - Number(urgent.has(caseKey(a))));
  const dropped = new Set<ShownInput>();
  let room = WHOLE_INPUTS_BYTES;
  for (const input of byUrgency) {
    const size = input.whole?.length ?? 0;
    if (size > room) dropped.add(input);
    else room -= size;
  }
  return inputs.map((input) => (dropped.has(input) ? { ...input, whole: null } : input));
}
