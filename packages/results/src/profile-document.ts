import { counted, formatMs } from '@reef/core/units';

/** A line with its part of the time, from 0 to 1. Time in a library counts for the line that called it. */
export interface LineShare {
  file: string;
  line: number;
  share: number;
  /** The remedy, if the line is a well-known trap. */
  advice?: string;
}

/** A function with the time of its own lines. `line` is where it starts. */
export interface FunctionShare extends Omit<LineShare, 'advice'> {
  name: string;
}

export interface ProfileDocument {
  version: 1;
  /** Whether there were enough samples to rank lines. */
  ok: boolean;
  problem: string;
  solver: string;
  /** Which input it was, in words. */
  input: string;
  /** Whether the program came to its end by itself, and without an error. */
  finished: boolean;
  /** Whether it ended with an error, or at the limit on memory or output. */
  crashed: boolean;
  /** A quick program is run several times. */
  runs: number;
  /** Of one run, with its sampler. */
  runMs: number;
  samples: number;
  /** Largest first, as are the functions. */
  lines: LineShare[];
  functions: FunctionShare[];
  /** The text of each file in `lines`. */
  sources: Record<string, string>;
  notes: string[];
}

/** A line with less than this is not marked. */
export const LEAST_SHOWN = 0.01;

/** Mending a line with less than this would not help much. */
export const HOT_SHARE = 0.15;

/** The functions that are worth showing: their shares, names and places. */
export function functionRows({ functions }: ProfileDocument): string[][] {
  return functions
    .filter(({ share }) => share >= LEAST_SHOWN)
    .map(({ share, name, file, line }) => [shareText(share), name, `${file}:${line}`]);
}

export function shareText(share: number): string {
  return `${(100 * share).toFixed(share < 0.0995 ? 1 : 0)}%`;
}

export function profileSummary({
  ok,
  problem,
  solver,
  input,
  finished,
  crashed,
  runs,
  runMs,
  samples,
}: ProfileDocument): string {
  const name = problem.includes(solver) ? problem : `${problem} ${solver}`;
  const basis = `${counted(samples, 'sample')} from ${counted(runs, 'run')}`;
  const stop = crashed ? 'It crashed' : 'It had not finished';
  const ending = finished ? `A run takes ${formatMs(runMs)} with the sampler.` : `${stop} after ${formatMs(runMs)}.`;
  const remedy = finished ? ' Give a larger input with --input, or raise --seconds.' : '';
  const verdict = ok ? '' : ` That is too few to rank the lines.${remedy}`;
  return `${name}, on ${input}. ${ending} Reef took ${basis}.${verdict}`;
}
