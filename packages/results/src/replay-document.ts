/** How one kind of cell is drawn. `raw` is what the solver printed, and what is compared. */
export interface Look {
  raw: string;
  text: string;
  color?: string;
  name?: string;
}

/** A frame, with each cell as an index into the replay's `looks`. */
export interface Picture {
  rows: number[][];
  values: Record<string, string>;
}

/** The frames of one moment: one for each solver, or null where a solver has none. */
export interface Step {
  label: string;
  pictures: (Picture | null)[];
  differs: boolean;
  /** Set if only their boards paired the frames. Their values may then be of different moments, and are not compared. */
  boardsOnly?: boolean;
}

export interface Replay {
  title: string;
  solvers: { name: string; output: string }[];
  looks: Look[];
  steps: Step[];
  /** By default, frames are matched by label. */
  matchedBy?: 'board';
  /** Cells as the solver `drawnAs` writes them, each with what the other writes. Both are drawn in the first way. */
  notation?: { drawnAs: number; cells: [string, string][] };
  /** -1 if there is none. */
  firstDifference: number;
  /** The first of the frames that only one solver goes on to, or -1. */
  firstAfterStop: number;
  /** The line, from 1, at which the whole outputs first differ. */
  outputsDifferAt?: number;
  notes: string[];
}

/** A cell that only one side has differs too. */
export function cellDiffers({ pictures: [a, b] }: Step, row: number, col: number): boolean {
  return Boolean(a && b) && a?.rows[row]?.[col] !== b?.rows[row]?.[col];
}

/** A value that only one side names is no difference. */
export function valueDiffers({ pictures: [a, b], boardsOnly }: Step, name: string): boolean {
  return (
    !boardsOnly &&
    Boolean(a && b && Object.hasOwn(a.values, name) && Object.hasOwn(b.values, name)) &&
    a?.values[name] !== b?.values[name]
  );
}

/** Where two solvers part: at their first difference or, with none, where one stops. -1 if they never do. */
export function partingOf({ firstDifference, firstAfterStop }: Replay): number {
  return firstDifference >= 0 ? firstDifference : firstAfterStop;
}

/** The sentences that say how the frames were matched, where that was not by their labels and cells as printed. */
export function matchingNotes({ matchedBy, notation, solvers }: Replay): string[] {
  const notes = matchedBy === 'board' ? ['The labels differ, so frames are matched by their boards.'] : [];
  if (notation === undefined) return notes;
  const [drawn, other] = [notation.drawnAs, 1 - notation.drawnAs].map((side) => solvers[side].name);
  const cells = notation.cells.map(([cell, written]) => `${written} for ${cell}`).join(', ');
  return [...notes, `${other} seems to write ${cells}. Its boards are drawn as ${drawn} would write them.`];
}

/** The sentence that sums a comparison up. */
export function comparisonSummary(replay: Replay): string {
  const { steps, firstDifference, firstAfterStop, outputsDifferAt, solvers, matchedBy } = replay;
  if (solvers.length < 2) return '';
  if (firstDifference >= 0) {
    const { label, boardsOnly } = steps[firstDifference];
    const earlier = steps.slice(0, firstDifference).findLast(({ pictures }) => pictures.every(Boolean));
    // A solver that leaves a round's last step out still matches the step before it.
    const basis = earlier
      ? `The last boards that match are "${earlier.label}". If those are not the same moment, the solvers began to differ earlier.`
      : 'No earlier boards match, so the solvers may only write their cells differently.';
    const caveat = boardsOnly ? ` One board has no match there, and is shown beside the most likely one. ${basis}` : '';
    return `The first difference is at frame ${firstDifference + 1}, "${label}".${caveat}`;
  }
  const shared = steps.filter(({ pictures }) => pictures.every(Boolean)).length;
  if (shared === 0) return `The solvers share no ${matchedBy ?? 'label'}, so no frames were compared.`;
  const outputs = outputsDifferAt === undefined ? '' : `, but the outputs differ, from line ${outputsDifferAt}`;
  const stopped = solvers[steps[firstAfterStop]?.pictures.indexOf(null)];
  const stop = stopped
    ? ` ${stopped.name} stops after frame ${firstAfterStop}, "${steps[firstAfterStop - 1].label}".`
    : '';
  const rest = matchedBy && !stopped ? unmatchedText(replay) : '';
  return `The ${shared === 1 ? 'one frame' : `${shared} frames`} that both have ${shared === 1 ? 'is' : 'are'} alike${outputs}.${stop}${rest}`;
}

/** Names the first board with no equal, of the solver that has fewer frames. */
function unmatchedText({ steps, solvers }: Replay): string {
  const counts = solvers.map((_, side) => steps.filter(({ pictures }) => pictures[side]).length);
  const side = counts.indexOf(Math.min(...counts));
  const at = steps.findIndex(({ pictures }) => pictures[side] && !pictures[1 - side]);
  if (at < 0) return '';
  return ` Each solver has other frames, which were not compared. The first of ${solvers[side].name}'s is frame ${at + 1}, "${steps[at].label}".`;
}

/** Black or white, whichever reads better on a #rrggbb background. */
export function inkOn(color: string): string {
  const [red, green, blue] = channelsOf(color).map((value) => (value / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 ? '#000000' : '#ffffff';
}

export function channelsOf(color: string): number[] {
  return [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16));
}
