import { counted, formatRatio, formatShortMs } from '@reef/core/units';

/** A hot loop, a warm call of `solve`, or a whole process. */
export const WORKLOAD_KINDS = ['loop', 'warm', 'process'] as const;
export type WorkloadKind = (typeof WORKLOAD_KINDS)[number];

/** A solver's time over its baseline's, with the 95% interval. */
export interface Comparison {
  problem: string;
  workload: string;
  solver: string;
  baseline: string;
  ratio: number;
  ratioLow: number;
  ratioHigh: number;
  change: 'faster' | 'slower' | 'same';
  /** The interval is too wide for `same`, or for the size of a change, to mean much. */
  noisy: boolean;
}

export interface Measurement {
  problem: string;
  workload: string;
  kind: WorkloadKind;
  solver: string;
  /** Times are the mean over these cases. */
  cases: string[];
  medianMs: number;
  /** Half of the 95% interval, as a share of the time. */
  margin: number;
  /** Milliseconds a call, in a list for each round. */
  samples: number[][];
  startupMs?: number | null;
  peakRssBytes?: number | null;
  /** Of a hot loop: whether its variants were found to agree. */
  checked?: boolean;
  /** Set for a race on one case alone. */
  byCase?: boolean;
}

export interface Growth {
  problem: string;
  solver: string;
  kind: WorkloadKind;
  generator: string;
  points: { size: number; ms: number }[];
  exponent: number | null;
  /** The slowest whole process at the last size, over the time limit. */
  limitShare: number | null;
  /** Why the curve ends early. */
  stopped?: string;
}

/** A solver as it was at one commit. */
export interface SolverVersion {
  commit: string;
  /** The first line of the commit's message. */
  subject: string;
  problem: string;
  solver: string;
}

/** Its time over that at the range's first commit, with the 95% interval. */
export type HistoryPoint = SolverVersion & Pick<Comparison, 'workload' | 'ratio' | 'ratioLow' | 'ratioHigh'>;

/** A commit at which the time changed. Its ratio is against `since`, the last commit before it that was timed. */
export interface SpeedChange extends HistoryPoint {
  change: 'faster' | 'slower';
  noisy: boolean;
  since: string;
  /** How many commits in between could not be timed, or not told apart. Any of those may be the cause instead. */
  untimed: number;
}

export interface BenchDocument {
  version: 1;
  ok: boolean;
  comparisons: Comparison[];
  measurements: Measurement[];
  growth: Growth[];
  /** Solvers that were not ranked, because they failed a case. */
  rejected: { problem: string; solver: string; message: string }[];
  errors: { problem: string; message: string }[];
  warnings: { problem: string; message: string }[];
  against?: string;
  /** These three are set by `--history`, and are oldest first. */
  history?: HistoryPoint[];
  changes?: SpeedChange[];
  /** The commits at which a solver does not build, or is wrong. */
  skippedCommits?: (SolverVersion & { message: string })[];
  threshold?: number;
  machine?: { cpu: string; cores: number; memoryGb: number; os: string; node: string };
}

const TOO_NOISY = 'too noisy to tell';
/** With a wider margin, a time could as well be twice as long. */
const USELESS_MARGIN = 0.5;

/** As people say it: "13.9x faster". */
export function changeInWords({ change, ratio, noisy }: Pick<Comparison, 'change' | 'ratio'> & { noisy?: boolean }) {
  const words = { same: 'same', faster: `${formatRatio(1 / ratio)}x faster`, slower: `${formatRatio(ratio)}x slower` };
  if (!noisy) return words[change];
  return change === 'same' ? TOO_NOISY : `${words[change]} (noisy)`;
}

export function marginInWords({ margin }: Measurement): string {
  return margin < USELESS_MARGIN ? `±${(100 * margin).toFixed(1)}%` : TOO_NOISY;
}

/** A whole process's start-up and its own work. A difference within 3% is below what two medians can resolve. */
export function timeSplitInWords({ medianMs, startupMs }: Measurement): [startup: string, ownWork: string] {
  if (typeof startupMs !== 'number') return ['n/a', 'n/a'];
  const ownMs = medianMs - startupMs;
  return [formatShortMs(startupMs), ownMs > 0.03 * startupMs ? formatShortMs(ownMs) : 'near 0'];
}

/** Of the measurements of one case: such as "fast, by 2.1x", if the quickest is clearly apart from the next. */
export function winnerInWords(measurements: Measurement[], comparisons: Comparison[]): string | undefined {
  const [best, next] = measurements.toSorted((a, b) => a.medianMs - b.medianMs);
  if (next === undefined) return undefined;
  const pair = comparisons.find(
    (one) =>
      one.problem === best.problem &&
      one.workload === best.workload &&
      [one.solver, one.baseline].every((name) => name === best.solver || name === next.solver),
  );
  const isClear = pair ? pair.change !== 'same' : best.medianMs * (1 + best.margin) < next.medianMs / (1 + next.margin);
  return isClear ? `${best.solver}, by ${formatRatio(next.medianMs / best.medianMs)}x` : undefined;
}

/** How to read the figures. */
export function benchFootnotes({ comparisons, measurements, threshold }: BenchDocument): string[] {
  return [
    comparisons.length > 0 &&
      threshold !== undefined &&
      `A ratio is a solver's time divided by the baseline's. Two solvers are "same" unless the whole 95% interval is over ${(threshold * 100).toFixed(0)}% away from 1.`,
    measurements.some(({ kind, checked }) => kind === 'loop' && !checked) &&
      'An unchecked hot loop has no "agreeOn" in bench.ts, so its variants may do different work.',
  ].filter((note) => note !== false);
}

export function exponentInWords({ exponent, points }: Growth): string {
  return exponent?.toFixed(2) ?? (points.length >= 3 ? 'no clear trend' : 'too few points');
}

export function workloadTitle({ problem, workload, cases, kind, checked }: Measurement): string {
  return `${problem}: ${workload} (${counted(cases.length, 'case')}${kind === 'loop' && !checked ? ', unchecked' : ''})`;
}

export function shortCommit(commit: string): string {
  return commit.slice(0, 7);
}

export function changeText(change: SpeedChange): string {
  const { problem, solver, workload, commit, subject, since, untimed } = change;
  const doubt =
    untimed === 0
      ? ''
      : ` That is against ${shortCommit(since)}, and the cause may also lie in the ${counted(untimed, 'commit')} between the two.`;
  return `${problem} ${solver} became ${changeInWords(change)} in "${workload}" at ${shortCommit(commit)}, "${subject}".${doubt}`;
}

export function skippedText({
  problem,
  solver,
  commit,
  subject,
  message,
}: SolverVersion & { message: string }): string {
  return `Not timed: ${problem} ${solver} at ${shortCommit(commit)}, "${subject}": ${message}`;
}

export function historySummary({ history = [], changes = [], skippedCommits = [] }: BenchDocument): string {
  const commits = counted(new Set(history.map(({ commit }) => commit)).size, 'commit');
  const skipped =
    skippedCommits.length > 0 ? ` ${counted(skippedCommits.length, 'version')} could not be timed, as listed.` : '';
  if (history.length === 0) return `No two commits could be compared.${skipped}`;
  return `Reef timed ${commits}, and found ${changes.length === 0 ? 'no clear change' : counted(changes.length, 'change')} of speed among them.${skipped}`;
}

export function nothingComparedText(against: string): string {
  return `Nothing could be compared with ${against}.`;
}
