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

export function shareText(share: number): string {
  return `${(100 * share).toFixed(share < 0.0995 ? 1 : 0)}%`;
}

export function profileSummary({
  ok,
  problem,
  solver,
  input,
  finished,
  runs,
  runMs,
  samples,
}: ProfileDocument): string {
  const name = problem.includes(solver) ? problem : `${problem} ${solver}`;
  const basis = `${counted(samples, 'sample')} from ${counted(runs, 'run')}`;
  const ending = finished
    ? `A run takes ${formatMs(runMs)} with the sampler.`
    : `It had not finished after ${formatMs(runMs)}.`;
  const verdict = ok ? '' : ' That is too few to rank the lines. Give a larger input with --input, or raise --seconds.';
  return `${name}, on ${input}. ${ending} Reef took ${basis}.${verdict}`;
}
