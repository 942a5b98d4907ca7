// A TLE here need not be one at the judge, which may offer PyPy and have a faster machine.

import { CompileError } from '@reef/languages/program';
import { fileSolver } from '@reef/problem/solvers';
import type { SearchNote } from '@reef/results/search-reasons';
import { isWrongOutput } from '@reef/results/verdict';
import { keepInCache } from '../stress/counterexample.ts';
import { Probe } from '../stress/probe.ts';
import type { Found } from '../stress/search.ts';
import type { SearchSetup } from '../stress/search-setup.ts';
import type { StressResult } from '../stress/stress.ts';

/** On an input that Reef made, a right answer within this many times the limit is no failure. */
const NEAR_LIMIT = 1.5;

export interface Searching {
  setup: SearchSetup;
  /** The solution's file. */
  path: string;
  /** Searches with a setup, starting from a failure if one is given. */
  search(setup: SearchSetup, begun?: Found): Promise<StressResult>;
}

export type FairResult = StressResult & { needsPyPy?: boolean };

/** The result with its TLE tried on PyPy, if it is CPython's, and with one that is near the limit made inconclusive. */
export async function withFairTimeLimit(result: StressResult, searching: Searching): Promise<FairResult> {
  const { setup } = searching;
  if (!isTooSlow(result) || setup.session.operation.signal.aborted) return result;
  if (setup.probe.solver.program.language?.name !== 'python') return unlessNearLimit(result, searching);
  const onPyPy = await setupForPyPy(searching);
  if (onPyPy === undefined) return withNote(await unlessNearLimit(result, searching), { kind: 'pypy-missing' });
  if (onPyPy === 'CE')
    return withNote(await unlessNearLimit(result, searching), { kind: 'fails-on-pypy', verdict: 'CE' });

  const { first, origin, storedAs } = result.found;
  const again = storedAs ? undefined : await onPyPy.probe.confirm(first.input);
  const begun = again && { failure: { ...again, isOwn: first.isOwn }, origin };
  const second = await unlessNearLimit(await searching.search(onPyPy, begun), { ...searching, setup: onPyPy });
  const verdict = second.found?.smallest.verdict;
  // A crash there may only mean that PyPy lacks a package, but a wrong answer is the solution's own.
  if (verdict === undefined || isWrongOutput(verdict))
    return { ...withNote(again ? second : withCoverageOf(result, second), { kind: 'needs-pypy' }), needsPyPy: true };
  const standing = verdict === 'TLE' ? result : await unlessNearLimit(result, searching);
  return withNote(standing, { kind: 'fails-on-pypy', verdict });
}

function isTooSlow(result: StressResult): result is StressResult & Required<Pick<StressResult, 'found'>> {
  return result.found?.smallest.verdict === 'TLE';
}

function withNote(result: StressResult, note: SearchNote): StressResult {
  return { ...result, notes: [...result.notes, note] };
}

/** The input that ended the first search has passed since, whether or not the second search came to it again. */
function withCoverageOf(first: StressResult, second: StressResult): StressResult {
  if (second.reachedLargest || !first.reachedLargest) return second;
  const largestInputBytes = Math.max(first.largestInputBytes, second.largestInputBytes);
  return { ...second, reachedLargest: true, largestTried: first.largestTried, largestInputBytes };
}

async function setupForPyPy({ setup, path }: Searching): Promise<SearchSetup | 'CE' | undefined> {
  const { session, problem, probe } = setup;
  const pypy = problem.workspace.languages.find(({ name }) => name === 'pypy');
  if (pypy === undefined || !(await session.builder(problem.workspace).toolchain(pypy)).found) return undefined;
  try {
    const { program, limits } = await session.buildSolver(
      problem,
      fileSolver({ path, language: pypy.name }, pypy.name, 'AC'),
    );
    const solver = { program: { ...program, namedFiles: probe.solver.program.namedFiles }, limits };
    return { ...setup, probe: new Probe(session, probe.judge, solver, probe.reference) };
  } catch (error) {
    if (error instanceof CompileError) return 'CE';
    throw error;
  }
}

/** The search stopped at that input, so it is done again with the longer limit. A real failure may lie behind it. */
async function unlessNearLimit(result: StressResult, { setup, search }: Searching): Promise<StressResult> {
  const { problem, probe, session } = setup;
  if (!isTooSlow(result) || !result.found.first.isOwn) return result;
  const { smallest } = result.found;
  const { program, limits } = probe.solver;
  const patient = { program, limits: { ...limits, timeMs: Math.ceil(NEAR_LIMIT * limits.timeMs) } };
  const { failure, run } = await probe.runOnce(patient, smallest.input, smallest.expected);
  if (failure || run === undefined) return result;
  const rest = await search({ ...setup, probe: new Probe(session, probe.judge, patient, probe.reference) });
  if (rest.found) return rest;
  const file = session.context.show(keepInCache(problem.workspace.sharedCache, problem.id, smallest));
  const reason = { kind: 'near-limit', ms: run.cpuMs ?? run.wallMs, limitMs: limits.timeMs, file } as const;
  return { ...withCoverageOf(result, rest), outcome: 'inconclusive', reason };
}
