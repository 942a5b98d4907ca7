import type { Frame } from './parse-frames.ts';

/** One solver's frames. */
export interface Recording {
  frames: Frame[];
  /** `cut` if Reef stopped it or left its later frames out, and `failed` if it crashed. */
  ending: 'whole' | 'cut' | 'failed';
}

/** The two solvers' frames at one step of a replay. */
export type Row = (Frame | undefined)[];

/** What the frames from one place in a solver have in common: their label without its numbers. */
export function kindOf({ label }: Frame): string {
  return label.replace(/\d+/g, '0');
}

/**
 * Whether `frames` go on after `last` with more of one kind than the other solver ever passed over. Only then did that
 * solver stop, rather than show fewer steps.
 */
export function goesOn(frames: Frame[], matched: Set<Frame>, kind: string, last: number, spare = 0): boolean {
  let skipped = 0;
  let mostSkipped = 0;
  for (const frame of frames.slice(0, last + 1).filter((one) => kindOf(one) === kind)) {
    skipped = matched.has(frame) ? 0 : skipped + 1;
    mostSkipped = Math.max(mostSkipped, skipped);
  }
  return frames.slice(last + 1).filter((frame) => kindOf(frame) === kind).length > mostSkipped + spare;
}
