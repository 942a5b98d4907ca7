import { randomInt } from 'node:crypto';
import { join } from 'node:path';
import type { Command } from 'commander';
import { reefCommand } from '../core/command-line.ts';
import { ReefError } from '../core/errors.ts';
import { hashOf } from '../core/hash.ts';
import { shownPath } from '../core/paths.ts';
import { counted } from '../core/units.ts';
import { visibleLine } from '../core/visible.ts';
import { writeAtomically } from '../core/write-file.ts';
import { countTokens } from '../input/text-order.ts';
import { Answers } from '../judge/answers.ts';
import { memorySource } from '../judge/byte-source.ts';
import { excerptOfStart } from '../judge/excerpt.ts';
import { Inputs } from '../judge/inputs.ts';
import { type LimitFlags, limitsFor } from '../judge/limits.ts';
import { Session } from '../judge/session.ts';
import { rethrowAsReefError } from '../language/program.ts';
import { findStoredCases } from '../problem/cases.ts';
import { readCleanBytes } from '../problem/clean-text.ts';
import { loadOneProblem } from '../problem/locate.ts';
import type { Problem } from '../problem/problem.ts';
import { commandSolver, type Solver } from '../problem/solvers.ts';
import { storeCase } from '../problem/store-case.ts';
import { failureText } from '../report/failure-text.ts';
import { indent } from '../report/table.ts';
import { Referee } from '../stress/referee.ts';
import { Stress, type StressResult } from '../stress/stress.ts';
import { examples, flagWords, repeated, seconds, wholeNumber, withLimitFlags } from './flags.ts';
import { interruptSignal } from './interrupt.ts';
import { oneSolver, problemWord, solverWords } from './names.ts';
import { paint, printJson, say, warn } from './output.ts';
import { Progress } from './progress.ts';

const DEFAULT_SECONDS = 10;

interface StressFlags extends LimitFlags {
  solver?: string[];
  command?: string;
  seed?: number;
  runs?: number;
  seconds?: number;
  shrinkSeconds: number;
  generator?: string[];
  input?: string;
  stored: boolean;
  save: boolean;
  json?: boolean;
}

export function define(command: Command): void {
  withLimitFlags(command)
    .argument('[PROBLEM]', 'an id or a folder (default: the problem you are in)')
    .option('--solver <S>', "a solver's name or a file's path", repeated)
    .option('--command <CMD>', 'stress a command instead of a source file')
    .option('--seed <N>', 'repeat an earlier search (default: a random seed)', wholeNumber(0))
    .option('--runs <N>', 'stop after this many generated inputs', wholeNumber(0))
    .option(
      '--seconds <N>',
      `stop searching after this long (default: ${DEFAULT_SECONDS}, unless --runs is given)`,
      seconds,
    )
    .option('--shrink-seconds <N>', 'stop shrinking after this long', seconds, 30)
    .option('--generator <NAME>', 'use only this generator; repeats', repeated)
    .option('--input <FILE>', 'shrink this failing input instead of searching')
    .option('--no-stored', 'skip the stored cases')
    .option('--no-save', 'do not store the counterexample as a case')
    .option('--json', 'print the result as JSON')
    .addHelpText(
      'after',
      examples('reef stress 21609 --solver mine.cpp', 'reef stress 19237 --solver mine.py --input big.in'),
    )
    .action(stress);
}

async function stress(word: string | undefined, flags: StressFlags): Promise<void> {
  const problem = await loadOneProblem(word);
  const solver = chosenSolver(problem, flags);
  const given = flags.input === undefined ? undefined : readCleanBytes(flags.input).toString();
  const session = await Session.open(problem.workspace);
  if (session.runner.shortfall) warn(session.runner.shortfall);
  const progress = new Progress();
  progress.update(() => 'Building');
  const inputs = await Inputs.open(session, problem);
  const named = given === undefined ? (flags.generator ?? [undefined]).map((name) => inputs.chooseGenerator(name)) : [];
  const program = await session
    .buildSolver(problem, solver)
    .catch(rethrowAsReefError(`CE: ${solver.name} does not compile:`));
  const referee = await Referee.open(session, problem, {
    program,
    limits: limitsFor(problem, program.language, flags),
  });
  const seed = flags.seed ?? randomInt(1e6);
  const interrupted = interruptSignal();
  const result = await new Stress(referee, inputs, {
    seed,
    given,
    interrupted,
    runs: flags.runs ?? Number.POSITIVE_INFINITY,
    seconds: flags.seconds ?? (flags.runs === undefined ? DEFAULT_SECONDS : Number.POSITIVE_INFINITY),
    shrinkSeconds: flags.shrinkSeconds,
    generators: flags.generator ? named : inputs.generatorNames,
    storedCases: await new Answers(session, problem).casesFor(problem.cases().cases),
    tryStored: flags.stored,
    onProgress: (status) => progress.update(status),
  }).run();
  progress.clear();
  warn(...new Set(result.notes));
  const savedAs = save(problem, result, flags);
  process.exitCode = result.found ? 1 : interrupted.aborted ? 130 : 0;
  if (flags.json) printDocument(result, seed, savedAs);
  else printText(problem, solver, result, { ...flags, seed }, savedAs);
}

function chosenSolver(problem: Problem, { solver = [], command }: StressFlags): Solver {
  if (solver.length + Number(command !== undefined) !== 1)
    throw new ReefError('Name one solver to stress, with --solver or --command.');
  return command === undefined ? oneSolver(problem, solver[0]) : commandSolver(command);
}

/** A failure to save must not cost the user the counterexample, so it is only a warning. */
function save(problem: Problem, { found }: StressResult, flags: StressFlags): string | undefined {
  if (found === undefined || found.storedAs !== undefined || !flags.save || !problem.saveTo) return found?.storedAs;
  const { input, expected } = found.smallest;
  try {
    return storeCase(problem.folder, { name: `stress-${hashOf(input).slice(0, 6)}`, input, answer: expected });
  } catch (error) {
    if (!(error instanceof ReefError)) throw error;
    warn(error.message);
    return undefined;
  }
}

function printDocument(
  { runs, storedRuns, searchMs, notes, found }: StressResult,
  seed: number,
  savedAs?: string,
): void {
  const { input, expected, actual, verdict, detail } = found?.smallest ?? {};
  const counterexample = found
    ? {
        input,
        expected: String(expected),
        actual: String(actual),
        verdict,
        message: detail?.message,
        file: savedAs ?? null,
      }
    : null;
  printJson({ version: 1, ok: found === undefined, runs, seed, counterexample, storedRuns, searchMs, notes });
}

function printText(problem: Problem, solver: Solver, result: StressResult, flags: StressFlags, savedAs?: string): void {
  const { found, runs, storedRuns, searchMs } = result;
  if (found === undefined) {
    const scope = `${counted(storedRuns, 'stored case')} and ${counted(runs, 'generated input')} (seed ${flags.seed}, ${(searchMs / 1000).toFixed(1)} s)`;
    say(`${solver.name} agrees with the reference on ${flags.input ?? scope}.`);
    return;
  }
  const { first, smallest, origin, storedAs } = found;
  const [before, after] = [first, smallest].map(({ input }) => countTokens(input));
  const shrunk = after < before ? `, reduced from ${before} to ${counted(after, 'token')}` : '';
  const title = `${paint('red', smallest.verdict)} ${paint('bold', visibleLine(`${problem.id} ${solver.name}`))} on ${visibleLine(origin)}${shrunk}`;
  process.stdout.write(
    `${title}\n${indent(failureText({ expected: startOf(smallest.expected), ...smallest.detail }, paint))}\n\n`,
  );
  const own = [problemWord(problem), ...solverWords(problem, solver)];
  const limits = flagWords({ 'time-limit': flags.timeLimit, 'memory-limit': flags.memoryLimit });
  const search =
    flags.input === undefined
      ? ['--seed', String(flags.seed), '--runs', String(Math.max(1, runs))]
      : ['--input', flags.input];
  const sources = [
    ...(flags.generator ?? []).flatMap((name) => ['--generator', name]),
    ...(flags.stored ? [] : ['--no-stored']),
  ];
  const again = reefCommand('stress', ...own, ...search, ...sources, ...limits, ...(flags.save ? [] : ['--no-save']));
  const caseName =
    savedAs && findStoredCases(problem.folder).cases.find(({ inputPath }) => inputPath === savedAs)?.name;
  const reference = problem.references.at(0)?.name ?? 'reference';
  const replay = (...source: string[]) =>
    reefCommand('replay', own[0], '--solver', reference, ...own.slice(1), ...source);
  if (savedAs && caseName) {
    say(
      `${storedAs ? 'Already stored' : 'Saved'} as ${shownPath(savedAs)}`,
      `rerun:  ${reefCommand('test', ...own, '--case', caseName, ...limits)}`,
      `replay: ${replay('--case', caseName)}`,
    );
  } else {
    const copy = join(problem.workspace.cache.folder, 'counterexamples', `${hashOf(smallest.input).slice(0, 8)}.in`);
    writeAtomically(copy, smallest.input);
    say('Not saved as a case.', `replay: ${replay('--input', shownPath(copy))}`);
  }
  if (!savedAs) say(`repeat: ${again}`);
  else say(`seed:   ${flags.seed}`);
}

function startOf(answer: Buffer) {
  return answer.length === 0 ? undefined : excerptOfStart(memorySource(answer));
}
