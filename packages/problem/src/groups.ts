import { FileError } from '@reef/core/errors';
import { suggestion } from '@reef/core/suggest';
import { groupsNeededBy } from '@reef/results/score';
import type { Group } from '@reef/results/test-document';
import { type CaseRules, type CaseSpec, matchCases } from './case-spec.ts';
import type { Helper } from './problem.ts';
import type { ProblemSettings } from './settings.ts';

/** The cases, each with its groups. A fault in the groups is an error in `settingsPath`. */
export function inGroups(cases: CaseSpec[], { groups = [] }: ProblemSettings, settingsPath: string): CaseSpec[] {
  if (groups.length === 0) return cases;
  const fault = (cause: string) => new FileError(settingsPath, (file) => `${file}: ${cause}`);
  const names = groups.map(({ name }) => name);
  const twice = names.find((name, at) => names.indexOf(name) < at);
  if (twice !== undefined) throw fault(`two groups are named "${twice}".`);
  const whole = groups.map((group) => ({ ...group, needs: group.needs ?? [] }));
  const memberships = new Map(cases.map((spec) => [spec, new Set<string>()]));
  for (const group of whole) {
    const absent = group.needs.find((name) => !names.includes(name));
    if (absent !== undefined)
      throw fault(`the group "${group.name}" needs "${absent}", which is no group.${suggestion(absent, names)}`);
    const needed = groupsNeededBy(group, whole);
    if (needed.includes(group)) {
      const ring = needed.filter((other) => groupsNeededBy(other, whole).includes(group));
      throw fault(`"needs" goes round in a ring, through ${ring.map(({ name }) => `"${name}"`).join(' and ')}.`);
    }
    for (const pattern of group.cases) {
      const matches = matchCases(cases, pattern.normalize());
      if (matches.length === 0) throw fault(`"${pattern}" in the group "${group.name}" matches no case.`);
      for (const spec of matches) memberships.get(spec)?.add(group.name);
    }
  }
  return [...memberships].map(([spec, own]) => {
    if (own.size > 0) return { ...spec, groups: [...own] };
    throw fault(`the case "${spec.name}" is in no group. Add it to one, which may be worth 0 points.`);
  });
}

/** Whether a case of this name would be in a group, if it needs to be. */
export function fitsGroups({ groups = [] }: ProblemSettings, name: string): boolean {
  const patterns = groups.flatMap(({ cases }) => cases);
  return groups.length === 0 || patterns.some((pattern) => matchCases([{ name }], pattern.normalize()).length > 0);
}

/** The groups with the names of their cases. Nothing for a problem without any, or for cases that are not in them. */
export function groupsOf({ groups = [] }: ProblemSettings, specs: CaseSpec[]): Group[] | undefined {
  const filled = groups.map(({ name, points, needs = [], scoring }) => ({
    name,
    points,
    scoring,
    cases: specs.flatMap((spec) => (spec.groups?.includes(name) ? spec.name : [])),
    needs,
  }));
  return filled.length > 0 && filled.every(({ cases }) => cases.length > 0) ? filled : undefined;
}

/** A case is validated once for each of its groups, whose name a testlib validator gets after `--group`. */
export function validationsOf(
  { rules, groups }: CaseSpec,
  validators: Helper[],
): { group?: string; rules?: CaseRules }[] {
  if (groups === undefined || validators.every(({ protocol }) => protocol !== 'testlib')) return [{ rules }];
  return groups.map((group) => {
    const validatorArgs = validators.map(({ protocol, args }, at) => [
      ...(rules?.validatorArgs?.[at] ?? args),
      ...(protocol === 'testlib' ? ['--group', group] : []),
    ]);
    return { group, rules: { ...rules, validatorArgs } };
  });
}
