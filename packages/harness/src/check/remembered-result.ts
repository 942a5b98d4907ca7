import { BUILD } from '@reef/core/assets';
import type { Cache } from '@reef/core/cache/cache';
import { stampOf, stateOf } from '@reef/core/cache/file-state';
import { hashOf } from '@reef/core/hash';
import { listFilesDeep } from '@reef/core/list-files';
import { isFile, isInside, statIfPresent } from '@reef/core/paths';
import { MB } from '@reef/core/read-file';
import { searchedPaths } from '@reef/languages/builder';
import type { Program } from '@reef/languages/program';
import { languageFor } from '@reef/languages/source-file';
import type { Problem } from '@reef/problem/problem';
import type { CheckedSolution } from '@reef/results/check-document';
import type { InconclusiveReason, SearchNote } from '@reef/results/search-reasons';
import type { Verdict } from '@reef/results/verdict';
import { cleanEnvironment } from '@reef/runner/run';
import { stackMbFor } from '@reef/runner/stack-limit';
import { filesReadBy, wasAnySavedSince } from '../judge/files-read.ts';
import type { Session } from '../judge/session.ts';
import type { StressResult } from '../stress/stress.ts';
import { LastCounterexample } from './last-counterexample.ts';

/** A crash may come of a missing package, and a broken limit of a busy machine. */
const LASTING_VERDICTS: Verdict[] = ['WA', 'PE', 'OLE'];
const LASTING_REASONS: InconclusiveReason['kind'][] = [
  'no-stored-case',
  'cannot-search',
  'same-input',
  'answers-unchecked',
];
const PASSING_NOTES: SearchNote['kind'][] = [
  'passed-again',
  'reference-slow-on-generator',
  'reference-slow-at-size',
  'reference-slow-on-case',
  'stored-case-invalid',
  'validator-slow',
  'own-inputs-dropped',
  'needs-pypy',
];

/** Whether neither the machine nor the environment can be the cause of the result. */
export function isLasting({ found, reason, notes }: StressResult): boolean {
  if (found && !LASTING_VERDICTS.includes(found.smallest.verdict)) return false;
  if (reason && !LASTING_REASONS.includes(reason.kind)) return false;
  if (notes.some((note) => note.kind === 'no-format' && note.reason.kind.startsWith('validator-'))) return false;
  return !notes.some(({ kind }) => PASSING_NOTES.includes(kind));
}

/** What an earlier run found for one solution, kept while nothing that it rests on has changed. */
export class RememberedResult {
  readonly lastCounterexample: LastCounterexample;
  private readonly cache: Cache;
  private readonly grounds: string;
  private readonly descriptionPath?: string;

  /** `asked` is whatever else decides the result, such as the budget. */
  static async open(session: Session, problem: Problem, file: string, asked: unknown): Promise<RememberedResult> {
    const { workspace, folder, libraries, references, generators, validators, checker, interactor } = problem;
    const sources = [{ path: file }, ...references, ...generators, ...validators, checker, interactor];
    const languages = [
      ...new Set(sources.flatMap((source) => (source && languageFor(source, workspace.languages)) ?? [])),
    ];
    const toolchains = await Promise.all(languages.map((language) => session.builder(workspace).toolchain(language)));
    const caseFiles = problem
      .cases()
      .cases.flatMap(({ input, answer }) =>
        [input, answer].flatMap((part) => (part?.kind === 'file' ? part.path : [])),
      );
    const others = [...new Set([...listFilesDeep(folder), ...caseFiles])].filter((path) => path !== file);
    const isSmall = (path: string) => (statIfPresent(path)?.size ?? 0) < MB;
    const shared = [
      ...libraries,
      ...problem.includeFolders.flatMap((place) => (isInside(folder, place) ? [] : listFilesDeep(place))),
    ];
    const problemState = hashOf(
      stateOf(others.filter(isSmall)),
      stampOf([...others.filter((path) => !isSmall(path)), ...shared]),
    );
    const grounds = hashOf(
      'check',
      BUILD.id,
      JSON.stringify([asked, folder, problem.settings, problem.comparison, languages, workspace.allowances]),
      JSON.stringify([
        toolchains,
        languages.map((language) => searchedPaths(language, workspace)),
        cleanEnvironment(session.context, '', {}),
        workspace.sandbox,
        stackMbFor(Number.POSITIVE_INFINITY),
        session.runner.fallbackWarning,
      ]),
      stateOf([file]),
      problemState,
    );
    return new RememberedResult(problem, grounds, new LastCounterexample(problem, file, problemState));
  }

  private constructor({ workspace, descriptionPath }: Problem, grounds: string, last: LastCounterexample) {
    this.cache = workspace.sharedCache;
    this.grounds = grounds;
    this.descriptionPath = descriptionPath;
    this.lastCounterexample = last;
  }

  /** A pass says nothing of a counterexample that was found after it. */
  private get recipe(): string {
    return hashOf(this.grounds, this.lastCounterexample.inputHash ?? '');
  }

  recall(): CheckedSolution | undefined {
    const earlier = this.cache.find<CheckedSolution>(this.recipe)?.facts;
    const kept = earlier?.counterexample?.file;
    return kept && !isFile(kept) ? undefined : earlier;
  }

  forget(): void {
    this.cache.forget(this.recipe);
  }

  /** `programs` are all that were built for the result, and `began` is when that started. */
  async keep(result: CheckedSolution, programs: Program[], began: number): Promise<void> {
    this.forget();
    const watched = new Set(programs.flatMap((program) => program.watched));
    for (const program of programs) {
      const filesRead = await filesReadBy(program, program.dependencies[0] === this.descriptionPath);
      if (filesRead === undefined) return;
      for (const path of filesRead) watched.add(path);
    }
    if (wasAnySavedSince([...watched], began)) return;
    await this.cache.entry(this.recipe, async () => ({ facts: result, watched: [...watched] }));
  }
}
