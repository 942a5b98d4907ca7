import { basename, dirname, join } from 'node:path';
import { hashOf } from '@reef/core/hash';
import type { Entry } from '@reef/core/list-files';
import { compareNaturally } from '@reef/core/natural-order';
import { ancestors, isFile, relativePath, stemOf } from '@reef/core/paths';
import { readBytes } from '@reef/core/read-file';
import type { Language } from '@reef/languages/languages';
import { languageOf } from '@reef/languages/languages';
import { SOURCE_LIMIT_MB } from '@reef/languages/program';
import type { SourceFile } from '@reef/languages/source-file';
import { languageFor } from '@reef/languages/source-file';
import type { CaseSpec } from '../case-spec.ts';
import { byNameAsText, EMPTY_INPUT } from '../case-spec.ts';
import { nameGiver, namesAmong, safeFileName } from '../names.ts';
import type { Origin } from '../origin.ts';
import { BAEKJOON, idFor, originOfUrl } from '../origin.ts';
import type { Problem } from '../problem.ts';
import { makeProblem } from '../problem.ts';
import { foreignLimit, MAX_MEMORY_LIMIT_MB, MAX_TIME_LIMIT_MS, missingLimits } from '../settings.ts';
import type { FileSolver } from '../solvers.ts';
import { fileSolver, inOrder } from '../solvers.ts';
import type { Workspace } from '../workspace.ts';
import { ForeignFolder } from './foreign-folder.ts';

const TESTLIB = 'third_party/testlib/testlib.h';
const DEFAULT_STANDARD = 23;
const ROLE_FILE = /^(metadata\.yaml$|(validator|checker)\.cpp$|(correct|generator|singlegen)[^/]*\.\w+$)/;
const HEADER = /\.(h|hpp)$/i;
const TAGGED_LANGUAGES: Record<string, string> = {
  python3: 'python',
  pypy3: 'pypy',
  nodejs: 'javascript',
  golang: 'go',
  rust2021: 'rust',
};

/** The collection's `testcase` folder, if the path is that or lies in it. */
export function testcaseRootOf(path: string): string | undefined {
  return ancestors(path).find((above) => basename(above) === 'testcase');
}

/** `wanted` is set where the user says that it is some other tool's, so that less is proof enough. */
export function isTestcaseAc(folder: string, fileNames: string[], wanted: boolean): boolean {
  if (fileNames.includes('metadata.yaml')) return true;
  if (placeOf(folder)) return fileNames.some((name) => ROLE_FILE.test(name) || (wanted && /^testcase|\.in/.test(name)));
  return wanted && fileNames.some((name) => /^(correct|generator|singlegen)[^/]*\.\w+$/.test(name));
}

export async function readTestcaseAc(source: ForeignFolder, folder: string, workspace: Workspace): Promise<Problem> {
  const metadata = await source.yaml(join(folder, 'metadata.yaml'));
  const text = (value: unknown) => (value === undefined || value === null ? undefined : String(value));
  const url = text(metadata.externalLink);
  const origin = placeOf(folder) ?? originOutsideCollection(folder, url, text(metadata.title));
  const noInput = metadata.outputOnly === true;
  const problem = makeProblem({
    id: idFor(origin),
    origin,
    folder,
    workspace,
    settings: {
      title: text(metadata.title),
      url,
      timeLimitMs: foreignLimit(metadata.timeLimitMs ?? 2000, 1, MAX_TIME_LIMIT_MS),
      memoryLimitMb: foreignLimit(metadata.memoryLimitMb ?? 256, 1, MAX_MEMORY_LIMIT_MB),
      allowances: origin.site === BAEKJOON,
      compare: 'flat',
      noInput: noInput || undefined,
    },
  });
  const cases = sortFiles(problem, source.files(folder).sort(byNameAsText), Object(metadata.codes));
  if (noInput) Object.assign(problem, { generators: [], validators: [] });
  const canAnswer = problem.references.length > 0;
  const specs = (noInput ? [EMPTY_INPUT] : cases).map((spec) =>
    spec.answer?.kind === 'reference' && !canAnswer ? { ...spec, answer: undefined } : spec,
  );
  problem.cases = () => ({ cases: specs.toSorted((a, b) => compareNaturally(a.name, b.name)), warnings: [] });
  problem.lacksChecker = metadata.isSpecialJudge === true && problem.checker === undefined;
  if (problem.lacksChecker)
    problem.skipped.push(
      'it needs a checker and has none, so right answers that differ from the stored ones will be rejected',
    );
  addTestlib(problem);
  const libraryFolders = problem.libraries.map((path) => dirname(path));
  problem.foreign = { root: source.root, paths: [source.root, folder, ...libraryFolders] };
  problem.skipped.push(...missingLimits(problem.settings));
  return problem;
}

/** The id is the whole path below the site, as it was reached: a link is a problem of its own. */
function placeOf(folder: string): Origin | undefined {
  const root = testcaseRootOf(dirname(dirname(folder)));
  if (root === undefined) return undefined;
  const [site, ...id] = relativePath(root, folder).split('/');
  return { site: site === 'baekjoon' ? BAEKJOON : site, id: id.join('/') };
}

/** A link may be a whole contest's, so only Baekjoon's is taken at its word. */
function originOutsideCollection(folder: string, url: string | undefined, title = ''): Origin {
  const linked = originOfUrl(url);
  if (linked?.site === BAEKJOON) return linked;
  const name = basename(folder);
  if (linked === undefined && /^\d+$/.test(name)) return { site: BAEKJOON, id: name };
  return { site: linked?.site ?? 'testcase', id: `${name}-${hashOf(title, url ?? '').slice(0, 6)}` };
}

/** Gives each file its role in the problem, and returns the cases. */
function sortFiles(problem: Problem, files: Entry[], codes: Record<string, unknown>): CaseSpec[] {
  const { languages } = problem.workspace;
  const named = (name: string) => files.find((file) => file.name === name);
  const answerOf = (name: string) => {
    if (name.startsWith('singlegen')) return named(`${name}.out`) ?? named(`${stemOf(name)}.out`);
    if (name.includes('.in')) return named(name.replace('.in', '.out'));
    return name.startsWith('testcase') ? (named(`${name}.out`) ?? named(`${stemOf(name)}.out`)) : undefined;
  };
  const answers = new Set(files.flatMap((file) => (answerOf(file.name) === file ? [] : answerOf(file.name))));
  const headers = files.filter(({ name }) => HEADER.test(name)).map(({ path }) => path);
  const pathsOf = (role: RegExp) => files.filter(({ name }) => role.test(name)).map(({ path }) => path);
  const caseName = nameGiver();
  const cases: CaseSpec[] = [];
  for (const file of files) {
    const { name, path } = file;
    if (name === 'metadata.yaml' || answers.has(file) || HEADER.test(name)) continue;
    const program = sourceOf(path, codes[name], headers, languages);
    const runnable = languageFor(program, languages) !== undefined;
    const given = answerOf(name);
    const answer = given ? ({ kind: 'file', path: given.path } as const) : ({ kind: 'reference' } as const);
    if (/^(correct|rejected)/.test(name) && !/\.(txt|in|out)$/.test(name)) {
      const expected = name.startsWith('correct') ? 'AC' : 'breakable';
      if (runnable)
        problem.solvers.push(fileSolver(program, namesAmong(pathsOf(/^(correct|rejected)/))(path), expected));
      else problem.skipped.push(`${name}, whose language reef.config.json does not have`);
    } else if (runnable && name.startsWith('generator')) {
      problem.generators.push({ ...program, name: namesAmong(pathsOf(/^generator/))(path) });
    } else if (runnable && name.startsWith('singlegen')) {
      cases.push({ name: caseName(stemOf(safeFileName(name))), input: { kind: 'program', source: program }, answer });
    } else if (runnable && /^validator\.\w+$/.test(name)) {
      problem.validators.push({ ...program, protocol: 'testlib', args: [] });
    } else if (runnable && /^checker\.\w+$/.test(name)) {
      problem.checker = { ...program, protocol: 'testlib', args: [], trim: true };
    } else if (!runnable && !name.includes('.out') && /^testcase|\.in|^singlegen.*\.txt$/.test(name)) {
      const stem = safeFileName(name)
        .replace(/\.in(?=\.|$)/, '')
        .replace(/\.txt$/, '');
      cases.push({ name: caseName(stem), input: { kind: 'file', path }, answer });
    } else if (name !== 'description.md') problem.skipped.push(`${name} is not a file that Reef can use`);
  }
  // C++ first, so that the quickest of them computes the answers.
  const isCpp = (solver: FileSolver) => Number(languageFor(solver, languages)?.name === 'cpp');
  problem.references = problem.solvers.filter(({ mayPass }) => !mayPass).sort((a, b) => isCpp(b) - isCpp(a));
  problem.solvers = inOrder(problem.solvers, problem.references);
  return cases;
}

function sourceOf(path: string, tag: unknown, headers: string[], languages: Language[]): SourceFile {
  const [, family, year] = /^(cpp|c)(\d\d)/.exec(String(tag)) ?? [];
  const byExtension = languageOf(path, languages)?.name;
  const name = family ?? (typeof tag === 'string' ? (TAGGED_LANGUAGES[tag] ?? tag) : byExtension);
  return {
    path,
    language: name === byExtension ? undefined : name,
    mayStandIn: true,
    standard: year ? Number(year) : name === 'cpp' ? DEFAULT_STANDARD : undefined,
    parts: name === 'cpp' || name === 'c' ? headers : undefined,
  };
}

function addTestlib(problem: Problem): void {
  const { folder, generators, validators, checker, includeFolders } = problem;
  const checkout = ancestors(folder).find(
    (above) => isFile(join(above, TESTLIB)) && new ForeignFolder(above).allows(join(above, TESTLIB)),
  );
  if (checkout !== undefined) {
    problem.libraries.push(join(checkout, TESTLIB));
    problem.includeFolders.unshift(dirname(join(checkout, TESTLIB)));
    return;
  }
  const isUsed = [...generators, ...validators, checker].some(
    (helper) => helper && readBytes(helper.path, SOURCE_LIMIT_MB).includes('testlib.h'),
  );
  if (isUsed && ![folder, ...includeFolders].some((place) => isFile(join(place, 'testlib.h'))))
    problem.skipped.push(`${TESTLIB} was not found above it: put testlib.h in the workspace's include/`);
}
