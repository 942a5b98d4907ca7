import { randomInt } from 'node:crypto';
import { ignoreAbort } from '@reef/core/errors';
import { rethrowAsReefError } from '@reef/languages/program';
import { readCleanBytes } from '@reef/problem/clean-text';
import { withHelpersBeside } from '@reef/problem/formats/loose-helpers';
import { withOverrides } from '@reef/problem/overrides';
import type { Problem } from '@reef/problem/problem';
import { warningsOf } from '@reef/problem/problem';
import type { Solver } from '@reef/problem/solvers';
import { inconclusiveText, noteText } from '@reef/results/search-reasons';
import type { StressDocument } from '@reef/results/stress-document';
import { DEFAULTS } from '../defaults.ts';
import { OWN_GENERATOR } from '../inputs/input-source.ts';
import { inputText } from '../inputs/input-text.ts';
import { validityOf } from '../inputs/inputs.ts';
import { chosenSolver } from '../judge/naming.ts';
import { Session } from '../judge/session.ts';
import type { Operation } from '../operation.ts';
import type { StressOptions } from '../options.ts';
import { recordOf } from './counterexample.ts';
import { keepCase, keptCounterexample } from './keep-case.ts';
import type { Counterexample } from './probe.ts';
import { prepareSearch, type SearchSetup } from './search-setup.ts';
import type { SlowestStress } from './slowest.ts';
import { describeOrigin, stressSlowest } from './slowest.ts';
import { Stress } from './stress.ts';

const NOTHING_RUN = {
  storedRuns: 0,
  runs: 0,
  distinctRuns: 0,
  smallestInputBytes: 0,
  largestInputBytes: 0,
  searchMs: 0,
  reachedLargest: null,
  counterexample: null,
};

/** The solver to search with, and its problem with the caller's own parts in it. */
export interface StressTarget {
  problem: Problem;
  solver: Solver;
  /** The generators that were asked for. */
  generators?: string[];
  /** Set for a collection's problem, which is searched as `check` does it. */
  isChecked?: boolean;
}

/** `setup` is absent if the build was interrupted. The caller closes its inputs. */
export interface StressRun {
  document: StressDocument;
  setup?: SearchSetup;
  failure?: Counterexample;
}

export function stressTarget(loaded: Problem, options: StressOptions): StressTarget {
  const { problem: named, generators } = withOverrides(loaded, options);
  const solver = chosenSolver(named, options);
  const isElsewhere = solver.kind === 'file' && solver.path !== named.looseFile;
  return { problem: isElsewhere ? withHelpersBeside(named, solver.path) : named, solver, generators };
}

/** Builds, searches and keeps what was found. `refuse` throws if the search would be of no use to the caller. */
export async function runStress(
  operation: Operation,
  { problem, solver, generators, isChecked }: StressTarget,
  options: StressOptions,
  refuse: (setup: SearchSetup) => void,
): Promise<StressRun> {
  const given =
    options.input === undefined ? undefined : inputText(readCleanBytes(operation.context.resolve(options.input)));
  const names = { problem: problem.id, solver: solver.name };
  const start = { version: 1, ok: false, ...names, seed: options.seed ?? randomInt(1e6) } as const;
  const buildTask = { kind: 'build', ...names } as const;
  const searchTask = { kind: 'search', ...names } as const;

  operation.emit({ type: 'planned', tasks: [buildTask, searchTask] });
  operation.emit({ type: 'started', task: buildTask });
  const setup = await build(operation, problem, solver, { ...options, generators }, given).catch(ignoreAbort);
  if (setup === undefined) {
    const message = inconclusiveText({ kind: 'interrupted', runs: 0 }, 'stress');
    const nothing = { ...start, ...NOTHING_RUN, validity: validityOf(problem), notes: [] };
    return { document: { ...nothing, outcome: 'inconclusive', message, interruptedIn: 'build' } };
  }
  refuse(setup);
  operation.emit({ type: 'finished', task: buildTask, built: true });

  operation.emit({ type: 'started', task: searchTask });
  const settings = {
    given,
    seed: start.seed,
    runs: options.runs ?? Number.POSITIVE_INFINITY,
    seconds: options.seconds ?? (options.runs === undefined ? DEFAULTS.stress.seconds : Number.POSITIVE_INFINITY),
    size: options.size,
    maxSize: options.maxSize,
    generators: generators ?? setup.inputs.generatorNames,
    tryStored: options.stored ?? true,
    validateStored: isChecked,
    fairLimits: isChecked,
    signal: operation.signal,
    onProgress: operation.progressOf(searchTask),
  };
  const { shrinkSeconds } = options;
  const result = options.slowest
    ? await stressSlowest(setup, problem, { ...settings, shrinkSeconds })
    : await new Stress(setup, { ...settings, shrinkSeconds: shrinkSeconds ?? DEFAULTS.stress.shrinkSeconds }).run();
  operation.emit({ type: 'finished', task: searchTask });
  const interruptedIn = operation.signal.aborted ? 'search' : undefined;
  const document = {
    ...start,
    ok: result.outcome === 'agrees',
    reference: setup.probe.reference?.solver.name ?? null,
    ...(await keepAndDescribe(result, setup, solver, options)),
    interruptedIn,
  } as const;
  return { document, setup, failure: result.found?.smallest };
}

async function build(
  operation: Operation,
  problem: Problem,
  solver: Solver,
  options: StressOptions,
  given?: string,
): Promise<SearchSetup> {
  const session = await Session.open(operation, problem.workspace, { debug: options.debug, quiet: options.slowest });
  operation.warn(...[session.runner.fallbackWarning ?? [], warningsOf(problem), problem.cases().warnings].flat());
  const wantsOwn = given !== undefined || (options.generators?.includes(OWN_GENERATOR) ?? true);
  const learn = wantsOwn ? { fromSamples: true, given } : undefined;
  const setup = await prepareSearch(session, problem, solver, { ...options, learn }).catch(
    rethrowAsReefError(`CE: ${solver.name} does not compile:`),
  );

  const { warnings } = setup.probe.solver.program;
  if (warnings) operation.warn(`the compiler says:\n${warnings}`);
  return setup;
}

/** Keeps the inputs that were found, and gives the document's fields for the result. */
async function keepAndDescribe(result: SlowestStress, setup: SearchSetup, solver: Solver, options: StressOptions) {
  const { slowest, found, reason, notes, ...facts } = result;
  const save = options.save ?? true;
  const place =
    found &&
    (found.storedAs
      ? ({ file: found.storedAs, as: 'stored-case' } as const)
      : await keepCase(setup, 'stress', found.smallest, save));
  const slowestPlace =
    slowest && (slowest.input === found?.smallest.input ? place : await keepCase(setup, 'slowest', slowest, save));
  return {
    ...facts,
    notes: notes.map((note) => noteText(note, 'stress')),
    message: reason ? inconclusiveText(reason, 'stress') : found ? undefined : options.input,
    counterexample: found ? recordOf(found, place?.as === 'cached-file' ? undefined : place?.file) : null,
    kept: found && place && keptCounterexample(setup, solver, place, found.smallest.verdict, options),
    slowest: slowest && {
      file: slowestPlace?.file as string,
      cpuMs: slowest.cpuMs,
      limitShare: slowest.cpuMs / setup.probe.solver.limits.timeMs,
      peakRssBytes: slowest.peakRssBytes,
      origin: describeOrigin(slowest.origin),
    },
  };
}
