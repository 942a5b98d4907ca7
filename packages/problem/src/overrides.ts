import { ReefError } from '@reef/core/errors';
import { isFile, realPath } from '@reef/core/paths';
import { languageOf } from '@reef/languages/languages';
import type { Problem } from './problem.ts';
import { matchSolvers, unknownSolver } from './solvers.ts';
/** Parts of a problem that the caller replaces. */
export interface Overrides {
  function?: string;
  reference?: string;
  /** Names of the problem's own generators, or files. */
  generators?: readonly string[];
  validator?: string;
}

/** The problem with those parts, and the names of the generators that were asked for. */
export function withOverrides(problem: Problem, overrides: Overrides): { problem: Problem; generators?: string[] } {
  const { context, languages } = problem.workspace;
  const changed = {
    ...problem,
    generators: [...problem.generators],
    settings: { ...problem.settings, function: overrides.function ?? problem.settings.function },
  };
  const sourceAt = (word: string, flag: string) => {
    const path = context.resolve(word);
    if (isFile(path) && languageOf(path, languages)) return { path };
    throw new ReefError(`${flag} ${word} is not a source file in a language that Reef has.`);
  };
  if (overrides.reference !== undefined) {
    const home = { ...problem, solvers: [...new Set([...problem.solvers, ...problem.references])] };
    const matches = matchSolvers(home, overrides.reference);
    // A folder of submissions is no reference.
    if (matches.length === 0) throw unknownSolver([home], overrides.reference);
    changed.references = matches.slice(0, 1);
  }
  if (overrides.validator !== undefined)
    changed.validators = [{ ...sourceAt(overrides.validator, '--validator'), protocol: 'testlib', args: [] }];
  const generators = overrides.generators?.map((word) => {
    if (!isFile(context.resolve(word)) || problem.generators.some(({ name }) => name === word)) return word;
    const own = changed.generators.find(({ path }) => realPath(path) === realPath(context.resolve(word)));
    if (own === undefined) changed.generators.push({ ...sourceAt(word, '--generator'), name: word });
    return own?.name ?? word;
  });
  return { problem: changed, generators };
}
