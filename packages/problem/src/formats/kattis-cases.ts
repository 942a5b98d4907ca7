import { basename, join } from 'node:path';
import { realPath, relativePath, stemOf } from '@reef/core/paths';
import type { CaseSpec } from '../case-spec.ts';
import { byNameAsText, specOf } from '../case-spec.ts';
import type { ComparisonRules } from '../comparison.ts';
import { nameGiver, safeFileName } from '../names.ts';
import type { Package } from './kattis-programs.ts';

/** The arguments that hold for a case, as its own and its groups' files give them. */
export interface Arguments {
  solver: string[];
  output: string[];
  /** For all input validators, or by name. */
  input: unknown;
}

export interface KattisCase {
  spec: CaseSpec;
  args: Arguments;
}

/** A folder of data/. One with no case at any depth is left out. */
export interface DataGroup {
  name: string;
  /** From the package's folder. */
  route: string;
  /** Its settings file, if it has one. */
  own?: Record<string, unknown>;
  /** Those settings, over the ones of the groups above. */
  inherited: Record<string, unknown>;
  cases: KattisCase[];
  groups: DataGroup[];
}

const GROUP_FILES = ['test_group.yaml', 'testdata.yaml'];
const UNDERSTOOD = [
  /^(args|(in|out)put_validator_(args|flags)|description|hint|full_feedback)$/,
  /^((accept|reject|max)_score|score_aggregation|require_pass|range|on_reject|grading|grader_flags)$/,
];

/** A list stays as it is, and text is split at white space. */
export function wordsOf(value: unknown): string[] {
  return Array.isArray(value)
    ? value.map(String)
    : String(value ?? '')
        .split(/\s+/)
        .filter(Boolean);
}

/** The tree of data/. What a group does not say, it takes from the one above. */
export async function readData({ source, folder, constants }: Package, skipped: string[]): Promise<DataGroup> {
  const data = join(folder, 'data');
  const caseName = nameGiver();
  const settingsIn = async (path: string | undefined) => {
    if (path === undefined) return undefined;
    const own = await source.yaml(path, constants);
    const unknown = Object.keys(own).filter((key) => !UNDERSTOOD.some((keys) => keys.test(key)));
    skipped.push(...unknown.map((key) => `"${key}" in ${relativePath(folder, path)}`));
    return own;
  };
  const visit = async (home: string, outer: DataGroup['inherited'], above: string[]): Promise<DataGroup> => {
    const own = await settingsIn(GROUP_FILES.map((name) => join(home, name)).find((path) => source.has(path)));
    const inherited = { ...outer, ...own };
    const group: DataGroup = {
      name: relativePath(data, home) === 'secret/sample' ? 'secret-sample' : basename(home),
      route: relativePath(folder, home),
      own,
      inherited,
      cases: [],
      groups: [],
    };
    const here = [...above, realPath(home)];
    for (const { name, path, isFolder } of source.entries(home)) {
      const stem = path.slice(0, -3);
      if (isFolder && (home === data ? !['sample', 'secret'].includes(name) : name.endsWith('.files')))
        skipped.push(
          `${relativePath(folder, path)}: ${home === data ? 'only sample and secret hold cases' : 'a case is only its standard input'}`,
        );
      else if (isFolder && !here.includes(realPath(path))) group.groups.push(await visit(path, inherited, here));
      else if (!isFolder && name.endsWith('.in')) {
        const answerPath = source.has(`${stem}.ans`) ? `${stem}.ans` : undefined;
        const spec = specOf({ name: caseName(safeFileName(relativePath(data, stem))), inputPath: path, answerPath });
        group.cases.push({ spec, args: argumentsOf({ ...inherited, ...(await settingsIn(`${stem}.yaml`)) }) });
      }
    }
    return { ...group, groups: group.groups.filter((inner) => casesBelow(inner).length > 0).sort(byNameAsText) };
  };
  return visit(data, {}, []);
}

function argumentsOf(settings: Record<string, unknown>): Arguments {
  return {
    solver: wordsOf(settings.args),
    output: wordsOf(settings.output_validator_args ?? settings.output_validator_flags),
    input: settings.input_validator_args ?? settings.input_validator_flags,
  };
}

/** At any depth, in the order of their names as text. */
export function casesBelow({ cases, groups }: DataGroup): KattisCase[] {
  return [...cases, ...groups.flatMap(casesBelow)].sort((a, b) => byNameAsText(a.spec, b.spec));
}

/** One validator's arguments. They may be given by its name, as a map or as the legacy `{ name, flags }`. */
export function validatorArgsFor(name: string, given: unknown): string[] {
  const named = [given]
    .flat()
    .filter((item): item is Record<string, unknown> => typeof item === 'object' && item !== null);
  if (named.length === 0) return wordsOf(given);
  const keys = [name, stemOf(name)];
  return named.flatMap((item) =>
    wordsOf(keys.includes(item.name as string) ? item.flags : (item[name] ?? item[stemOf(name)])),
  );
}

export function comparisonOf(flags: string[], skipped: string[]): ComparisonRules {
  const rules: ComparisonRules = { mode: 'tokens', ignoreCase: true };
  for (let at = 0; at < flags.length; at++) {
    const tolerance = /^float_(absolute_|relative_)?tolerance$/.exec(flags[at]);
    if (flags[at] === 'case_sensitive') rules.ignoreCase = false;
    else if (flags[at] === 'space_change_sensitive') rules.mode = 'exact';
    else if (tolerance && Number.isFinite(Number(flags[at + 1])) && Number(flags[at + 1]) >= 0) {
      const value = Number(flags[++at]);
      if (tolerance[1] !== 'relative_') rules.absolute = value;
      if (tolerance[1] !== 'absolute_') rules.relative = value;
    } else skipped.push(`the validator flag "${flags[at]}"`);
  }
  return rules;
}
