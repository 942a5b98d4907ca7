import { basename, dirname, extname, join, relative } from 'node:path';
import { FileError } from '@reef/core/errors';
import { stemOf } from '@reef/core/paths';
import { escapeRegExp } from '@reef/core/regexp';
import { languageFor, type SourceFile } from '@reef/languages/source-file';
import type { ExpectedScore } from '@reef/results/test-document';
import { COARSE_VERDICTS, type Rejection } from '@reef/results/verdict';
import { nameGiver, safeFileName } from '../names.ts';
import type { Problem } from '../problem.ts';
import type { Expectation } from '../settings.ts';
import { type FileSolver, fileSolver, inOrder } from '../solvers.ts';
import { type Package, programsIn, usable } from './kattis-programs.ts';

/** Every case must have one of the `permitted` verdicts, and some case a `required` one. Absent means any. */
interface Rule {
  permitted?: string[];
  required?: string[];
  score?: ExpectedScore;
}

const VERDICTS: Record<string, Rejection[]> = {
  WA: COARSE_VERDICTS.WA,
  TLE: COARSE_VERDICTS.TLE,
  RTE: COARSE_VERDICTS.RE,
};
const FAILURES = Object.keys(VERDICTS);
const RULES: Record<string, Rule> = {
  accepted: { permitted: ['AC'] },
  partially_accepted: { score: 'partial' },
  wrong_answer: { permitted: ['AC', 'WA'], required: ['WA'] },
  time_limit_exceeded: { permitted: ['AC', 'TLE'], required: ['TLE'] },
  run_time_error: { permitted: ['AC', 'RTE'], required: ['RTE'] },
  brute_force: { permitted: ['AC', 'TLE', 'RTE'], required: ['TLE', 'RTE'] },
  rejected: { required: FAILURES },
};
const LEGACY_RULES: Record<string, Rule> = {
  ...RULES,
  time_limit_exceeded: { permitted: ['AC', 'TLE', 'WA'], required: ['TLE'] },
  run_time_error: { required: ['RTE'] },
};
const KEYS = ['permitted', 'required', 'score', 'use_for_time_limit', 'authors', 'model_solution'];

/** Adds the submissions as solvers, each with the rule of its folder and those of submissions.yaml. Returns those that bound the time limit. */
export async function addSubmissions(problem: Problem, pack: Package, isLegacy: boolean): Promise<FileSolver[]> {
  const timed: FileSolver[] = [];
  const home = join(pack.folder, 'submissions');
  const declared = Object.entries(await pack.source.yaml(join(home, 'submissions.yaml'), pack.constants));
  const unchecked = declared.flatMap(([, keys]) => Object.keys(Object(keys)).filter((key) => !KEYS.includes(key)));
  problem.skipped.push(...unchecked.map((key) => `"${key}" in submissions/submissions.yaml`));
  const defaults = new Map(Object.entries(isLegacy ? LEGACY_RULES : RULES));
  const solverName = nameGiver();
  const routes = pack.source
    .entries(home)
    .flatMap(({ name, path }) => [name, ...pack.source.entries(path).map((inner) => `${name}/${inner.name}`)]);
  for (const [glob] of declared.filter(
    ([one]) => !defaults.has(one) && !routes.some((route) => globOf(one).test(route)),
  ))
    problem.skipped.push(`the rule for ${glob} in submissions/submissions.yaml, which matches no submission`);
  for (const { name: folder } of pack.source.entries(home).filter(({ isFolder }) => isFolder)) {
    const route = `submissions/${folder}`;
    for (const { name, source } of usable(programsIn(pack, route), `${route}/`, problem.skipped)) {
      const matches = declared.filter(([glob]) =>
        [folder, `${folder}/${name}`].some((path) => globOf(glob).test(path)),
      );
      // The folder's own name replaces parts of its rule, and any other pattern adds a rule.
      const replaced = ruleOf(matches.find(([glob]) => glob === folder)?.[1]);
      const added = matches.flatMap(([glob, keys]) => (glob === folder ? [] : ruleOf(keys)));
      const program = asJudged(pack, source);
      if (program === undefined || (!defaults.has(folder) && matches.length === 0)) {
        const cause = program ? 'has no verdict that Reef knows' : 'needs the files in include/';
        problem.skipped.push(`${route}/${name}, which ${cause}`);
        continue;
      }
      const expectation = expectationOf(
        [{ ...defaults.get(folder), ...replaced }, ...added],
        problem,
        `${route}/${name}`,
      );
      const copyAs = safeFileName(name === basename(source.path) ? name : name + extname(source.path));
      const solver = { ...fileSolver(program, solverName(stemOf(copyAs)), expectation), copyAs };
      problem.solvers.push(solver);
      if (folder === 'accepted') problem.references.push(solver);
      const mayBeSlow = solver.expectedRejections.length > 0 && !solver.forbiddenRejections?.includes('TLE');
      const isExempt = matches.some(([, keys]) => [false, 'upper'].includes(Object(keys).use_for_time_limit));
      if (isLegacy ? folder === 'accepted' : !mayBeSlow && !isExempt) timed.push(solver);
    }
  }
  problem.solvers = inOrder(problem.solvers, problem.references);
  return timed;
}

/** Kattis runs Python on PyPy, and adds the files of include/. Reef can only add those of C and C++. */
function asJudged({ source, folder, languages }: Package, program: SourceFile): SourceFile | undefined {
  const language = languageFor(program, languages)?.name;
  const included = [language === 'python' ? 'python3' : language, 'default']
    .map((name) => join(folder, 'include', String(name)))
    .find((path) => source.entries(path).length > 0);
  if (included === undefined)
    return language === 'python' ? { ...program, language: 'pypy', mayStandIn: true } : program;
  if (language !== 'cpp' && language !== 'c') return undefined;
  const added = source.filesDeep(included);
  const replaces = (own: string) =>
    added.some((path) => relative(included, path) === relative(dirname(program.path), own));
  // The compiler would still find the submission's own file of that name first.
  if ([program.path, ...(program.parts ?? [])].some(replaces)) return undefined;
  return { ...program, includeFolders: [included], parts: [...(program.parts ?? []), ...added] };
}

function globOf(glob: string): RegExp {
  const pattern = escapeRegExp(glob)
    .replaceAll('\\*', '[^/]*')
    .replace(/\\\{(.*?)\\\}/g, (_, choices: string) => `(${choices.replaceAll(',', '|')})`);
  return new RegExp(`^${pattern}$`);
}

function ruleOf(keys: unknown): Rule {
  const { permitted, required, score } = Object(keys);
  const [least, most = least] = [score].flat().map(Number);
  return {
    ...(Array.isArray(permitted) && { permitted }),
    ...(Array.isArray(required) && { required }),
    ...(least >= 0 && most >= least && { score: least === most ? least : [least, most] }),
  };
}

/** What an expectation cannot say gets a note. */
function expectationOf(rules: Rule[], { settings, skipped, folder }: Problem, route: string): Expectation {
  const permitted = ['AC', ...FAILURES].filter((verdict) =>
    rules.every((rule) => rule.permitted?.includes(verdict) ?? true),
  );
  const demands = rules
    .flatMap(({ required }) => (required ? [required.filter((verdict) => permitted.includes(verdict))] : []))
    .sort((a, b) => a.length - b.length);
  if ([permitted, ...demands].some(({ length }) => length === 0))
    throw new FileError(
      join(folder, 'submissions/submissions.yaml'),
      (name) => `${name}: the rules for ${route} contradict each other.`,
    );
  const required = demands.find((verdicts) => !verdicts.includes('AC')) ?? [];
  const isImplied = (verdicts: string[]) =>
    (required.length > 0 ? required : permitted).every((verdict) => verdicts.includes(verdict));
  const declaredScore = rules.findLast((rule) => rule.score !== undefined)?.score;
  if (!permitted.includes('AC')) skipped.push(`the rule for ${route} that no case may be AC`);
  for (const verdicts of demands.filter((one) => !isImplied(one)))
    skipped.push(`the rule for ${route} that some case must be ${verdicts.join(' or ')}`);
  if (declaredScore !== undefined && !settings.groups)
    skipped.push(
      declaredScore === 'partial' ? 'the rule of partially_accepted, which needs scores' : `the score of ${route}`,
    );
  const [gets, permits] = [true, false].map((isRequired) =>
    permitted
      .filter((verdict) => required.includes(verdict) === isRequired)
      .flatMap((verdict) => VERDICTS[verdict] ?? []),
  );
  const score = settings.groups && declaredScore;
  if (gets.length + permits.length === 0 && score === undefined) return 'AC';
  return { gets: gets.length > 0 ? gets : undefined, permits, score };
}
