import { basename, join } from 'node:path';
import { FileError } from '@reef/core/errors';
import { groupBy } from '@reef/core/memo';
import { relativePath } from '@reef/core/paths';
import type { CaseRules, CaseSpec } from '../case-spec.ts';
import type { ComparisonRules } from '../comparison.ts';
import { inGroups } from '../groups.ts';
import { packageId } from '../names.ts';
import type { Helper, Problem } from '../problem.ts';
import { makeProblem } from '../problem.ts';
import type { ProblemSettings } from '../settings.ts';
import { missingLimits } from '../settings.ts';
import type { Workspace } from '../workspace.ts';
import type { ForeignFolder } from './foreign-folder.ts';
import type { Arguments, DataGroup, KattisCase } from './kattis-cases.ts';
import { casesBelow, comparisonOf, readData, validatorArgsFor, wordsOf } from './kattis-cases.ts';
import { settingsOf, timeLimitRuleOf } from './kattis-limits.ts';
import type { Package } from './kattis-programs.ts';
import { programAt, programsIn, usable } from './kattis-programs.ts';
import { legacyGroups, modernGroups, OtherScoring } from './kattis-scores.ts';
import { addSubmissions } from './kattis-submissions.ts';

/** The format treats a file with any other name as absent. Its own table of languages needs the plus, for .c++. */
const COUNTED_NAME = /^\w[\w.+-]*$/;
const NOT_CARRIED = ['generators', 'static_validator', 'answer_validators'];
const SETTINGS_NOT_CARRIED = ['languages', 'allow_file_writing'];

/** A Kattis / ICPC problem package, legacy or 2025-09. */
export async function readKattis(whole: ForeignFolder, folder: string, workspace: Workspace): Promise<Problem> {
  const skipped: string[] = [];
  const source = whole.keeping(({ name, path }) => {
    if (!COUNTED_NAME.test(name)) skipped.push(`${relativePath(folder, path)}, whose name makes Kattis ignore it`);
    return COUNTED_NAME.test(name);
  });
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
    skipped,
    foreign: { root: source.root, paths: [folder] },
  });
  const data = await readData(pack, skipped);
  if (kinds.includes('scoring') || kinds.includes('score')) settings.groups = groupsOf(data, config, skipped);
  const timed = await addSubmissions(problem, pack, isLegacy(config));
  if (settings.timeLimitMs === undefined && timed.length > 0)
    problem.timeLimitRule = timeLimitRuleOf(timed, config, isLegacy(config));
  const judge = outputValidator(pack, config, kinds, skipped);
  if (judge) problem[kinds.includes('interactive') ? 'interactor' : 'checker'] = judge;
  addCases(problem, pack, config, casesBelow(data));

  const unused = [
    ...source.entries(folder).flatMap(({ name }) => (NOT_CARRIED.includes(name) ? name : [])),
    ...SETTINGS_NOT_CARRIED.filter((key) => key in config),
  ];
  skipped.push(...unused.map((name) => `${name}, which Reef has no place for`));
  if (source.entries(join(folder, 'include')).length > 0)
    skipped.push("include, for solvers that are not the package's own");
  if (problem.timeLimitRule === undefined) skipped.push(...missingLimits(settings));
  return { ...problem, skipped: [...new Set(skipped)] };
}

/** Adds the cases and the validators, with the arguments that each case gives its programs. */
function addCases(problem: Problem, pack: Package, config: Record<string, unknown>, cases: KattisCase[]): void {
  const { settings, skipped } = problem;
  const judge = problem.interactor ?? problem.checker;
  const validators = usable(programsIn(pack, 'input_validators', 'input_format_validators'), 'the validator ', skipped);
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
  problem.cases = () => ({ cases: inGroups(specs, settings, join(pack.folder, 'data')), warnings: [] });
}

function groupsOf(data: DataGroup, config: Record<string, unknown>, skipped: string[]): ProblemSettings['groups'] {
  try {
    if (Object(config.grading).objective === 'min') throw new OtherScoring('the lowest one is the best');
    return isLegacy(config)
      ? legacyGroups(data, wordsOf(config.validation).includes('score'), skipped)
      : modernGroups(data);
  } catch (error) {
    if (!(error instanceof OtherScoring)) throw error;
    skipped.push(`scores, since ${error.message}. An AC may be worth only some of the points`);
    return undefined;
  }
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
