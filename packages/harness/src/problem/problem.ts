import { basename, join, resolve } from 'node:path';
import { ReefError } from '../core/errors.ts';
import { readSettings } from '../core/json-file.ts';
import { listFiles } from '../core/list-files.ts';
import { isFile, shownPath, statIfPresent, stemOf } from '../core/paths.ts';
import { languageOf } from '../language/languages.ts';
import { type Comparison, parseComparison } from './comparison.ts';
import { HELPER_ROLES, type HelperRole, type ProblemSettings, problemSettings } from './settings.ts';
import { type FileSolver, findSolvers } from './solvers.ts';
import { currentWorkspace, findWorkspaceRoot, openWorkspace, type Workspace } from './workspace.ts';

/** A checker, an interactor or a validator. */
export interface Helper {
  path: string;
  /** `function` is a TypeScript or JavaScript checker that exports `check`. */
  protocol: 'testlib' | 'kattis' | 'function';
  args: string[];
}

export interface Problem {
  id: string;
  folder: string;
  workspace: Workspace;
  settings: ProblemSettings;
  comparison: Comparison;
  solvers: FileSolver[];
  checker?: Helper;
  interactor?: Helper;
  validator?: Helper;
  generatorPaths: string[];
  descriptionPath?: string;
  benchPath?: string;
  /** Where else installed packages are, for a problem that was never installed itself. */
  nodePaths?: string[];
  warnings: string[];
}

/** Reads everything but the cases, which `--cases` may replace. */
export async function loadProblem(folder: string, id = basename(folder).normalize()): Promise<Problem> {
  const root = findWorkspaceRoot(folder);
  const workspace = await (root === undefined ? currentWorkspace() : openWorkspace(root));
  const settingsPath = join(folder, 'problem.json');
  const settings = statIfPresent(settingsPath) ? await readSettings(settingsPath, problemSettings) : {};
  const files = listFiles(folder);
  const [checker, interactor, validator] = HELPER_ROLES.map((role) =>
    findHelper(role, folder, files, settings, workspace),
  );
  const helpers = [checker, interactor, validator].flatMap((helper) => helper?.path ?? []);
  const { solvers, warnings } = findSolvers(folder, workspace.languages, settings, helpers);
  for (const name of Object.keys(settings.expect ?? {})) {
    if (solvers.some(({ path }) => name === basename(path) || name === stemOf(path))) continue;
    warnings.push(`${shownPath(settingsPath)} expects a verdict of "${name}", but there is no such solver.`);
  }
  const { compare = 'lines' } = settings;
  const ownFile = (name: string) => files.find((path) => basename(path) === name);
  return {
    id,
    folder,
    workspace,
    settings,
    comparison: typeof compare === 'string' ? (parseComparison(compare) as Comparison) : compare,
    solvers,
    checker,
    interactor,
    validator,
    generatorPaths: listFiles(join(folder, 'generators')).filter((path) => languageOf(path, workspace.languages)),
    descriptionPath: ownFile('input.ts'),
    benchPath: ownFile('bench.ts'),
    warnings,
  };
}

function findHelper(
  role: HelperRole,
  folder: string,
  files: string[],
  settings: ProblemSettings,
  { languages }: Workspace,
): Helper | undefined {
  const { file, protocol, args = [] } = settings[role] ?? {};
  const found = file
    ? [resolve(folder, file)]
    : files.filter((path) => stemOf(path) === role && languageOf(path, languages));
  if (found.length > 1) {
    throw new ReefError(
      `${found.map(shownPath).join(' and ')} are both ${role}s. Name one as "${role}.file" in problem.json.`,
    );
  }
  const [path] = found;
  if (path === undefined && settings[role] === undefined) return undefined;
  if (path === undefined || !isFile(path)) {
    throw new ReefError(
      `${shownPath(join(folder, 'problem.json'))} asks for the ${role} ${file ?? `${role}.*`}, which is not there.`,
    );
  }
  // Never guess testlib for a script: one that only defines functions exits 0, which would accept everything.
  const isFunction = role === 'checker' && languageOf(path, languages)?.kind === 'script';
  return { path, args, protocol: protocol ?? (isFunction ? 'function' : 'testlib') };
}
