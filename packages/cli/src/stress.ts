import { randomInt } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { reefCommand } from '@reef/core/command-line';
import { ReefError } from '@reef/core/errors';
import { hashOf } from '@reef/core/hash';
import { shownPath, stemOf } from '@reef/core/paths';
import type { LimitFlags } from '@reef/harness/judge/limits';
import { Reference } from '@reef/harness/judge/reference';
import { Session } from '@reef/harness/judge/session';
import { keepInCache, recordOf } from '@reef/harness/stress/counterexample';
import type { Counterexample } from '@reef/harness/stress/probe';
import type { SlowestStress } from '@reef/harness/stress/slowest';
import { describeOrigin, stressSlowest } from '@reef/harness/stress/slowest';
import type { SearchSetup } from '@reef/harness/stress/stress';
import { prepareSearch, Stress } from '@reef/harness/stress/stress';
import { rethrowAsReefError } from '@reef/languages/program';
import { readCleanBytes } from '@reef/problem/clean-text';
import { loadOneProblem } from '@reef/problem/locate';
import { safeFileName } from '@reef/problem/names';
import type { Overrides } from '@reef/problem/overrides';
import { withOverrides } from '@reef/problem/overrides';
import type { Problem } from '@reef/problem/problem';
import { warningsOf } from '@reef/problem/problem';
import type { Solver } from '@reef/problem/solvers';
import { storeCase } from '@reef/problem/store-case';
import { stressText } from '@reef/report/stress-text';
import { stressExitCode } from '@reef/results/exit-codes';
import { inconclusiveText, noteText } from '@reef/results/search-reasons';
import type { StressDocument } from '@reef/results/stress-document';
import type { Command } from 'commander';
import { Option } from 'commander';
import {
  DEBUG_HELP,
  examples,
  FUNCTION_HELP,
  flagWords,
  functionName,
  repeated,
  seconds,
  sizeOrMax,
  wholeNumber,
  withLimitFlags,
} from './flags.ts';
import { interruptSignal } from './interrupt.ts';
import { chosenSolver, problemWord, solverWords } from './names.ts';
import { paint, printJson, say, warn } from './output.ts';
import { Progress } from './progress.ts';

const DEFAULT_SECONDS = 10;
const DEFAULT_SHRINK_SECONDS = 30;

interface StressFlags extends LimitFlags, Overrides {
  solver?: string[];
  command?: string;
  seed?: number;
  runs?: number;
  seconds?: number;
  shrinkSeconds?: number;
  size?: number | 'max';
  maxSize?: number;
  slowest?: boolean;
  input?: string;
  stored: boolean;
  save: boolean;
  json?: boolean;
}

export function define(command: Command): void {
  withLimitFlags(command)
    .argument('[FILE|PROBLEM]', "a solver's file, or a problem's id or folder (default: the problem you are in)")
    .option('--solver <S>', "a solver's name or a file's path", repeated)
    .option('--command <CMD>', 'stress a command instead of a source file')
    .option('--reference <S>', "the solver to trust, by name or file (default: the problem's, or brute.* beside FILE)")
    .option(
      '--generator <NAME|FILE>',
      'use only this generator; repeats (default: all, or gen.* beside FILE)',
      repeated,
    )
    .option('--validator <FILE>', 'a program that exits 0 for a valid input')
    .option('--function <NAME>', FUNCTION_HELP, functionName)
    .option('--seed <N>', 'repeat an earlier search (default: a random seed)', wholeNumber(0))
    .option('--runs <N>', 'stop after this many generated inputs', wholeNumber(0))
    .option(
      '--seconds <N>',
      `stop searching after this long (default: ${DEFAULT_SECONDS}, unless --runs is given)`,
      seconds,
    )
    .option('--shrink-seconds <N>', `stop shrinking after this long (default: ${DEFAULT_SHRINK_SECONDS})`, seconds)
    .option('--size <N>', 'use only this size, or "max"', sizeOrMax)
    .option('--max-size <N>', 'let no count go above this', wholeNumber(1))
    .addOption(
      new Option('--slowest', 'look for the input on which the solver takes longest').conflicts(['input', 'debug']),
    )
    .option('--debug', DEBUG_HELP)
    .option('--input <FILE>', 'shrink this failing input instead of searching')
    .option('--no-stored', 'skip the stored cases')
    .option('--no-save', 'do not store the counterexample as a case')
    .option('--json', 'print the result as JSON')
    .addHelpText(
      'after',
      examples(
        'reef stress a.cpp --reference brute.py --generator gen.py',
        'reef stress 21609 --solver mine.cpp',
        'reef stress 21609 --solver fast --slowest',
      ),
    )
    .action(stress);
}

async function stress(word: string | undefined, flags: StressFlags): Promise<void> {
  const { problem, generators } = withOverrides(await loadOneProblem(word), flags);
  const solver = chosenSolver(problem, flags);
  const given = flags.input === undefined ? undefined : readCleanBytes(flags.input).toString();
  const session = await Session.open(problem.workspace, { debug: flags.debug, quiet: flags.slowest });
  warn(...[session.runner.fallbackWarning ?? [], warningsOf(problem), problem.cases().warnings].flat());

  const progress = new Progress();
  progress.update(() => 'Building');
  const setup = await prepareSearch(session, problem, solver, { ...flags, generators }).catch(
    rethrowAsReefError(`CE: ${solver.name} does not compile:`),
  );
  if (!flags.slowest && setup.probe.reference === undefined) {
    if (problem.references.length > 0)
      throw new ReefError(
        `${solver.name} is the reference, so it could only agree with itself. Name another with --reference.`,
      );
    await Reference.open(session, problem);
  }
  if (given === undefined && !problem.settings.noInput)
    for (const name of generators ?? [undefined]) setup.inputs.chooseGenerator(name);
  if (setup.probe.solver.program.warnings) warn(`the compiler says:\n${setup.probe.solver.program.warnings}`);

  const options = {
    ...flags,
    given,
    seed: flags.seed ?? randomInt(1e6),
    runs: flags.runs ?? Number.POSITIVE_INFINITY,
    seconds: flags.seconds ?? (flags.runs === undefined ? DEFAULT_SECONDS : Number.POSITIVE_INFINITY),
    shrinkSeconds: flags.shrinkSeconds ?? DEFAULT_SHRINK_SECONDS,
    size: flags.size === 'max' ? setup.inputs.largestSize : flags.size,
    generators: generators ?? setup.inputs.generatorNames,
    tryStored: flags.stored,
    interrupted: interruptSignal(),
    onProgress: (status: () => string) => progress.update(status),
  };
  const { slowest, timeLimitAdvice, ...result }: SlowestStress = flags.slowest
    ? await stressSlowest(setup, problem, { ...options, shrinkSeconds: flags.shrinkSeconds })
    : await new Stress(setup, options).run();
  progress.clear();

  const { found, reason, ...facts } = result;
  const keep = (kind: string, texts: Pick<Counterexample, 'input' | 'expected'>) =>
    keepCase(problem, kind, texts, flags.save);
  const kept = found && (found.storedAs ? { path: found.storedAs, isCase: true } : keep('stress', found.smallest));
  const slowestFile = slowest && (slowest.input === found?.smallest.input ? kept : keep('slowest', slowest))?.path;
  const document: StressDocument = {
    version: 1,
    ok: result.outcome === 'agrees',
    problem: problem.id,
    solver: solver.name,
    seed: options.seed,
    ...facts,
    notes: facts.notes.map((note) => noteText(note, 'stress')),
    message: reason ? inconclusiveText(reason, 'stress') : found ? undefined : flags.input,
    counterexample: found ? recordOf(found, kept?.isCase ? kept.path : undefined) : null,
    slowest: slowest && {
      file: slowestFile as string,
      cpuMs: slowest.cpuMs,
      limitShare: slowest.cpuMs / setup.probe.solver.limits.timeMs,
      peakRssBytes: slowest.peakRssBytes,
      origin: describeOrigin(slowest.origin),
    },
    interrupted: options.interrupted.aborted || undefined,
    timeLimitAdvice,
  };
  warn(...document.notes);
  process.exitCode = stressExitCode(document);
  if (flags.json) return printJson(document);
  process.stdout.write(stressText(document, paint));
  if (kept) say(...nextSteps(setup, solver, flags, kept, found?.storedAs !== undefined));
}

/** A failure to save must not cost the user the input, so it then goes to the cache. */
function keepCase(problem: Problem, kind: string, texts: Pick<Counterexample, 'input' | 'expected'>, save: boolean) {
  const prefix =
    problem.looseFile && dirname(problem.looseFile) === problem.saveTo
      ? `${safeFileName(stemOf(problem.looseFile))}-`
      : '';
  try {
    const name = `${prefix}${kind}-${hashOf(texts.input).slice(0, 6)}`;
    if (save && problem.saveTo)
      return { path: storeCase(problem.saveTo, { name, input: texts.input, answer: texts.expected }), isCase: true };
  } catch (error) {
    if (!(error instanceof ReefError)) throw error;
    warn(error.message);
  }
  return { path: keepInCache(problem.workspace.cache, problem.id, texts), isCase: false };
}

function nextSteps(
  { problem, probe }: SearchSetup,
  solver: Solver,
  flags: StressFlags,
  { path, isCase }: ReturnType<typeof keepCase>,
  wasStored: boolean,
): string[] {
  const own = [problemWord(problem), ...solverWords(problem, solver)];
  const how = flagWords({
    'time-limit': flags.timeLimit,
    'memory-limit': flags.memoryLimit,
    function: flags.function,
    debug: flags.debug,
  });
  const name = problem.cases().cases.find(({ input }) => input.kind === 'file' && input.path === path)?.name;
  const source = name === undefined ? ['--input', shownPath(path)] : ['--case', name];
  const reference = probe.reference && readFileSync(probe.reference.solver.path, 'latin1');
  const hasFrames = reference !== undefined && /#frame|harness\/replay/.test(reference) && !problem.looseFile;
  return [
    `${wasStored ? 'Already stored' : isCase ? 'Saved' : 'Not saved as a case, but kept'} as ${shownPath(path)}`,
    `rerun:  ${reefCommand('test', ...own, ...source, ...how)}`,
    ...(hasFrames
      ? [
          `replay: ${reefCommand('replay', own[0], ...solverWords(problem, (probe.reference as Reference).solver), ...own.slice(1), ...source)}`,
        ]
      : []),
  ];
}
