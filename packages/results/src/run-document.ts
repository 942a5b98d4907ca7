import type { Verdict } from './verdict.ts';

/** How a program did that was run by hand. No output is checked, so one that ends well is UNCHECKED. */
export interface RunDocument {
  verdict: Verdict;
  /** How it ended, with the line of a crash where that is known. */
  message: string;
}
