import { basename, join, resolve } from 'node:path';
import { ReefError } from '@reef/core/errors';
import { readSettings } from '@reef/core/json-file';
import { listFiles, listFilesDeep } from '@reef/core/list-files';
import { isFile, isFolder, relativePath, statIfPresent, stemOf } from '@reef/core/paths';
import { readBytes } from '@reef/core/read-file';
import { languageOf } from '@reef/languages/languages';
import { SOURCE_LIMIT_MB } from '@reef/languages/program';
import type { SourceFile } from '@reef/languages/source-file';
import { byNameAsText, type CaseSpec, EMPTY_INPUT, specOf } from '../case-spec.ts';
import { findStoredCases, isStarter } from '../cases.ts';
import { cleanBytes } from '../clean-text.ts';
import { toleranceWarnings } from '../comparison.ts';
import { inGroups } from '../groups.ts';
import { namesAmong } from '../names.ts';
import { originOfSettings } from '../origin.ts';
import { plannedCases } from '../planned-cases.ts';
import type { Helper, Problem } from '../problem.ts';
import { makeProblem } from '../problem.ts';
import type { HelperRole, ProblemSettings } from '../settings.ts';
import { HELPER_ROLES, problemSettings } from '../settings.ts';
import type { FileSolver } from '../solvers.ts';
import { expectationFor, fileSolver, inOrder } from '../solvers.ts';
import type { Workspace } from '../workspace.ts';
import { looseRoleOf } from './loose-names.ts';
import { misnamedFiles } from './misnamed-files.ts';

const NOT_A_SOLVER = /\.(test|spec|d|config)\.[cm]?[jt]s$/i;
const PART_NAMES = ['input', 'bench', ...HELPER_ROLES];

interface Reading {
  folder: string;
  files: string[];
  settings: ProblemSettings;
  workspace: Workspace;
}

export async function readProblemSettings(folder: string): Promise<ProblemSettings> {
  const path = join(folder, 'problem.json');
  return statIfPresent(path) ? readSettings(path, problemSettings) : {};
}

/** Reef's own layout, of which a plain folder with sources and cases is the simplest form. */
export async function readReef(folder: string, id: string, workspace: Workspace): Promise<Problem> {
  const settings = await readProblemSettings(folder);
  const reading = { folder, files: listFiles(folder), settings, workspace };
  const [checker, interactor, validator] = HELPER_ROLES.map((role) => findHelper(reading, role, settings[role]));
  const more = (settings.moreValidators ?? []).map((given) => findHelper(reading, 'validator', given));
  const validators = [validator, ...more].filter((helper) => helper !== undefined);
  const helpers = [checker, interactor, ...validators].flatMap((helper) => helper?.path ?? []);
  const solvers = findSolvers(reading, helpers);
  const named = (name: string) => solvers.filter(({ path }) => name === basename(path) || name === stemOf(path));
  const byRole = (role: string) =>
    isFolder(join(folder, 'solvers'))
      ? []
      : reading.files.filter((path) => languageOf(path, workspace.languages) && looseRoleOf(path) === role);
  const referenceFiles = byRole('reference');
  const trusted = (settings.references ?? ['reference']).flatMap(named);
  const references =
    trusted.length > 0 || settings.references ? trusted : solvers.filter(({ path }) => referenceFiles.includes(path));
  const generators = [
    ...listFiles(join(folder, 'generators')).filter((path) => languageOf(path, workspace.languages)),
    ...byRole('generator'),
  ];
  const generatorName = namesAmong(generators);
  const programs = generators.map((path) => ({ ...sourceAt(reading, path), name: generatorName(path) }));
  const isPlanOnly = ({ name }: { name: string }) => settings.planOnly?.includes(name);
  const ownFile = (name: string) => reading.files.find((path) => basename(path) === name);
  const absent = (names: string[], says: string) =>
    names
      .filter((name) => named(name).length === 0)
      .map(
        (name) =>
          `${workspace.context.show(join(folder, 'problem.json'))} ${says} "${name}", but there is no such solver.`,
      );
  const problem: Problem = makeProblem({
    id,
    origin: originOfSettings(settings, basename(folder)),
    folder,
    workspace,
    settings,
    solvers: inOrder(solvers, references),
    references,
    checker,
    interactor,
    validators,
    generators: programs.filter((program) => !isPlanOnly(program)),
    planGenerators: programs.filter(isPlanOnly),
    descriptionPath: ownFile('input.ts'),
    benchPath: ownFile('bench.ts'),
    cases: () => listCases(problem),
    saveTo: folder,
    misnamedFiles: misnamedFiles(folder, workspace.languages, [...helpers, ...solvers.map(({ path }) => path)]),
    warnings: [
      ...absent(Object.keys(settings.expect ?? {}), 'expects a verdict of'),
      ...absent(settings.references ?? [], 'names the reference'),
    ],
  });
  problem.includeFolders.unshift(join(folder, 'src'));
  problem.warnings.push(...toleranceWarnings(problem.comparison));
  return problem;
}

function listCases(problem: Problem): ReturnType<Problem['cases']> {
  const { folder, settings, workspace } = problem;
  const settingsPath = join(folder, 'problem.json');
  const { cases, warnings } = findStoredCases(workspace.context, folder);
  const rules = new Map(Object.entries(settings.cases ?? {}));
  const planned = plannedCases(
    problem,
    cases.map(({ name }) => name),
    settingsPath,
  );
  const stored = planned.length > 0 ? cases.filter((one) => !isStarter(one)) : cases;
  const specs: CaseSpec[] = [...stored.map(specOf), ...planned].map((spec) => ({
    ...spec,
    rules: rules.get(spec.name),
  }));
  if (specs.length === 0 && settings.noInput) specs.push(EMPTY_INPUT);
  if (settings.caseOrder === 'text') specs.sort(byNameAsText);
  return { cases: inGroups(specs, settings, settingsPath), warnings };
}

function sourceAt({ folder, settings }: Reading, path: string): SourceFile {
  const route = relativePath(folder, path);
  const { language, folder: home } = settings.sources?.[route] ?? {};
  const own = home && { includeFolders: [resolve(folder, home)], parts: listFilesDeep(resolve(folder, home)) };
  return { path, language, mayStandIn: true, standard: settings.standards?.[route], ...own };
}

/** The files in `solvers/` or, with no such folder, the source files of the problem's own. */
function findSolvers(reading: Reading, helpers: string[]): FileSolver[] {
  const { folder, files, settings, workspace } = reading;
  const home = join(folder, 'solvers');
  const paths = (
    isFolder(home)
      ? listFiles(home)
      : files.filter((path) => !PART_NAMES.includes(stemOf(path).toLowerCase()) && looseRoleOf(path) !== 'generator')
  ).filter((path) => languageOf(path, workspace.languages) && !NOT_A_SOLVER.test(path) && !helpers.includes(path));
  const nameOf = namesAmong(paths);
  return paths.map((path) => fileSolver(sourceAt(reading, path), nameOf(path), expectationFor(path, settings)));
}

function findHelper(reading: Reading, role: HelperRole, given: ProblemSettings['checker']): Helper | undefined {
  const { folder, files, workspace } = reading;
  const { file, protocol, args = [], trim } = given ?? {};
  const found = file
    ? [resolve(folder, file)]
    : files.filter((path) => stemOf(path) === role && languageOf(path, workspace.languages));
  if (found.length > 1) {
    throw new ReefError(
      `${found.map(workspace.context.show).join(' and ')} are both ${role}s. Name one as "${role}.file" in problem.json.`,
    );
  }
  const [path] = found;
  if (path === undefined && given === undefined) return undefined;
  if (path === undefined || !isFile(path)) {
    throw new ReefError(
      `${workspace.context.show(join(folder, 'problem.json'))} asks for the ${role} ${file ?? `${role}.*`}, which is not there.`,
    );
  }
  const isFunction = () =>
    role === 'checker' &&
    languageOf(path, workspace.languages)?.isCheckFunction?.(cleanBytes(readBytes(path, SOURCE_LIMIT_MB)).toString());
  return { ...sourceAt(reading, path), args, trim, protocol: protocol ?? (isFunction() ? 'function' : 'testlib') };
}
