import { ReefError } from '@reef/core/errors';
import { canBundle } from '@reef/languages/builder';
import { languageFor } from '@reef/languages/source-file';
import type { CaseSpec } from '@reef/problem/case-spec';
import { answerPathFor } from '@reef/problem/cases';
import { loadPlace } from '@reef/problem/load';
import { locateProblems } from '@reef/problem/locate';
import type { Problem } from '@reef/problem/problem';
import type { Operation } from '../operation.ts';
import type { ListOptions } from '../options.ts';

export interface OutlinedCase {
  name: string;
  /** Its files, if it is stored. The answer's need not be there yet. */
  files?: { input: string; answer: string };
}

export interface OutlinedSolver {
  name: string;
  path: string;
  /** Whether some case may, or must, reject it. */
  mayFail: boolean;
  canBundle: boolean;
  /** Whether only a build with run-time checks names the line of a crash. */
  needsDebugBuild: boolean;
}

export interface OutlinedProblem {
  id: string;
  title?: string;
  /** What names it to another operation: its folder, or its loose file. */
  path: string;
  folder: string;
  /** Whether Reef may change its cases. */
  isWritable: boolean;
  solvers: OutlinedSolver[];
  /** The paths of the solvers that are trusted. */
  references: string[];
  cases: OutlinedCase[];
  /** Why it cannot be read, if it cannot. */
  error?: string;
}

/** Problems with the paths of their parts, for an editor to show. It runs nothing, and an empty problem is no error. */
export async function outline({ context, workspaces }: Operation, options: ListOptions): Promise<OutlinedProblem[]> {
  const problems: OutlinedProblem[] = [];
  for (const place of locateProblems(context, options.problems ?? [])) {
    const { id, folder, file: path = folder } = place;
    const empty = { id, path, folder, isWritable: false, solvers: [], references: [], cases: [] };
    try {
      problems.push({ ...empty, ...partsOf(await loadPlace(workspaces, place)) });
    } catch (error) {
      if (!(error instanceof ReefError)) throw error;
      problems.push({ ...empty, error: context.messageOf(error) });
    }
  }
  return problems;
}

function partsOf(problem: Problem): Partial<OutlinedProblem> {
  const solvers = problem.solvers.map((solver) => {
    const language = languageFor(solver, problem.workspace.languages);
    return {
      name: solver.name,
      path: solver.path,
      mayFail: solver.expectedRejections.length > 0,
      canBundle: language !== undefined && canBundle(language),
      needsDebugBuild: language?.kind === 'c' || language?.kind === 'cpp',
    };
  });
  return {
    title: problem.settings.title,
    isWritable: problem.saveTo !== undefined,
    solvers,
    references: problem.references.map(({ path }) => path),
    cases: problem.cases().cases.map(outlinedCase),
  };
}

function outlinedCase({ name, input, answer }: CaseSpec): OutlinedCase {
  if (input.kind !== 'file') return { name };
  return {
    name,
    files: { input: input.path, answer: answer?.kind === 'file' ? answer.path : answerPathFor(input.path) },
  };
}
