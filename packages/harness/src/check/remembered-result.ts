import { statSync } from 'node:fs';
import { BUILD } from '@reef/core/assets';
import type { Cache } from '@reef/core/cache/cache';
import { stampOf, stateOf } from '@reef/core/cache/file-state';
import { hashOf } from '@reef/core/hash';
import { listFilesDeep } from '@reef/core/list-files';
import { isFile, isInside, statIfPresent } from '@reef/core/paths';
import { MB } from '@reef/core/read-file';
import type { Program } from '@reef/languages/program';
import { languageFor, readSource } from '@reef/languages/source-file';
import type { Problem } from '@reef/problem/problem';
import type { CheckedSolution } from '@reef/results/check-document';
import type { Session } from '../judge/session.ts';

/** A source that finds files by its own place may read any of them, and nothing can say which. */
const READS_AROUND = /sys\.path|__file__|__dirname|import\.meta/;

/** What an earlier run found for one solution, kept while nothing that it rests on has changed. */
export class RememberedResult {
  private readonly cache: Cache;
  private readonly recipe: string;
  private readonly isKept: boolean;

  static async open(session: Session, problem: Problem, file: string, budget: unknown): Promise<RememberedResult> {
    const { workspace, folder, libraries, references, generators, validators, checker, interactor } = problem;
    const sources = [{ path: file }, ...references, ...generators, ...validators, checker, interactor];
    const languages = [
      ...new Set(sources.flatMap((source) => (source && languageFor(source, workspace.languages)) ?? [])),
    ];
    const toolchains = await Promise.all(languages.map((language) => session.builder(workspace).toolchain(language)));
    const others = listFilesDeep(folder).filter((path) => path !== file);
    const isSmall = (path: string) => (statIfPresent(path)?.size ?? 0) < MB;
    const shared = [
      ...libraries,
      ...problem.includeFolders.flatMap((place) => (isInside(folder, place) ? [] : listFilesDeep(place))),
    ];
    const recipe = hashOf(
      'check',
      BUILD.id,
      JSON.stringify([budget, languages, toolchains, workspace.allowances, session.runner.fallbackWarning]),
      stateOf([file, ...others.filter(isSmall)]),
      stampOf([...others.filter((path) => !isSmall(path)), ...shared]),
    );
    return new RememberedResult(workspace.sharedCache, recipe, !READS_AROUND.test(await readSource(file)));
  }

  private constructor(cache: Cache, recipe: string, isKept: boolean) {
    this.cache = cache;
    this.recipe = recipe;
    this.isKept = isKept;
  }

  recall(): CheckedSolution | undefined {
    const earlier = this.cache.find<CheckedSolution>(this.recipe)?.facts;
    const kept = earlier?.counterexample?.file;
    return kept && !isFile(kept) ? undefined : earlier;
  }

  /** `programs` were built for the result, and `began` is when that started. */
  async keep(result: CheckedSolution, programs: Program[], began: number): Promise<void> {
    const watched = [...new Set(programs.flatMap((program) => program.watched))];
    const wasSavedMeanwhile = watched.some((path) => isFile(path) && statSync(path).ctimeMs > began);
    this.cache.forget(this.recipe);
    if (this.isKept && !wasSavedMeanwhile)
      await this.cache.entry(this.recipe, async () => ({ facts: result, watched }));
  }
}
