import { visibleLine } from '@reef/core/visible';
import { cellDiffers, type Picture, type Step, valueDiffers } from '@reef/results/replay-document';
import type { Looks } from './looks.ts';
import type { Frame } from './parse-frames.ts';

/**
 * Pairs the frames of one or two solvers by label; where a label repeats, its nth use with its nth use. Steps follow the
 * first solver's order, and a frame that only the second has comes just before the next one that both have.
 */
export function align(recordings: Frame[][], looks: Looks): Step[] {
  const [first, second = new Map<string, Frame>()] = recordings.map(byKey);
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
  const pairs = [
    ...[...first].flatMap(([key, frame]) => [...alone(before.get(key)), [frame, second.get(key)]]),
    ...alone(unmatched),
  ];
  return pairs.map((pair) => {
    const pictures = pair.slice(0, recordings.length).map((frame) => (frame ? pictureOf(frame, looks) : null));
    const step = { label: visibleLine((pair[0] ?? pair[1])?.label ?? ''), pictures, differs: false };
    const differsIn = ({ rows, values }: Picture) =>
      rows.some((cells, row) => cells.some((_, col) => cellDiffers(step, row, col))) ||
      Object.keys(values).some((name) => valueDiffers(step, name));
    return { ...step, differs: recordings.length > 1 && pictures.some((picture) => picture && differsIn(picture)) };
  });
}

function byKey(frames: Frame[]): Map<string, Frame> {
  const uses = new Map<string, number>();
  return new Map(
    frames.map((frame) => [
      `${uses.set(frame.label, (uses.get(frame.label) ?? 0) + 1).get(frame.label)} ${frame.label}`,
      frame,
    ]),
  );
}

function pictureOf({ rows, values }: Frame, looks: Looks): Picture {
  return {
    rows: rows.map((cells) => cells.map((raw) => looks.indexOf(raw))),
    values: Object.fromEntries(Object.entries(values).map((entry) => entry.map(visibleLine))),
  };
}
