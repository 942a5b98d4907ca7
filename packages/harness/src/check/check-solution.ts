import { extname } from 'node:path';
import { reefCommand } from '@reef/core/command-line';
import { AbortError, FlagError, ReefError } from '@reef/core/errors';
import { stemOf } from '@reef/core/paths';
import { shorten } from '@reef/core/shorten';
import { counted } from '@reef/core/units';
import { visible } from '@reef/core/visible';
import { languageOf } from '@reef/languages/languages';
import { CompileError, type Program } from '@reef/languages/program';
import { readSource } from '@reef/languages/source-file';
import type { Collections } from '@reef/problem/collection';
import type { Problem } from '@reef/problem/problem';
import { warningsOf } from '@reef/problem/problem';
import { fileSolver } from '@reef/problem/solvers';
import type { Workspace } from '@reef/problem/workspace';
import type { CheckedSolution } from '@reef/results/check-document';
import { KEPT_CHARACTERS } from '@reef/results/check-document';
import { inconclusiveText, noteText } from '@reef/results/search-reasons';
import { isOverLimit } from '@reef/results/verdict';
import type { Progress } from '../events.ts';
import { explainCommand } from '../explain/explain-command.ts';
import { validityOf } from '../inputs/inputs.ts';
import type { Session } from '../judge/session.ts';
import { profileCommand } from '../profile/profile-command.ts';
import { replayCommand } from '../replay/replay-command.ts';
import { keepInCache, recordOf } from '../stress/counterexample.ts';
import type { Counterexample } from '../stress/probe.ts';
import type { Found } from '../stress/search.ts';
import { prepareSearch, type SearchSetup } from '../stress/search-setup.ts';
import { Stress } from '../stress/stress.ts';
import { withFairTimeLimit } from './fair-time-limit.ts';
import { findProblem } from './find-problem.ts';
import type { LastCounterexample } from './last-counterexample.ts';
import { findLocalFiles, withLocalFiles } from './local-files.ts';
import { isLasting, RememberedResult } from './remembered-result.ts';
import { failsNearlyAlways, type Guess, wrongGuessText } from './wrong-guess.ts';

const NOTHING_RUN = {
  storedRuns: 0,
  runs: 0,
  distinctRuns: 0,
  smallestInputBytes: 0,
  largestInputBytes: 0,
  reachedLargest: null,
  validity: 'inferred' as const,
  counterexample: null,
  notes: [],
  remembered: false,
};

export interface Checking {
  session: Session;
  workspace: Workspace;
  collections: Collections;
  /** What --problem says. */
  problem?: string;
  /** The files that the user named, and that were not only found in a folder. */
  named: ReadonlySet<string>;
  budget: { runs: number; seconds: number; shrinkSeconds: number; seed: number };
  fresh?: boolean;
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

interface CheckingOne extends Checking {
  last: LastCounterexample;
}

interface Judged {
  facts: Partial<CheckedSolution>;
  mayRemember?: boolean;
}

/** One solution's result. Whatever is wrong with its problem is in that, and stops nothing else. */
export async function checkSolution(file: string, checking: Checking): Promise<CheckedSolution> {
  const { session, workspace, collections, signal } = checking;
  const { context } = session;
  const began = Date.now();
  let result: CheckedSolution = { file: context.show(file), problem: null, outcome: 'unchecked', ...NOTHING_RUN };
  try {
    const lookup = await findProblem(session.operation, file, checking.problem, collections);
    const { problem, origin, title } = lookup;
    result = { ...result, problem: origin?.id ?? problem?.id ?? null, site: origin?.site, title };
    const reason =
      (await whyNoToolchain(session, problem?.workspace ?? workspace, file)) ??
      ('reason' in lookup ? lookup.reason : undefined);
    if (problem === undefined || reason !== undefined) return { ...result, message: reason };
    result = { ...result, validity: validityOf(problem) };
    const { site } = result;
    checking.onProgress({
      stage: 'problem-found',
      problem: result.problem,
      site,
      title,
      folder: context.show(problem.folder),
    });

    const doubt = checking.named.has(file) ? undefined : lookup.problem && lookup.doubt;
    const guess = doubt && origin && { origin, doubt };
    const remembered = await RememberedResult.open(session, problem, file, [checking.budget, guess]);
    const earlier = checking.fresh ? undefined : remembered.recall();
    if (earlier) return withRerun({ ...earlier, file: result.file, remembered: true }, problem, file);
    remembered.forget();
    const builds: Promise<Program | undefined>[] = [];
    const listening = session.withBuildListener((building) => builds.push(building.catch(() => undefined)));
    const last = remembered.lastCounterexample;
    const { facts, mayRemember } = await judge(problem, file, guess, { ...checking, session: listening, last });
    result = { ...result, ...facts };
    // A reference that could not be built was passed over, and may be built next time.
    const programs = await Promise.all(builds);
    if (mayRemember && !signal.aborted && programs.every((program) => program !== undefined))
      await remembered.keep(result, programs, began);
    return withRerun(result, problem, file);
  } catch (error) {
    if (error instanceof AbortError)
      return {
        ...result,
        outcome: 'inconclusive',
        message: inconclusiveText({ kind: 'interrupted', runs: 0 }, 'check'),
      };
    if (error instanceof FlagError || !(error instanceof ReefError)) throw error;
    return { ...result, outcome: 'broken', message: visible(context.messageOf(error)) };
  }
}

async function whyNoToolchain(session: Session, workspace: Workspace, file: string): Promise<string | undefined> {
  const language = languageOf(file, workspace.languages);
  if (language === undefined) return `No language has the extension ${extname(file)}. Add one in reef.config.json.`;
  const toolchain = await session.builder(workspace).toolchain(language);
  return toolchain.found ? undefined : toolchain.message;
}

async function judge(problem: Problem, file: string, guess: Guess | undefined, checking: CheckingOne): Promise<Judged> {
  const { session, budget, signal, onProgress } = checking;
  const solver = problem.solvers.find(({ path }) => path === file) ?? fileSolver({ path: file }, stemOf(file), 'AC');
  const prepared = await prepareSearch(session, problem, solver, {
    learn: budget.runs > 0 ? { fromSamples: false } : undefined,
  }).catch((error) => (error instanceof CompileError ? error : Promise.reject(error)));
  if (prepared instanceof CompileError) {
    const message = shorten(Buffer.from(prepared.message));
    if (guess) return unchecked(`${wrongGuessText(guess, 'does not compile')}\n${message}`);
    const counterexample = {
      input: '',
      expected: '',
      actual: '',
      verdict: 'CE' as const,
      message,
      file: null,
    };
    return { facts: { outcome: 'differs', counterexample } };
  }
  const options = { ...budget, signal, onProgress };
  let setup = prepared;
  try {
    const local = await findLocalFiles(setup, await readSource(file), options);
    if (local?.kind === 'out-of-reach')
      return unchecked(
        `It opens ${local.name} at a place where neither a judge nor Reef supplies it. Make it use its standard input and output.`,
      );
    if (local) setup = withLocalFiles(setup, local.files);
    const counts = guess && (await failsNearlyAlways(setup, options));
    if (counts)
      return unchecked(wrongGuessText(guess, `fails on ${counts.failed} of ${counted(counts.tried, 'input')}`));
    const { facts, mayRemember } = await search(problem, file, setup, checking);
    if (local === undefined) return { facts, mayRemember };
    const localFiles = [local.files.input, local.files.output].filter((name) => name !== undefined);
    const warning = `It uses ${localFiles.join(' and ')}, which the judge would not supply. Reef supplied it this time. Make it use its standard input and output before you submit it.`;
    return { facts: { ...facts, localFiles, notes: [warning, ...(facts.notes ?? [])] }, mayRemember };
  } finally {
    setup.probe.cool();
    setup.inputs.close();
  }
}

function unchecked(message: string): Judged {
  return { facts: { outcome: 'unchecked', message } };
}

async function search(problem: Problem, path: string, setup: SearchSetup, checking: CheckingOne): Promise<Judged> {
  const { budget, signal, onProgress, fresh, last } = checking;
  const options = { ...budget, signal, onProgress, tryStored: true, validateStored: true, fairLimits: true };
  // A limit that a large input of Reef's breaks is about its size, and one on PyPy is never the failure that is shown.
  const stress = (own: SearchSetup, begun?: Found) => {
    const keepsSize = ({ verdict, isOwn }: Counterexample) => isOverLimit(verdict) && (isOwn || own !== setup);
    return new Stress(own, { ...options, keepsSize }).run(begun);
  };
  const strict = await stress(setup, fresh ? undefined : await last.retry(setup));
  const searched = await withFairTimeLimit(strict, { setup, path, search: stress });
  await last.keep(searched);
  const { found, reason, searchMs: _, ...facts } = searched;
  const record = found && recordOf(found, keepInCache(problem.workspace.sharedCache, problem.id, found.smallest));
  const cut = (text: string) => Buffer.from(text.slice(0, KEPT_CHARACTERS)).toString();

  return {
    facts: {
      ...facts,
      message: reason && inconclusiveText(reason, 'check'),
      notes: [...warningsOf(problem), ...facts.notes.map((note) => noteText(note, 'check'))],
      counterexample: record
        ? { ...record, input: cut(record.input), expected: cut(record.expected), actual: cut(record.actual) }
        : null,
    },
    mayRemember: isLasting(searched),
  };
}

function withRerun(result: CheckedSolution, problem: Problem, file: string): CheckedSolution {
  const { context } = problem.workspace;
  const { counterexample: found } = result;
  // reef test would not supply the files, and so would show another failure.
  if (!found?.file || !found.detail || result.localFiles) return result;
  const [problemPath, solverPath, inputPath] = [problem.folder, file, found.file].map((path) =>
    context.show(path).replace(/^(?![./]|\w:)/, './'),
  );
  const rerun = reefCommand(context, 'test', problemPath, '--solver', solverPath, '--input', inputPath);
  const solver = fileSolver({ path: file }, stemOf(file));
  const explain = explainCommand(problem, solver, found.file);
  const replay = replayCommand(problem, solver, ['--input', inputPath]);
  const profile = profileCommand(problem, solver, found.verdict, ['--input', inputPath]);
  return { ...result, explain, counterexample: { ...found, detail: { ...found.detail, rerun, replay, profile } } };
}
