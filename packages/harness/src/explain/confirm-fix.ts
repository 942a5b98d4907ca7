// A wrong fix is worse than none. So an edit is built as the user would build it, and is then treated as a new solver.
import type { CoverageRecord } from '@reef/results/stress-document';
import { Answers } from '../judge/answers.ts';
import type { BuiltSolver } from '../judge/built-solver.ts';
import { Blame } from '../stress/blame.ts';
import { passOverBrokenParts } from '../stress/broken-parts.ts';
import { type Counterexample, Probe } from '../stress/probe.ts';
import { ENOUGH_RUNS, Search } from '../stress/search.ts';
import type { SearchSetup } from '../stress/search-setup.ts';
import { StoredCases } from '../stress/stored-cases.ts';

const SEARCH = { runs: 2000, leastRuns: ENOUGH_RUNS, seconds: 2.5 };

export interface Confirming {
  seed: number;
  /** The inputs that it must pass besides the stored ones. */
  known: Counterexample[];
  generators: string[];
  maxSize?: number;
  signal: AbortSignal;
}

/** `coverage` has no `runs` if nothing could generate inputs and answer them. */
export type Confirmation =
  | { kind: 'confirmed'; coverage: CoverageRecord }
  | { kind: 'refuted'; failure: Counterexample }
  | { kind: 'unsettled' };

export async function confirmFix(
  setup: SearchSetup,
  fixed: BuiltSolver,
  confirming: Confirming,
): Promise<Confirmation> {
  const { session } = setup;
  const probe = new Probe(session, setup.probe.judge, fixed, setup.probe.reference);
  try {
    // A checker that fails on the edit's output has not accepted it.
    return (await tryAll({ ...setup, probe }, confirming).catch(passOverBrokenParts)) ?? { kind: 'unsettled' };
  } finally {
    probe.cool();
  }
}

async function tryAll(setup: SearchSetup, { known, generators, ...options }: Confirming): Promise<Confirmation> {
  const { session, problem, probe, inputs } = setup;
  const { signal } = options;
  for (const { input, expected } of known) {
    const { failure } = await probe.runOnce(probe.solver, input, expected);
    if (failure) return { kind: 'refuted', failure };
  }
  const stored = new StoredCases(probe, new Answers(session, problem), problem);
  for await (const { failure } of stored.failures(
    () => signal.aborted,
    () => {},
  ))
    return { kind: 'refuted', failure };

  const canSearch = probe.canJudgeNewInputs && generators.length > 0;
  const search = new Search(probe, inputs, { ...SEARCH, ...options, generators, onProgress() {} });
  const found = canSearch ? await search.run(new Blame(setup, true)) : undefined;
  if (found) return { kind: 'refuted', failure: found.failure };
  if (signal.aborted) return { kind: 'unsettled' };
  const { searchMs: _, ...coverage } = search.coverage;
  return { kind: 'confirmed', coverage: { ...coverage, storedRuns: stored.runs } };
}
