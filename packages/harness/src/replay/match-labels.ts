import type { Frame } from './parse-frames.ts';
import { goesOn, kindOf, type Recording, type Row } from './recording.ts';

/**
 * Pairs frames by label; where a label repeats, its nth use with its nth use. Rows follow the first solver's order, and
 * a frame that only the second has comes just before the next one that both have.
 */
export function rowsByLabel(recordings: Recording[]): Row[] {
  const [first, second = new Map<string, Frame>()] = recordings.map(({ frames }) => byKey(frames));
  const before = new Map<string, Frame[]>();
  let unmatched: Frame[] = [];
  for (const [key, frame] of second) {
    if (!first.has(key)) unmatched.push(frame);
    else {
      before.set(key, unmatched);
      unmatched = [];
    }
  }
  const alone = (frames: Frame[] = []) => frames.map((frame) => [undefined, frame]);
  return [
    ...[...first].flatMap(([key, frame]) => [...alone(before.get(key)), [frame, second.get(key)]]),
    ...alone(unmatched),
  ];
}

/** Whether the solvers label their steps alike. A shared "start" does not show that. */
export function labelsFit(rows: Row[]): boolean {
  const labels = rows.flatMap(([a, b]) => (a && b ? a.label : []));
  const isSubset = [0, 1].some((side) => rows.every((row) => row[1 - side] || !row[side]));
  return isSubset || labels.some((label) => /\d/.test(label)) || new Set(labels).size < labels.length;
}

/** The first row after one solver has stopped, or -1 if neither is known to stop early. */
export function stopByLabel(rows: Row[], recordings: Recording[], disagree: boolean): number {
  const shared = rows.filter((row) => row.every(Boolean));
  const last = shared.at(-1);
  if (last === undefined) return -1;
  const after = rows.lastIndexOf(last) + 1;
  const stopped = [0, 1].find((side) => rows.slice(after).every((row) => !row[side]));
  if (after === rows.length || stopped === undefined || recordings[stopped].ending === 'cut') return -1;
  const { frames } = recordings[1 - stopped];
  const matched = new Set(shared.map((row) => row[1 - stopped] as Frame));
  const lastAt = frames.indexOf(last[1 - stopped] as Frame);
  const kinds = [...new Set([...matched].map(kindOf))];
  // Solvers with the same result may show different moments of the same work.
  const isBehind = disagree && kinds.some((kind) => goesOn(frames, matched, kind, lastAt));
  const stops = recordings[stopped].ending === 'failed' || isBehind;
  return stops ? after : -1;
}

function byKey(frames: Frame[]): Map<string, Frame> {
  const uses = new Map<string, number>();
  return new Map(
    frames.map((frame) => {
      const use = (uses.get(frame.label) ?? 0) + 1;
      uses.set(frame.label, use);
      return [`${use} ${frame.label}`, frame];
    }),
  );
}
