import { basename, isAbsolute } from 'node:path';
import type { Launchable } from '@reef/runner/run';
import { absentFileIn } from '../judge/absent-file.ts';
import type { BuiltSolver } from '../judge/built-solver.ts';
import { fileMentionsIn, READS_AROUND } from '../judge/file-mentions.ts';
import { Probe } from '../stress/probe.ts';
import type { SearchSetup } from '../stress/search-setup.ts';
import { type Failure, type Trial, type TrialOptions, trialsOf } from './trials.ts';

const MOST_NAMES = 3;
const LONGEST_NAME_BYTES = 255;

type NamedFiles = NonNullable<Launchable['namedFiles']>;

/** The files that a solution uses in place of its standard streams, which a judge would not give it. */
export type LocalFiles = { kind: 'supplied'; files: NamedFiles } | { kind: 'out-of-reach'; name: string };

/**
 * Many sources open a file only on their author's machine. So a solution is first run as a judge would run it, and
 * gets a file only if it fails there and the file changes that.
 */
export async function findLocalFiles(
  setup: SearchSetup,
  source: string,
  options: TrialOptions,
): Promise<LocalFiles | undefined> {
  const { solver, judge } = setup.probe;
  const mentions = fileMentionsIn(source);
  if (mentions.length === 0 || judge.outputJudge === undefined) return undefined;
  const [read, written] = [false, true].map((wanted) =>
    mentions.flatMap(({ name, isWritten }) => (isWritten === wanted ? name : [])),
  );
  const passedAnswers = new Set<string>();
  let unexplained: { trial: Trial; failure: Failure; name: string } | undefined;
  for await (const trial of trialsOf(setup, options)) {
    const failure = await trial.failureOf(solver);
    // Only a program that reads its standard input can give two different answers.
    if (failure === undefined && trial.answerHash && passedAnswers.add(trial.answerHash).size > 1) return undefined;
    if (failure === undefined) continue;
    if (unexplained) {
      if (!isAlike(failure, unexplained.failure)) return undefined;
      if (trial.answerHash !== unexplained.trial.answerHash) break;
      continue;
    }
    const names = [...new Set([absentFileIn(failure.stderr) ?? [], read].flat())];
    const files = await filesThatHelp(solver, trial, failure, names, written);
    if (files) return { kind: 'supplied', files };
    const name = READS_AROUND.test(source) ? names[0] : [...names, ...written].find(isAbsolute);
    // Other languages say when a file is absent, but freopen and ifstream fail without a word.
    const mayBeAbsent =
      absentFileIn(failure.stderr) !== undefined || /^c(pp)?$/.test(solver.program.language?.kind ?? '');
    if (name === undefined || !mayBeAbsent) return undefined;
    unexplained = { trial, failure, name };
  }
  return unexplained && { kind: 'out-of-reach', name: unexplained.name };
}

/** The same search, with the files given to the solution alone. */
export function withLocalFiles(setup: SearchSetup, files: NamedFiles): SearchSetup {
  const { judge, solver, reference } = setup.probe;
  setup.probe.cool();
  return { ...setup, probe: new Probe(setup.session, judge, given(solver, files), reference) };
}

/** The files with which it passes or, failing that, prints something else, or at least ends in another way. */
async function filesThatHelp(
  solver: BuiltSolver,
  trial: Trial,
  without: Failure,
  read: string[],
  written: string[],
): Promise<NamedFiles | undefined> {
  const [inputs, outputs] = [read, written].map((names) => [
    undefined,
    ...names.filter(canSupply).slice(0, MOST_NAMES),
  ]);
  const choices = outputs.flatMap((output) => inputs.map((input) => ({ input, output }))).slice(1);
  const changes: { files: NamedFiles; failure: Failure }[] = [];
  for (const files of choices.filter(({ input, output }) => input !== output)) {
    const failure = await trial.failureOf(given(solver, files));
    if (failure === undefined) return files;
    // What a solution writes to a file is a log, if it prints as well.
    const isLog = files.output !== undefined && without.actual.length > 0;
    if (!isLog && !isAlike(failure, without)) changes.push({ files, failure });
  }
  const printing = changes.filter(({ failure }) => failure.actual.length > 0);
  return (printing.find(({ files }) => files.input !== undefined) ?? printing[0] ?? changes[0])?.files;
}

function given(built: BuiltSolver, { input, output }: NamedFiles): BuiltSolver {
  const own = built.program.namedFiles;
  const namedFiles = { input: input ?? own?.input, output: output ?? own?.output };
  return { ...built, program: { ...built.program, namedFiles } };
}

function canSupply(name: string): boolean {
  const isFolderName = /^\.*$/.test(basename(name)) || name.endsWith('/');
  return !isAbsolute(name) && !isFolderName && Buffer.byteLength(name) <= LONGEST_NAME_BYTES;
}

function isAlike(a: Failure, b: Failure): boolean {
  return a.verdict === b.verdict && a.actual.equals(b.actual) && absentFileIn(a.stderr) === absentFileIn(b.stderr);
}
