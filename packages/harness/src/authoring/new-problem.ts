import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { FileError, ReefError } from '@reef/core/errors';
import { formatJson, readSettings } from '@reef/core/json-file';
import { isFolder } from '@reef/core/paths';
import { STARTER } from '@reef/problem/cases';
import { isSafeId } from '@reef/problem/names';
import { DEFAULT_LIMITS, type ProblemSettings, problemSettings } from '@reef/problem/settings';
import type { RootedWorkspace } from '@reef/problem/workspace';
import { createFolder, packageFiles, registerOrUndo } from './problem-package.ts';
import { problemTemplate, starterSolver } from './templates.ts';

/** The name in `problems/` that this id would clash with. Package names, and some file systems, ignore case. */
export function takenName(root: string, id: string): string | undefined {
  const problems = join(root, 'problems');
  return isFolder(problems) ? readdirSync(problems).find((name) => name.toLowerCase() === id.toLowerCase()) : undefined;
}

/** Returns the paths that it made, from the problem's folder. Without a language, templates that hold a solver decide. */
export async function newProblem(workspace: RootedWorkspace, id: string, given: ProblemSettings, language?: string) {
  const { root } = workspace;
  if (!isSafeId(id)) {
    throw new ReefError(
      `${JSON.stringify(id)} cannot be a folder and package name. Use up to 64 ASCII letters, digits, "-", "_" and ".", with a letter or digit at each end.`,
    );
  }
  const taken = takenName(root, id);
  if (taken !== undefined)
    throw new FileError(join(root, 'problems', taken), (name) => `${name} already exists. Choose another id.`);
  const blanks = { id, title: given.title, url: given.url, function: given.function };
  const files = problemTemplate(root, blanks);
  const has = (prefix: string) => [...files.keys()].some((path) => path.startsWith(prefix));
  if (!has('solvers/') || (language !== undefined && !has('solvers/reference.'))) {
    const { extension, content, addsNumbers } = starterSolver(workspace, language ?? 'typescript', blanks);
    files.set(`solvers/reference${extension}`, content);
    if (addsNumbers && !has('cases/'))
      files
        .set(`cases/${STARTER.name}.in`, given.function ? STARTER.input.replace(' ', '\n') : STARTER.input)
        .set(`cases/${STARTER.name}.out`, STARTER.answer);
  }
  const inherited = files.has('problem.json')
    ? await readSettings(join(root, 'templates/problem/problem.json'), problemSettings)
    : {};
  const stated = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
  const defaults = {
    version: 1,
    title: undefined,
    url: undefined,
    timeLimitMs: DEFAULT_LIMITS.timeMs,
    memoryLimitMb: DEFAULT_LIMITS.memoryMb,
  };
  files.set('problem.json', formatJson({ ...defaults, ...inherited, ...stated }));
  for (const [path, content] of packageFiles(root, id)) if (!files.has(path)) files.set(path, content);
  const folder = createFolder(join(root, 'problems'), id, files);
  await registerOrUndo(workspace.context, root, folder);
  return { folder, paths: [...files.keys()] };
}
