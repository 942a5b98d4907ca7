// A wrong fix is worse than none. So an edit is built as the user would build it, and is then treated as a new solver.
import type { FixRecord } from '@reef/results/explain-document';
import type { CoverageRecord } from '@reef/results/stress-document';
import { Answers } from '../cases/answers.ts';
import type { BuiltSolver } from '../judge/built-solver.ts';
import { Blame } from '../stress/blame.ts';
import { passOverBrokenParts } from '../stress/broken-parts.ts';
import { type Counterexample, Probe } from '../stress/probe.ts';
import { Search } from '../stress/search.ts';
import type { SearchSetup } from '../stress/search-setup.ts';
import { StoredCases } from '../stress/stored-cases.ts';
import { whySearchIsWeak } from '../stress/weak-search.ts';

const SEARCH = { runs: 2000, leastRuns: 60, seconds: 2.5 };

export interface Confirming {
  seed: number;
  /** The inputs that it must pass besides the stored ones. */
  known: Counterexample[];
  generators: string[];
  maxSize?: number;
  signal: AbortSignal;
}

export type Evidence = CoverageRecord & Pick<FixRecord, 'confirmedBy'>;

export type Confirmation =
  { kind: 'confirmed'; evidence: Evidence } | { kind: 'refuted'; failure: Counterexample } | { kind: 'unsettled' };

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
  const { value: onStored } = await stored.failures(() => signal.aborted).next();
  if (onStored) return { kind: 'refuted', failure: onStored.failure };

  const canSearch = probe.canJudgeNewInputs && generators.length > 0;
  const search = new Search(probe, inputs, { ...SEARCH, ...options, generators, onProgress() {} });
  const found = canSearch ? await search.run(new Blame(setup, true)) : undefined;
  if (found) return { kind: 'refuted', failure: found.failure };
  const isBySearch = canSearch && whySearchIsWeak(setup, search.coverage, SEARCH.runs) === undefined;
  if (signal.aborted || (!isBySearch && stored.runs === 0)) return { kind: 'unsettled' };
  const { searchMs: _, ...coverage } = search.coverage;
  const confirmedBy = isBySearch ? 'search' : 'stored-cases';
  return { kind: 'confirmed', evidence: { ...coverage, storedRuns: stored.runs, confirmedBy } };
}
