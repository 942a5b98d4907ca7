// The brute force and the generator that lie beside a source.
import { dirname } from 'node:path';
import { listFiles } from '@reef/core/list-files';
import { stemOf } from '@reef/core/paths';
import { languageOf } from '@reef/languages/languages';
import type { SourceFile } from '@reef/languages/source-file';
import { namesAmong } from '../names.ts';
import type { Problem } from '../problem.ts';
import { expectationFor, fileSolver } from '../solvers.ts';
import { type LooseRole, looseRoleOf, SourceNames } from './loose-names.ts';

/** The helpers that are named for the source or, with none, those of `usual` that are named for no other. */
export function ownHelpers<T extends SourceFile>(source: string, names: SourceNames, all: T[], usual = all): T[] {
  // gen_a.py is named for a.cpp too.
  const tagOf = ({ path }: T) => stemOf(path).replace(/^(gen|brute|naive)[a-z]*[-_.]/i, '');
  const isUsable = (helper: T) => names.otherOwnerOf(tagOf(helper), source) === undefined;
  const named = all.filter((helper) => isUsable(helper) && names.namedIn(tagOf(helper)).includes(source));
  return named.length > 0 ? named : usual.filter(isUsable);
}

/** Where the problem has no reference or no way to make inputs, brute.* and gen.* beside the source stand in. */
export function withHelpersBeside(problem: Problem, source: string): Problem {
  const { references, generators, descriptionPath, settings, workspace } = problem;
  const lacksReference = references.length === 0 && settings.references === undefined;
  const lacksGenerator = generators.length === 0 && descriptionPath === undefined;
  if (!lacksReference && !lacksGenerator) return problem;
  const files = listFiles(dirname(source)).filter((file) => languageOf(file, workspace.languages));
  const names = new SourceNames(files);
  const beside = (role: LooseRole) => {
    const paths = files.filter((file) => looseRoleOf(file) === role);
    const nameOf = namesAmong(paths);
    return ownHelpers(
      source,
      names,
      paths.map((path) => ({ path, name: nameOf(path) })),
    );
  };
  return {
    ...problem,
    references: lacksReference
      ? beside('reference').map((file) => fileSolver(file, file.name, expectationFor(file.path, settings)))
      : references,
    generators: lacksGenerator ? beside('generator') : generators,
  };
}
