import { basename, extname, join } from 'node:path';
import { stemOf } from '@reef/core/paths';
import { escapeRegExp } from '@reef/core/regexp';
import { languageFor, type SourceFile } from '@reef/languages/source-file';
import type { ExpectedScore } from '@reef/results/test-document';
import type { Rejection } from '@reef/results/verdict';
import { nameGiver, safeFileName } from '../names.ts';
import type { Problem } from '../problem.ts';
import type { Expectation } from '../settings.ts';
import { fileSolver, inOrder } from '../solvers.ts';
import { type Package, programsIn, usable } from './kattis-programs.ts';

/** Every case must have one of the `permitted` verdicts, and some case a `required` one. Absent means any. */
interface Rule {
  permitted?: string[];
  required?: string[];
  score?: ExpectedScore;
}

/** Kattis has no PE, MLE or OLE of its own, and counts them as these. */
const VERDICTS: Record<string, Rejection[]> = { WA: ['WA', 'PE', 'OLE'], TLE: ['TLE'], RTE: ['RE', 'MLE'] };
const FAILURES = Object.keys(VERDICTS);
const RULES: Record<string, Rule> = {
  accepted: { permitted: [] },
  partially_accepted: { score: 'partial' },
  wrong_answer: { permitted: ['WA'], required: ['WA'] },
  time_limit_exceeded: { permitted: ['TLE'], required: ['TLE'] },
  run_time_error: { permitted: ['RTE'], required: ['RTE'] },
  brute_force: { permitted: ['TLE', 'RTE'], required: ['TLE', 'RTE'] },
  rejected: { required: FAILURES },
};
const LEGACY_RULES: Record<string, Rule> = {
  ...RULES,
  time_limit_exceeded: { permitted: ['TLE', 'WA'], required: ['TLE'] },
  run_time_error: { required: ['RTE'] },
};
const KEYS = ['permitted', 'required', 'score', 'authors', 'model_solution'];

/** Adds the submissions as solvers, each with the rule of its folder and those of submissions.yaml. */
export async function addSubmissions(problem: Problem, pack: Package, isLegacy: boolean): Promise<void> {
  const home = join(pack.folder, 'submissions');
  const declared = Object.entries(await pack.source.yaml(join(home, 'submissions.yaml'), pack.constants));
  const unchecked = declared.flatMap(([, keys]) => Object.keys(Object(keys)).filter((key) => !KEYS.includes(key)));
  problem.skipped.push(...unchecked.map((key) => `"${key}" in submissions/submissions.yaml`));
  const defaults = new Map(Object.entries(isLegacy ? LEGACY_RULES : RULES));
  const solverName = nameGiver();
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
      const expectation = expectationOf([{ ...defaults.get(folder), ...replaced }, ...added], problem);
      const copyAs = safeFileName(name === basename(source.path) ? name : name + extname(source.path));
      const solver = { ...fileSolver(program, solverName(stemOf(copyAs)), expectation), copyAs };
      problem.solvers.push(solver);
      if (folder === 'accepted') problem.references.push(solver);
    }
  }
  problem.solvers = inOrder(problem.solvers, problem.references);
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
  return { ...program, includeFolders: [included], parts: [...(program.parts ?? []), ...source.filesDeep(included)] };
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

/** Of several required sets, the narrowest is checked. */
function expectationOf(rules: Rule[], { settings }: Problem): Expectation {
  const permitted = FAILURES.filter((verdict) => rules.every((rule) => rule.permitted?.includes(verdict) ?? true));
  const [required = []] = rules
    .flatMap((rule) => (rule.required && !rule.required.includes('AC') ? [rule.required] : []))
    .sort((a, b) => a.length - b.length);
  const [gets, permits] = [true, false].map((isRequired) =>
    permitted.filter((verdict) => required.includes(verdict) === isRequired).flatMap((verdict) => VERDICTS[verdict]),
  );
  const score = settings.groups && rules.findLast((rule) => rule.score !== undefined)?.score;
  if (permitted.length === 0) return 'AC';
  return { gets: gets.length > 0 ? gets : undefined, permits: permits.length > 0 ? permits : undefined, score };
}
