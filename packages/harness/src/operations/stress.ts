import { randomInt } from 'node:crypto';
import { ignoreAbort, ReefError } from '@reef/core/errors';
import { rethrowAsReefError } from '@reef/languages/program';
import { readCleanBytes } from '@reef/problem/clean-text';
import { withHelpersBeside } from '@reef/problem/formats/loose-helpers';
import { loadOneProblem } from '@reef/problem/locate';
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
import { noReference } from '../judge/reference.ts';
import { Session } from '../judge/session.ts';
import type { Operation } from '../operation.ts';
import type { StressOptions } from '../options.ts';
import { recordOf } from '../stress/counterexample.ts';
import { keepCase, keptCounterexample } from '../stress/keep-case.ts';
import { canSearch, prepareSearch, type SearchSetup } from '../stress/search-setup.ts';
import type { SlowestStress } from '../stress/slowest.ts';
import { describeOrigin, stressSlowest } from '../stress/slowest.ts';
import { Stress } from '../stress/stress.ts';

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

/** Looks for the smallest input that breaks a solver, or for its slowest. */
export async function stress(operation: Operation, options: StressOptions): Promise<StressDocument> {
  const { problem: named, generators } = withOverrides(
    await loadOneProblem(operation.workspaces, options.problem),
    options,
  );
  const solver = chosenSolver(named, options);
  const problem =
    solver.kind === 'file' && solver.path !== named.looseFile ? withHelpersBeside(named, solver.path) : named;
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
    return {
      ...start,
      ...NOTHING_RUN,
      validity: validityOf(problem),
      notes: [],
      outcome: 'inconclusive',
      message,
      interruptedIn: 'build',
    };
  }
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
    signal: operation.signal,
    onProgress: operation.progressOf(searchTask),
  };
  const { shrinkSeconds } = options;
  const result = options.slowest
    ? await stressSlowest(setup, problem, { ...settings, shrinkSeconds })
    : await new Stress(setup, { ...settings, shrinkSeconds: shrinkSeconds ?? DEFAULTS.stress.shrinkSeconds }).run();
  setup.inputs.close();
  operation.emit({ type: 'finished', task: searchTask });
  const interruptedIn = operation.signal.aborted ? 'search' : undefined;
  return {
    ...start,
    ok: result.outcome === 'agrees',
    reference: setup.probe.reference?.solver.name ?? null,
    ...(await keepAndDescribe(result, setup, solver, options)),
    interruptedIn,
  };
}

/** Builds everything, and refuses a search that could tell nothing. */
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
  if (!options.slowest && !setup.probe.canJudgeNewInputs) {
    if (problem.references.length === 0 && !canSearch(setup)) throw noReference(problem);
    if (problem.references.length > 0)
      throw new ReefError(
        `${solver.name} is the reference, so it could only agree with itself. Name another with --reference.`,
      );
  }
  if (options.input === undefined && !problem.settings.noInput)
    for (const name of options.generators ?? [undefined]) setup.inputs.chooseGenerator(name);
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
    kept: place && keptCounterexample(setup, solver, place, options),
    slowest: slowest && {
      file: slowestPlace?.file as string,
      cpuMs: slowest.cpuMs,
      limitShare: slowest.cpuMs / setup.probe.solver.limits.timeMs,
      peakRssBytes: slowest.peakRssBytes,
      origin: describeOrigin(slowest.origin),
    },
  };
}
