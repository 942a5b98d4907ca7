import { basename, extname, join } from 'node:path';
import { FileError } from '@reef/core/errors';
import { CONFIG_LIMIT_MB } from '@reef/core/json-file';
import { groupBy } from '@reef/core/memo';
import { stemOf } from '@reef/core/paths';
import { readText } from '@reef/core/read-file';
import type { Rejection } from '@reef/results/verdict';
import type { CaseRules, CaseSpec } from '../case-spec.ts';
import type { ComparisonRules } from '../comparison.ts';
import { nameGiver, packageId, safeFileName } from '../names.ts';
import type { Helper, Problem } from '../problem.ts';
import { makeProblem } from '../problem.ts';
import type { Expectation, ProblemSettings } from '../settings.ts';
import { foreignLimit, MAX_MEMORY_LIMIT_MB, MAX_TIME_LIMIT_MS, missingLimits } from '../settings.ts';
import { fileSolver, inOrder } from '../solvers.ts';
import type { Workspace } from '../workspace.ts';
import type { ForeignFolder } from './foreign-folder.ts';
import type { Arguments } from './kattis-cases.ts';
import { comparisonOf, readCases, validatorArgsFor, wordsOf } from './kattis-cases.ts';
import type { KattisProgram, Package } from './kattis-programs.ts';
import { programAt, programsIn } from './kattis-programs.ts';

/** Kattis has no PE, MLE or OLE of its own, and counts them as these. */
const WRONG: Rejection[] = ['WA', 'PE', 'OLE'];
const CRASHED: Rejection[] = ['RE', 'MLE'];
const EXPECTED: Record<string, Expectation> = {
  accepted: 'AC',
  wrong_answer: { gets: WRONG },
  time_limit_exceeded: { gets: 'TLE' },
  run_time_error: { gets: CRASHED },
  brute_force: { gets: ['TLE', ...CRASHED] },
  rejected: 'rejected',
};
const EXPECTED_IN_LEGACY: Record<string, Expectation> = {
  ...EXPECTED,
  time_limit_exceeded: { gets: 'TLE', permits: WRONG },
  run_time_error: CRASHED,
};
const DOMJUDGE_TIME_LIMIT = /^\s*timelimit\s*=\s*['"]?([\d.]+)/m;
const NOT_CARRIED = ['include', 'graders', 'generators', 'static_validator', 'answer_validators', 'submissions.yaml'];
const SETTINGS_NOT_CARRIED = ['languages', 'allow_file_writing'];

/** A Kattis / ICPC problem package, legacy or 2025-09. */
export async function readKattis(source: ForeignFolder, folder: string, workspace: Workspace): Promise<Problem> {
  const config = await source.yaml(join(folder, 'problem.yaml'));
  const pack = { source, folder, languages: workspace.languages, constants: constantsOf(config) };
  const kinds = [config.type, config.validation].flatMap(wordsOf);
  const unjudgeable = kinds.find((kind) => kind === 'multi-pass' || kind === 'submit-answer');
  if (unjudgeable)
    throw new FileError(folder, (name) => `${name} is a ${unjudgeable} problem, which Reef cannot judge.`);

  const settings = await settingsOf(pack, config);
  // Packages of two contests may both be named "a".
  const origin = { site: 'kattis', id: String(config.uuid ?? `${basename(folder)}: ${settings.title ?? ''}`) };
  const id = packageId(basename(folder), origin);
  const problem = makeProblem({
    id,
    origin,
    folder,
    workspace,
    settings,
    foreign: { root: source.root, paths: [folder] },
  });
  const { skipped } = problem;
  if (kinds.includes('scoring') || kinds.includes('score'))
    skipped.push('scores: every case is judged as pass or fail');

  addSubmissions(problem, pack, isLegacy(config) ? EXPECTED_IN_LEGACY : EXPECTED);
  const judge = outputValidator(pack, config, kinds, skipped);
  if (judge) problem[kinds.includes('interactive') ? 'interactor' : 'checker'] = judge;
  const validators = usable(programsIn(pack, 'input_validators', 'input_format_validators'), 'the validator ', skipped);
  const cases = await readCases(pack, skipped);
  const rulesFor = ({ solver, output, input }: Arguments): CaseRules => {
    const flags = [...wordsOf(config.validator_flags), ...output];
    return {
      ...(judge ? { checkerArgs: flags } : { compare: comparisonOf(flags, skipped) }),
      validatorArgs: validators.map(({ name }) => [...validatorArgsFor(name, input), ...solver]),
      args: solver,
    };
  };
  // What most cases have is the problem's own, and holds for new inputs too.
  const [commonest] = [...groupBy(cases.toReversed(), ({ args }) => JSON.stringify(args)).values()].sort(
    (a, b) => b.length - a.length,
  );
  const usual = rulesFor({ ...(commonest?.[0].args ?? { output: [], input: undefined }), solver: [] });
  if (judge) judge.args = usual.checkerArgs ?? [];
  else settings.compare = problem.comparison = usual.compare as ComparisonRules;
  problem.validators = validators.map((program, at) => ({
    ...program.source,
    protocol: 'kattis',
    args: usual.validatorArgs?.[at] ?? [],
  }));
  const mayAsk = problem.references.length > 0;
  const specs = cases.map(({ spec, args }): CaseSpec => {
    const own = Object.entries(rulesFor(args)).filter(
      ([key, value]) => JSON.stringify(value) !== JSON.stringify(usual[key as keyof CaseRules]),
    );
    const answer = spec.answer ?? (mayAsk ? { kind: 'reference' } : undefined);
    return { ...spec, answer, rules: own.length > 0 ? Object.fromEntries(own) : undefined };
  });
  problem.cases = () => ({ cases: specs, warnings: [] });

  const present = [...source.entries(folder), ...source.files(join(folder, 'submissions'))].map(({ name }) => name);
  const unused = [
    ...present.filter((name) => NOT_CARRIED.includes(name)),
    ...SETTINGS_NOT_CARRIED.filter((key) => key in config),
  ];
  skipped.push(...unused.map((name) => `${name}, which Reef has no place for`), ...missingLimits(settings));
  return { ...problem, skipped: [...new Set(skipped)] };
}

function isLegacy(config: Record<string, unknown>): boolean {
  return [undefined, 'legacy', 'legacy-icpc'].includes(config.problem_format_version as string);
}

/** A constant may have variants, as `{{name.variant}}`, among which `value` is the plain one. */
function constantsOf({ constants }: Record<string, unknown>): Record<string, string> | undefined {
  if (typeof constants !== 'object' || constants === null) return undefined;
  const pairs = Object.entries(constants).flatMap(([name, value]) => {
    const variants: Record<string, unknown> = typeof value === 'object' ? Object(value) : { value };
    return [[name, variants.value], ...Object.entries(variants).map(([variant, own]) => [`${name}.${variant}`, own])];
  });
  return Object.fromEntries(pairs.map(([name, value]) => [name, String(value)]));
}

async function settingsOf({ source, folder }: Package, config: Record<string, unknown>): Promise<ProblemSettings> {
  const limits = Object(config.limits);
  const textOf = async (name: string) =>
    source.has(join(folder, name)) ? readText(join(folder, name), CONFIG_LIMIT_MB) : undefined;
  const names = typeof config.name === 'object' ? Object(config.name) : { en: config.name };
  const seconds =
    limits.time_limit ??
    (await textOf('.timelimit')) ??
    DOMJUDGE_TIME_LIMIT.exec((await textOf('domjudge-problem.ini')) ?? '')?.[1];
  return {
    title: (names.en ?? Object.values(names)[0])?.toString(),
    timeLimitMs: foreignLimit(seconds, 1000, MAX_TIME_LIMIT_MS),
    memoryLimitMb: foreignLimit(limits.memory ?? 2048, 1, MAX_MEMORY_LIMIT_MB),
    outputLimitMb: foreignLimit(limits.output, 1, MAX_MEMORY_LIMIT_MB),
    allowances: false,
    caseOrder: 'text',
  };
}

function outputValidator(
  pack: Package,
  config: Record<string, unknown>,
  kinds: string[],
  skipped: string[],
): Helper | undefined {
  const home = join(pack.folder, 'output_validator');
  const isModern = pack.source.entries(home).length > 0;
  const programs = isModern ? [programAt(pack, home)] : programsIn(pack, 'output_validators');
  const isCustom =
    kinds.includes('custom') || kinds.includes('interactive') || isModern || (!isLegacy(config) && programs.length > 0);
  if (!isCustom) {
    skipped.push(...programs.map(({ name }) => `the output validator ${name}, which problem.yaml does not ask for`));
    return undefined;
  }
  // With the default comparison in its place, or with one of several, verdicts would be wrong.
  const [{ source, reason = 'is missing' } = {}] = programs;
  if (source === undefined || programs.length > 1)
    throw new FileError(
      pack.folder,
      (name) => `${name} needs its output validator, which ${source ? 'is several programs' : reason}.`,
    );
  return { ...source, protocol: 'kattis', args: [] };
}

function usable(programs: KattisProgram[], prefix: string, skipped: string[]) {
  return programs.flatMap(({ name, source, reason }) => {
    if (source === undefined) skipped.push(`${prefix}${name}, which ${reason}`);
    return source === undefined ? [] : { name, source };
  });
}

function addSubmissions(problem: Problem, pack: Package, expected: Record<string, Expectation>): void {
  const solverName = nameGiver();
  for (const { name: group } of pack.source
    .entries(join(pack.folder, 'submissions'))
    .filter(({ isFolder }) => isFolder)) {
    for (const { name, source } of usable(
      programsIn(pack, `submissions/${group}`),
      `submissions/${group}/`,
      problem.skipped,
    )) {
      if (!Object.hasOwn(expected, group)) {
        problem.skipped.push(`submissions/${group}/${name}, which has no verdict that Reef knows`);
        continue;
      }
      const copyAs = safeFileName(name === basename(source.path) ? name : name + extname(source.path));
      const solver = { ...fileSolver(source, solverName(stemOf(copyAs)), expected[group]), copyAs };
      problem.solvers.push(solver);
      if (group === 'accepted') problem.references.push(solver);
    }
  }
  problem.solvers = inOrder(problem.solvers, problem.references);
}
