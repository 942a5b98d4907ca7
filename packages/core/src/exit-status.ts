/** The command's exit codes. `@reef/results/exit-codes` says which follows from a document. */
export const EXIT = {
  ok: 0,
  /** A solver, a case or an input is at fault. */
  failed: 1,
  /** Wrong usage, a broken problem, or a fault of Reef's. */
  error: 2,
  /** Nothing failed, but too little was checked to pass. */
  inconclusive: 3,
  interrupted: 130,
} as const;

export type ExitCode = (typeof EXIT)[keyof typeof EXIT];
