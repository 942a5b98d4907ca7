import { mergeTests } from '@reef/results/merge';

export const cell = (solver, verdict, fields) => ({
  problem: 'sum',
  solver,
  case: 'small',
  verdict,
  cpuMs: 2,
  wallMs: 30,
  peakRssBytes: 2 ** 20,
  ...fields,
});

/** A solver named wrong-* must be rejected. */
export const documentOf = (results, fields) =>
  mergeTests([{ ok: true, results, solvers: [], errors: [], warnings: [], ...fields }]);
