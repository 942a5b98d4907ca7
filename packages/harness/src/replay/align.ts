import { visibleLine } from '@reef/core/visible';
import { cellDiffers, type Picture, type Replay, type Step, valueDiffers } from '@reef/results/replay-document';
import type { Looks } from './looks.ts';
import { BoardMatcher } from './match-boards.ts';
import { labelsFit, rowsByLabel, stopByLabel } from './match-labels.ts';
import { type Fit, type FramePair, Notation, type Renaming, sameBoard, translator } from './notation.ts';
import type { Frame } from './parse-frames.ts';
import { kindOf, type Recording, type Row } from './recording.ts';

type Alignment = Pick<Replay, 'steps' | 'firstDifference' | 'firstAfterStop' | 'matchedBy' | 'notation'>;

export interface Comparison {
  /** The solver whose way of writing cells is drawn, where either would do. */
  leadSide: number;
  /** Whether the outputs differ, or a run failed. */
  disagree: boolean;
}

interface Learned {
  sourceSide: number;
  renaming: Renaming;
}

/** Lines up the frames of one or two solvers: by their labels or, where those differ, by their boards. */
export function align(recordings: Recording[], looks: Looks, { leadSide, disagree }: Comparison): Alignment {
  const labelled = rowsByLabel(recordings);
  if (recordings.length < 2 || recordings.some(({ frames }) => frames.length === 0)) {
    const steps = labelled.map((row) => stepOf(row.slice(0, recordings.length), looks, false));
    return { steps, firstDifference: -1, firstAfterStop: -1 };
  }
  const learn = (fitOf: (sourceSide: number, renaming: Renaming) => Fit): Learned => {
    const [lead, other] = [leadSide, 1 - leadSide].map((sourceSide) => {
      const notation = new Notation(recordings[sourceSide].frames, recordings[1 - sourceSide].frames);
      return { sourceSide, ...notation.learn((renaming) => fitOf(sourceSide, renaming)) };
    });
    return other.agreeing > lead.agreeing ? other : lead;
  };
  const learned = learn((sourceSide, renaming) => fitByLabel(labelled, sourceSide, renaming));
  const byLabel = {
    ...drawn(labelled, learned, looks, false),
    firstAfterStop: stopByLabel(labelled, recordings, disagree),
  };
  const differing = labelled[byLabel.firstDifference];
  const hasAgreedOnRound = labelled.slice(0, byLabel.firstDifference).some(([a, b]) => a && b && /\d/.test(a.label));
  if (differing ? hasAgreedOnRound : labelsFit(labelled)) return byLabel;

  const matchers = [0, 1].map((side) => new BoardMatcher(recordings, side, coarseSideOf(recordings, leadSide)));
  const byBoard = learn((sourceSide, renaming) => matchers[sourceSide].fit(renaming));
  const { rows, firstAfterStop } = matchers[byBoard.sourceSide].rows(byBoard.renaming, disagree);
  if (differing && !isShifted(differing, rows)) return byLabel;
  return { ...drawn(rows, byBoard, looks, true), firstAfterStop, matchedBy: 'board' };
}

/** Whether a frame equals the other solver's of another round, as where one counts from 0 and the other from 1. */
function isShifted(differing: Row, byBoard: Row[]): boolean {
  return byBoard.some(
    ([a, b]) => a && b && (a === differing[0] || b === differing[1]) && a.label !== b.label && kindOf(a) === kindOf(b),
  );
}

/** The pairs up to the first that differs: what follows a mistake says nothing about notation. */
function fitByLabel(rows: Row[], sourceSide: number, renaming: Renaming): Fit {
  const pairs = rows
    .filter((row) => row.every(Boolean))
    .map((row) => [row[sourceSide], row[1 - sourceSide]] as FramePair);
  const first = pairs.findIndex((pair) => !sameBoard(pair, renaming));
  return first < 0 ? { agreeing: pairs, doubtful: [] } : { agreeing: pairs.slice(0, first), doubtful: [pairs[first]] };
}

/** The solver with fewer kinds of frame. A count of frames would mislead where a wrong solver runs on. */
function coarseSideOf(recordings: Recording[], leadSide: number): number {
  const kinds = recordings.map(({ frames }) => new Set(frames.map(kindOf)).size);
  const counts = recordings.map(({ frames }) => frames.length);
  const excess = kinds[0] - kinds[1] || counts[0] - counts[1];
  return excess === 0 ? 1 - leadSide : excess > 0 ? 1 : 0;
}

function drawn(rows: Row[], { sourceSide, renaming }: Learned, looks: Looks, byBoard: boolean) {
  const translate = translator(renaming);
  const steps = rows.map((row) => {
    const frames = row.map((frame, side) => (frame && side !== sourceSide ? translate(frame, row[sourceSide]) : frame));
    return stepOf(frames, looks, byBoard);
  });
  const cells = [...renaming].map(([cell, written]): [string, string] => [visibleLine(cell), visibleLine(written)]);
  return {
    steps,
    firstDifference: steps.findIndex(({ differs }) => differs),
    notation: cells.length > 0 ? { drawnAs: sourceSide, cells } : undefined,
  };
}

function stepOf(row: Row, looks: Looks, byBoard: boolean): Step {
  const pictures = row.map((frame) => (frame ? pictureOf(frame, looks) : null));
  const labels = [...new Set(row.flatMap((frame) => frame?.label ?? []))];
  const step = {
    label: visibleLine(labels.join(' / ')),
    pictures,
    differs: false,
    boardsOnly: byBoard && labels.length > 1,
  };
  const differsIn = ({ rows, values }: Picture) =>
    rows.some((cells, at) => cells.some((_, col) => cellDiffers(step, at, col))) ||
    Object.keys(values).some((name) => valueDiffers(step, name));
  return { ...step, differs: pictures.some((picture) => picture !== null && differsIn(picture)) };
}

function pictureOf({ rows, values }: Frame, looks: Looks): Picture {
  return {
    rows: rows.map((cells) => cells.map((raw) => looks.indexOf(raw))),
    values: Object.fromEntries(Object.entries(values).map((entry) => entry.map(visibleLine))),
  };
}
