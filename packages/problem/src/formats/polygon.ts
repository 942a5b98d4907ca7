import { basename, dirname, extname, join } from 'node:path';
import { FileError } from '@reef/core/errors';
import { relativePath, stemOf } from '@reef/core/paths';
import { MB } from '@reef/core/read-file';
import { isHeader, languageFor, type SourceFile } from '@reef/languages/source-file';
import type { XmlElement } from '@rgrove/parse-xml';
import type { CaseSpec } from '../case-spec.ts';
import { inGroups } from '../groups.ts';
import { nameGiver, packageId, safeFileName } from '../names.ts';
import { plannedCases } from '../planned-cases.ts';
import { type Helper, makeProblem, type Problem } from '../problem.ts';
import type { Expectation, ProblemSettings } from '../settings.ts';
import { foreignLimit, MAX_MEMORY_LIMIT_MB, MAX_TIME_LIMIT_MS, missingLimits, PLAIN_FILE_NAME } from '../settings.ts';
import { fileSolver, inOrder } from '../solvers.ts';
import type { Workspace } from '../workspace.ts';
import { ForeignFolder } from './foreign-folder.ts';
import { generatorNameOf, groupsOfTests, type PolygonTest, testsOf } from './polygon-cases.ts';
import { elementsAt, readProblemXml, textAt } from './polygon-xml.ts';

/** Polygon has no OLE, and its checkers may call a wrong format either WA or PE. */
const EXPECTED: Record<string, Expectation> = {
  main: 'AC',
  accepted: 'AC',
  rejected: 'rejected',
  'wrong-answer': ['WA', 'PE', 'OLE'],
  'presentation-error': ['PE', 'WA'],
  'time-limit-exceeded': 'TLE',
  'memory-limit-exceeded': 'MLE',
  'time-limit-exceeded-or-accepted': { permits: 'TLE' },
  'time-limit-exceeded-or-memory-limit-exceeded': ['TLE', 'MLE'],
};

interface Package {
  source: ForeignFolder;
  problem: Problem;
  root: XmlElement;
}

/** A Polygon package, standard or full. Its XML may name any path, so nothing outside its own folder is read. */
export async function readPolygon(folder: string, workspace: Workspace): Promise<Problem> {
  const source = new ForeignFolder(folder);
  const xmlPath = join(folder, 'problem.xml');
  if (!source.has(xmlPath)) throw new FileError(xmlPath, (name) => `${name} is not a file of the package.`);
  const root = await readProblemXml(xmlPath);
  if (Number(elementsAt(root, 'judging')[0].attributes['run-count']) > 1)
    throw new FileError(folder, (name) => `${name} runs each solution twice, which Reef cannot judge.`);
  const testsets = elementsAt(root, 'judging/testset');
  const testset = testsets.find(({ attributes }) => attributes.name === 'tests') ?? testsets[0];
  const settings = settingsOf(root, testset);
  const { url, 'short-name': shortName = basename(folder) } = root.attributes;
  const origin = { site: 'polygon', id: url ?? `${shortName}: ${settings.title ?? ''}` };
  const id = packageId(shortName, origin);
  const problem = makeProblem({
    id,
    origin,
    folder,
    workspace,
    settings,
    foreign: { root: source.root, paths: [folder] },
  });
  const pack = { source, problem, root };
  const headers = elementsAt(root, 'files/resources/file')
    .map(({ attributes: { path = '' } }) => join(folder, path))
    .filter((path) => isHeader(path) && source.has(path));
  problem.headers = headers.map((path) => ({ content: { kind: 'file', path }, copyAs: `src/${basename(path)}` }));
  problem.includeFolders.unshift(...new Set(headers.map((path) => dirname(path))));
  addSolutions(pack);
  [problem.checker] = helpersAt(pack, 'assets/checker');
  [problem.interactor] = helpersAt(pack, 'assets/interactor');
  const testsetArgs = ['--testset', testset.attributes.name ?? 'tests'];
  problem.validators = elementsAt(root, 'assets/validators/validator').flatMap((element) => {
    const program = programOf(pack, element);
    return program ? { ...program, protocol: 'testlib', args: testsetArgs } : [];
  });
  addCases(pack, testset, testsOf(source, folder, testset));
  problem.skipped.push(
    ...testsets.filter((other) => other !== testset).map(({ attributes }) => `the test set "${attributes.name}"`),
    ...missingLimits(settings),
  );
  return problem;
}

function settingsOf(root: XmlElement, testset: XmlElement): ProblemSettings {
  const names = elementsAt(root, 'names/name').map(({ attributes }) => attributes);
  const { attributes: judging } = elementsAt(root, 'judging')[0];
  const named = (file = '') => (PLAIN_FILE_NAME.test(file) && !/^std(in|out)$/.test(file) ? file : undefined);
  return {
    title: (names.find(({ language }) => language === 'english') ?? names[0])?.value,
    timeLimitMs: foreignLimit(textAt(testset, 'time-limit'), 1, MAX_TIME_LIMIT_MS),
    memoryLimitMb: foreignLimit(textAt(testset, 'memory-limit'), 1 / MB, MAX_MEMORY_LIMIT_MB),
    inputFile: named(judging['input-file']),
    outputFile: named(judging['output-file']),
    allowances: false,
  };
}

/** Nothing, with a note, if its source is missing or in a language that Reef lacks. */
function programOf({ source, problem }: Package, element: XmlElement): SourceFile | undefined {
  const { path: route = '', type = '' } = elementsAt(element, 'source')[0]?.attributes ?? {};
  const path = join(problem.folder, route);
  const standard = /^cpp\..*\+\+(11|14|17|20|23)\b/.exec(type)?.[1];
  const language = /^python\.(pypy)?2/.test(type) ? 'python2' : type.startsWith('python.pypy') ? 'pypy' : undefined;
  const program = { path, language, mayStandIn: true, standard: standard ? Number(standard) : undefined };
  if (source.has(path) && languageFor(program, problem.workspace.languages)) return program;
  problem.skipped.push(`${route}, which ${source.has(path) ? 'is in no language that Reef has' : 'is missing'}`);
  return undefined;
}

/** Without its checker or its interactor, verdicts would be wrong. */
function helpersAt(pack: Package, route: string): Helper[] {
  return elementsAt(pack.root, route).map((element) => {
    const program = programOf(pack, element);
    if (program) return { ...program, protocol: 'testlib', args: [] };
    const { folder, skipped } = pack.problem;
    throw new FileError(folder, (name) => `${name} needs its ${element.name}, ${skipped.at(-1)}.`);
  });
}

function addSolutions(pack: Package): void {
  const { problem, root } = pack;
  const solverName = nameGiver();
  for (const element of elementsAt(root, 'assets/solutions/solution')) {
    const { tag = '' } = element.attributes;
    const program = programOf(pack, element);
    if (program === undefined) continue;
    if (!Object.hasOwn(EXPECTED, tag)) {
      problem.skipped.push(`${relativePath(problem.folder, program.path)}, whose tag is "${tag}"`);
      continue;
    }
    const name = solverName(stemOf(safeFileName(basename(program.path))));
    const solver = { ...fileSolver(program, name, EXPECTED[tag]), copyAs: name + extname(program.path) };
    problem.solvers.push(solver);
    if (tag === 'main') problem.references.unshift(solver);
    else if (tag === 'accepted') problem.references.push(solver);
  }
  problem.solvers = inOrder(problem.solvers, problem.references);
}

function addCases(pack: Package, testset: XmlElement, tests: PolygonTest[]): void {
  const { problem, root } = pack;
  const { settings } = problem;
  if (problem.interactor && problem.checker && tests.some(({ answer }) => answer?.kind !== 'file'))
    throw new FileError(
      problem.folder,
      (name) => `${name} is interactive, and its checker needs answers. Use Polygon's full package.`,
    );
  const plan = tests.flatMap(({ planned }) => planned ?? []);
  if (plan.length > 0) settings.plan = plan;
  problem.planGenerators = elementsAt(root, 'files/executables/executable').flatMap((element) => {
    const name = generatorNameOf(basename(elementsAt(element, 'source')[0]?.attributes.path ?? ''));
    const program = plan.some(({ generator }) => generator === name) ? programOf(pack, element) : undefined;
    return program ? { ...program, name } : [];
  });
  if (plan.length > 0) settings.planOnly = problem.planGenerators.map(({ name }) => name);
  const groups = groupsOfTests(testset, tests);
  if (groups === 'by test') problem.skipped.push('scores, since they differ test by test');
  else settings.groups = groups;
  // Where groups give no scores, the validators must still hear of them.
  const told = settings.groups || problem.validators.length === 0 ? [] : tests.filter(({ group }) => group);
  const rulesOf = (group: string) => ({
    validatorArgs: problem.validators.map(({ args }) => [...args, '--group', group]),
  });
  if (told.length > 0) settings.cases = Object.fromEntries(told.map(({ name, group = '' }) => [name, rulesOf(group)]));
  const xmlPath = join(problem.folder, 'problem.xml');
  const made = new Map(plannedCases(problem, [], xmlPath).map(({ name, input }) => [name, input]));
  const specs = tests.map(({ name, inputPath, answer }): CaseSpec => {
    const input = made.get(name) ?? { kind: 'file', path: inputPath as string };
    return { name, input, answer, rules: settings.cases?.[name] };
  });
  problem.cases = () => ({ cases: inGroups(specs, settings, xmlPath), warnings: [] });
}
