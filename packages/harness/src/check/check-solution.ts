import { extname } from 'node:path';
import { reefCommand } from '@reef/core/command-line';
import { AbortError, FlagError, ReefError } from '@reef/core/errors';
import { stemOf } from '@reef/core/paths';
import { shorten } from '@reef/core/shorten';
import { visible } from '@reef/core/visible';
import { languageOf } from '@reef/languages/languages';
import { CompileError } from '@reef/languages/program';
import type { Collections } from '@reef/problem/collection';
import type { Problem } from '@reef/problem/problem';
import { warningsOf } from '@reef/problem/problem';
import { fileSolver } from '@reef/problem/solvers';
import type { Workspace } from '@reef/problem/workspace';
import type { CheckedSolution } from '@reef/results/check-document';
import { inconclusiveText, noteText } from '@reef/results/search-reasons';
import type { Progress } from '../events.ts';
import type { Session } from '../judge/session.ts';
import { keepInCache, recordOf } from '../stress/counterexample.ts';
import { prepareSearch } from '../stress/search-setup.ts';
import { Stress } from '../stress/stress.ts';
import { findProblem } from './find-problem.ts';
import { RememberedResult } from './remembered-result.ts';

/** Results hold this much of each text, so that memory does not grow with the inputs. The file has all of it. */
const KEPT_CHARACTERS = 64 * 1024;

const NOTHING_RUN = {
  storedRuns: 0,
  runs: 0,
  distinctRuns: 0,
  smallestInputBytes: 0,
  largestInputBytes: 0,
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
  budget: { runs: number; seconds: number; shrinkSeconds: number; seed: number };
  fresh?: boolean;
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

/** One solution's result. Whatever is wrong with its problem is in that, and stops nothing else. */
export async function checkSolution(file: string, checking: Checking): Promise<CheckedSolution> {
  const { session, workspace, collections, signal } = checking;
  const { context } = session;
  const began = Date.now();
  let result: CheckedSolution = { file: context.show(file), problem: null, outcome: 'unchecked', ...NOTHING_RUN };
  try {
    const lookup = await findProblem(session.operation.workspaces, file, checking.problem, collections);
    const { problem, origin, title } = lookup;
    result = { ...result, problem: origin?.id ?? problem?.id ?? null, site: origin?.site, title };
    const reason =
      (await whyNoToolchain(session, problem?.workspace ?? workspace, file)) ??
      ('reason' in lookup ? lookup.reason : undefined);
    if (problem === undefined || reason !== undefined) return { ...result, message: reason };
    const { site } = result;
    checking.onProgress({
      stage: 'problem-found',
      problem: result.problem,
      site,
      title,
      folder: context.show(problem.folder),
    });

    const remembered = await RememberedResult.open(session, problem, file, checking.budget);
    const earlier = checking.fresh ? undefined : remembered.recall();
    if (earlier) return withRerun({ ...earlier, file: result.file, remembered: true }, problem, file);
    const { facts, programs } = await search(problem, file, checking);
    result = { ...result, ...facts };
    if (!signal.aborted && programs.length > 0) await remembered.keep(result, programs, began);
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

async function search(problem: Problem, file: string, { session, budget, signal, onProgress }: Checking) {
  const solver = problem.solvers.find(({ path }) => path === file) ?? fileSolver({ path: file }, stemOf(file), 'AC');
  const setup = await prepareSearch(session, problem, solver).catch((error) =>
    error instanceof CompileError ? error : Promise.reject(error),
  );
  if (setup instanceof CompileError) {
    const counterexample = {
      input: '',
      expected: '',
      actual: '',
      verdict: 'CE' as const,
      message: shorten(Buffer.from(setup.message)),
      file: null,
    };
    return { facts: { outcome: 'differs' as const, counterexample }, programs: [] };
  }
  const { solver: built, reference } = setup.probe;
  const options = { ...budget, signal, onProgress, tryStored: true, validateStored: true };
  const { found, reason, searchMs: _, ...facts } = await new Stress(setup, options).run();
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
    programs: [built, reference?.built].flatMap((side) => side?.program ?? []),
  };
}

function withRerun(
  result: CheckedSolution,
  { folder, workspace: { context } }: Problem,
  file: string,
): CheckedSolution {
  const { counterexample: found } = result;
  if (!found?.file || !found.detail) return result;
  const [problemPath, solverPath, inputPath] = [folder, file, found.file].map((path) =>
    context.show(path).replace(/^(?![./]|\w:)/, './'),
  );
  const rerun = reefCommand(context, 'test', problemPath, '--solver', solverPath, '--input', inputPath);
  return { ...result, counterexample: { ...found, detail: { ...found.detail, rerun } } };
}
