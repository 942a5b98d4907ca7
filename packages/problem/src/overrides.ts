import { resolve } from 'node:path';
import { ReefError } from '@reef/core/errors';
import { isFile, realPath } from '@reef/core/paths';
import { languageOf } from '@reef/languages/languages';
import type { Problem } from './problem.ts';
import { checkSolverWords, matchSolvers } from './solvers.ts';
/** Parts of a problem that the command line replaces. */
export interface Overrides {
  function?: string;
  reference?: string;
  /** Names of the problem's own generators, or files. */
  generator?: string[];
  validator?: string;
}

/** The problem with those parts, and the names of the generators that were asked for. */
export function withOverrides(problem: Problem, flags: Overrides): { problem: Problem; generators?: string[] } {
  const changed = {
    ...problem,
    generators: [...problem.generators],
    settings: { ...problem.settings, function: flags.function ?? problem.settings.function },
  };
  const sourceAt = (word: string, flag: string) => {
    if (isFile(word) && languageOf(word, problem.workspace.languages)) return { path: resolve(word) };
    throw new ReefError(`${flag} ${word} is not a source file in a language that Reef has.`);
  };
  if (flags.reference !== undefined) {
    const home = { ...problem, solvers: [...new Set([...problem.solvers, ...problem.references])] };
    checkSolverWords([home], [flags.reference]);
    changed.references = matchSolvers(home, flags.reference).slice(0, 1);
  }
  if (flags.validator !== undefined)
    changed.validators = [{ ...sourceAt(flags.validator, '--validator'), protocol: 'testlib', args: [] }];
  const generators = flags.generator?.map((word) => {
    if (!isFile(word) || problem.generators.some(({ name }) => name === word)) return word;
    const own = changed.generators.find(({ path }) => realPath(path) === realPath(word));
    if (own === undefined) changed.generators.push({ ...sourceAt(word, '--generator'), name: word });
    return own?.name ?? word;
  });
  return { problem: changed, generators };
}
