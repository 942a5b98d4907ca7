import type { Launchable, Run } from '@reef/runner/run';

/** Where a program was, for `weight` ticks of its sampler. */
export interface Sample {
  /** The innermost line of the user's own code. Absent if there is none, as in the garbage collector. */
  place?: { path: string; line: number };
  weight: number;
}

export interface Sampled {
  samples: Sample[];
  /** Whether the sampler ended the program, because the time was up. */
  wasStopped: boolean;
}

/** A program under its language's sampler. */
export interface Sampler {
  /** Whether it ends the program by itself. It then needs a moment more, to save what it has seen. */
  stopsProgram: boolean;
  /** The program, writing its samples into the empty `folder`. */
  launchable(folder: string, limitMs: number): Launchable;
  read(folder: string, run: Run): Promise<Sampled>;
}
