import { basename, dirname, extname, join } from 'node:path';
import { FileError } from '@reef/core/errors';
import { CONFIG_LIMIT_MB, parseAs, readJson } from '@reef/core/json-file';
import { ancestors, isFile, isInside, relativePath, stemOf } from '@reef/core/paths';
import { isHeader, readSource, type SourceFile } from '@reef/languages/source-file';
import { COARSE_VERDICTS } from '@reef/results/verdict';
import * as z from 'zod/mini';
import type { CaseSpec } from '../case-spec.ts';
import { nameGiver, packageId, safeFileName } from '../names.ts';
import { plannedCases } from '../planned-cases.ts';
import { type Header, makeProblem, type Problem } from '../problem.ts';
import { type Expectation, foreignLimit, MAX_TIME_LIMIT_MS, missingLimits, type PlanEntry } from '../settings.ts';
import { fileSolver, inOrder } from '../solvers.ts';
import type { Workspace } from '../workspace.ts';
import { ForeignFolder } from './foreign-folder.ts';
import { type Info, paramsHeader, readInfo } from './library-checker-info.ts';

/** The judge has this for every problem. */
const MEMORY_LIMIT_MB = 1024;
const STANDARD = 17;
/** Its own tool has no memory limit, so a solution that it calls too slow may pass that limit first. */
const VERDICTS: typeof COARSE_VERDICTS = { ...COARSE_VERDICTS, TLE: ['TLE', 'MLE'] };
interface Package {
  source: ForeignFolder;
  problem: Problem;
  info: Info;
}

/** The checkout that a folder lies in. Its `common` folder has the headers that all problems use. */
export function libraryCheckerRootOf(folder: string): string | undefined {
  return ancestors(folder).find((above) =>
    ['common/random.h', 'common/testlib.h'].every((name) => isFile(join(above, name))),
  );
}

/** A problem of Library Checker. Its generated cases become a plan, with the hashes that they must have. */
export async function readLibraryChecker(folder: string, workspace: Workspace): Promise<Problem> {
  const root = libraryCheckerRootOf(folder);
  if (root === undefined)
    throw new FileError(
      folder,
      (name) => `${name} is a Library Checker problem, and needs the "common" folder of its checkout above it.`,
    );
  const source = new ForeignFolder(root);
  const info = await readInfo(requireFile({ source, problem: { folder } }, 'info.toml'));
  const origin = { site: 'library-checker', id: basename(folder) };
  const common = join(root, 'common');
  const problem = makeProblem({
    id: packageId(origin.id, origin),
    origin,
    folder,
    workspace,
    settings: {
      title: info.title,
      timeLimitMs: foreignLimit(info.timelimit, 1000, MAX_TIME_LIMIT_MS),
      memoryLimitMb: MEMORY_LIMIT_MB,
      allowances: false,
      countsWaiting: true,
    },
    foreign: { root: source.root, paths: [folder, common] },
  });
  const pack = { source, problem, info };
  await requireFreshParams(pack);
  problem.includeFolders.unshift(common);
  problem.headers = headersOf(pack, common);
  problem.checker = { ...programAt(pack, info.checker), protocol: 'testlib', args: [] };
  problem.validators = [{ ...programAt(pack, info.verifier), protocol: 'testlib', args: [] }];
  addSolutions(pack);
  await addCases(pack);
  problem.skipped.push(...missingLimits(problem.settings), ...source.refusals(workspace.context.show));
  return problem;
}

function requireFile(
  { source, problem }: { source: ForeignFolder; problem: { folder: string } },
  route: string,
): string {
  const path = join(problem.folder, route);
  if (isInside(problem.folder, path) && source.has(path)) return path;
  throw new FileError(path, (name) => `${name} is missing, or lies outside the problem's folder.`);
}

/** The compiler would take such a file before the one that Reef makes. */
async function requireFreshParams({ source, problem, info }: Package): Promise<void> {
  const path = join(problem.folder, 'params.h');
  if (source.has(path) && (await readSource(path)).replaceAll('\r', '') !== paramsHeader(info))
    throw new FileError(
      path,
      (name) => `${name} does not fit the "params" of info.toml. Delete it: Reef makes its own.`,
    );
}

/** They keep their layout, so that an include such as "../lib/tree.h" still works in a copy. */
function headersOf({ source, problem, info }: Package, common: string): Header[] {
  const copy = (path: string, copyAs: string): Header => ({ content: { kind: 'file', path }, copyAs });
  const own = source.filesDeep(problem.folder).map((path) => copy(path, relativePath(problem.folder, path)));
  const shared = source.files(common).map(({ name, path }) => copy(path, `src/${name}`));
  return [
    ...[...own, ...shared].filter(({ copyAs }) => isHeader(copyAs) && !/^(params\.h$|grader\/)/.test(copyAs)),
    { content: { kind: 'text', text: paramsHeader(info) }, copyAs: 'params.h' },
  ];
}

function programAt(pack: Package, route: string): SourceFile {
  const path = requireFile(pack, route);
  if (extname(path) !== '.cpp') return { path };
  const home = dirname(route);
  const hasHeadersBeside = pack.problem.headers?.some(({ copyAs }) => copyAs.startsWith(`${home}/`));
  return {
    path,
    standard: STANDARD,
    madeHeaders: { 'params.h': paramsHeader(pack.info) },
    headersAt: hasHeadersBeside ? home : undefined,
  };
}

function addSolutions(pack: Package): void {
  const { source, problem, info } = pack;
  const solverName = nameGiver();
  const others = info.solutions.filter(({ name }) => name !== 'correct.cpp');
  for (const solution of [{ name: 'correct.cpp' }, ...others] as Info['solutions']) {
    const program = programAt(pack, `sol/${solution.name}`);
    if (solution.function) {
      const grader = dirname(requireFile(pack, 'grader/grader.cpp'));
      Object.assign(program, { includeFolders: [grader], parts: source.filesDeep(grader) });
    }
    const name = solverName(stemOf(safeFileName(solution.name)));
    problem.solvers.push({
      ...fileSolver(program, name, expectationOf(solution)),
      copyAs: name + extname(program.path),
    });
  }
  problem.references = problem.solvers.slice(0, 1);
  problem.solvers = inOrder(problem.solvers, problem.references);
}

function expectationOf({ expect = 'AC', allow_wa, allow_re, allow_tle }: Info['solutions'][number]): Expectation {
  const permits = [allow_wa && VERDICTS.WA, allow_re && VERDICTS.RE, allow_tle && VERDICTS.TLE].flatMap(
    (some) => some || [],
  );
  if (expect === 'AC' && permits.length === 0) return 'AC';
  return {
    gets: expect === 'AC' ? undefined : VERDICTS[expect],
    permits: permits.length > 0 ? permits : undefined,
  };
}

async function addCases(pack: Package): Promise<void> {
  const { source, problem, info } = pack;
  const hashPath = join(problem.folder, 'hash.json');
  const hashes = source.has(hashPath)
    ? parseAs(z.record(z.string(), z.string()), await readJson(hashPath, CONFIG_LIMIT_MB), hashPath)
    : undefined;
  const names: string[] = [];
  const stored: CaseSpec[] = [];
  const plan: PlanEntry[] = [];
  for (const test of info.tests) {
    const stem = stemOf(safeFileName(test.name));
    const isStored = extname(test.name) === '.in';
    if (!isStored) problem.planGenerators.push({ ...programAt(pack, `gen/${test.name}`), name: stem });
    for (let index = 0; index < test.number; index++) {
      const ending = `_${String(index).padStart(2, '0')}`;
      const [name, file] = [stem + ending, stemOf(test.name) + ending];
      const sha256 = hashes && { input: hashes[`${file}.in`], answer: hashes[`${file}.out`] };
      names.push(name);
      if (isStored) {
        const input = { kind: 'file', path: requireFile(pack, `gen/${file}.in`) } as const;
        stored.push({ name, input, answer: { kind: 'reference' }, sha256 });
      } else plan.push({ name, generator: stem, args: [String(index)], sha256 });
    }
  }
  if (plan.length > 0)
    Object.assign(problem.settings, { plan, planOnly: problem.planGenerators.map(({ name }) => name) });
  const taken = stored.map(({ name }) => name);
  const specs = [...stored, ...plannedCases(problem, taken, join(problem.folder, 'info.toml'))];
  specs.sort((a, b) => names.indexOf(a.name) - names.indexOf(b.name));
  const unproven = specs.filter(({ sha256 }) => !sha256?.input || !sha256.answer).map(({ name }) => name);
  if (unproven.length > 0)
    problem.warnings.push(
      `${problem.id}: hash.json has no hashes for ${hashes ? unproven.join(', ') : 'any case'}, so Reef cannot tell whether it makes the judge's cases.`,
    );
  problem.cases = () => ({ cases: specs, warnings: [] });
}
