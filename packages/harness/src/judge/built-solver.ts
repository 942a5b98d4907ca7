import type { Program } from '@reef/languages/program';
import type { Limits } from '@reef/runner/run';

/** A solver's program with the limits that apply to it. */
export interface BuiltSolver {
  program: Program;
  limits: Limits;
}
