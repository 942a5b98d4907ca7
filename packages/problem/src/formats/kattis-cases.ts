import { join } from 'node:path';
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

const GROUP_FILES = ['test_group.yaml', 'testdata.yaml'];
const UNDERSTOOD = /^(args|(in|out)put_validator_(args|flags)|description|hint|full_feedback)$/;
const SCORING = /score|grad|^range$|^on_reject$|^require_pass$/;

/** A list stays as it is, and text is split at white space. */
export function wordsOf(value: unknown): string[] {
  return Array.isArray(value)
    ? value.map(String)
    : String(value ?? '')
        .split(/\s+/)
        .filter(Boolean);
}

/** In the order of their names as text. What a group does not say, it takes from the one above. */
export async function readCases(pack: Package, skipped: string[]): Promise<KattisCase[]> {
  const { source, folder } = pack;
  const data = join(folder, 'data');
  const caseName = nameGiver();
  const cases: KattisCase[] = [];
  const inherit = async (outer: Arguments, path: string | undefined): Promise<Arguments> => {
    const own = path === undefined ? {} : await source.yaml(path, pack.constants);
    for (const key of Object.keys(own).filter((key) => !UNDERSTOOD.test(key)))
      skipped.push(
        SCORING.test(key)
          ? 'scores: every case is judged as pass or fail'
          : `"${key}" in ${relativePath(folder, path as string)}`,
      );
    return {
      solver: wordsOf(own.args ?? outer.solver),
      output: wordsOf(own.output_validator_args ?? own.output_validator_flags ?? outer.output),
      input: own.input_validator_args ?? own.input_validator_flags ?? outer.input,
    };
  };
  const visit = async (group: string, outer: Arguments, above: string[]) => {
    if (above.includes(realPath(group))) return;
    const args = await inherit(
      outer,
      GROUP_FILES.map((name) => join(group, name)).find((path) => source.has(path)),
    );
    for (const { name, path, isFolder } of source.entries(group)) {
      const stem = path.slice(0, -3);
      if (isFolder && (group === data ? !['sample', 'secret'].includes(name) : name.endsWith('.files')))
        skipped.push(
          `${relativePath(folder, path)}: ${group === data ? 'only sample and secret hold cases' : 'a case is only its standard input'}`,
        );
      else if (isFolder) await visit(path, args, [...above, realPath(group)]);
      else if (name.endsWith('.in')) {
        const answerPath = source.has(`${stem}.ans`) ? `${stem}.ans` : undefined;
        const spec = specOf({ name: caseName(safeFileName(relativePath(data, stem))), inputPath: path, answerPath });
        cases.push({ spec: { answer: undefined, ...spec }, args: await inherit(args, `${stem}.yaml`) });
      }
    }
  };
  await visit(data, { solver: [], output: [], input: undefined }, []);
  return cases.sort((a, b) => byNameAsText(a.spec, b.spec));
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
