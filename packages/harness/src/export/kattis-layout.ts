// Where each case goes in a legacy package's data/, and what its folders' testdata.yaml say.
import { groupBy } from '@reef/core/memo';
import type { CaseSpec } from '@reef/problem/case-spec';
import { isSampleCase } from '@reef/problem/cases';
import type { ComparisonRules } from '@reef/problem/comparison';
import { validationsOf } from '@reef/problem/groups';
import { nameGiver, slug } from '@reef/problem/names';
import type { Problem } from '@reef/problem/problem';
import { groupsNeededBy } from '@reef/results/score';
import type { Group } from '@reef/results/test-document';

export interface DataFolder {
  /** From the package's top. */
  route: string;
  settings: Record<string, string | number>;
  cases: { name: string; spec: CaseSpec }[];
}

type Judging = Pick<Problem, 'checker' | 'interactor' | 'comparison' | 'validators'>;

/** A case, with the group that it is validated as a member of. */
interface Member {
  spec: CaseSpec;
  group?: string;
}

export function layOutData(
  problem: Judging,
  specs: CaseSpec[],
  groups: Group[] | undefined,
  skipped: string[],
): DataFolder[] {
  const samples = specs.filter(isSampleCase);
  const folders = (route: string, settings: DataFolder['settings'], members: Member[]) =>
    foldersByFlags(problem, route, settings, members, skipped);
  const plain = (some: CaseSpec[]) => some.map((spec) => ({ spec, group: spec.groups?.[0] }));
  if (groups === undefined) {
    const secret = specs.length > samples.length ? specs.filter((spec) => !isSampleCase(spec)) : samples;
    return [...folders('data/sample', {}, plain(samples)), ...folders('data/secret', {}, plain(secret))];
  }
  const range = `0 ${groups.reduce((sum, { points }) => sum + points, 0)}`;
  const folderName = nameGiver();
  const membersOf = ({ name }: Group) =>
    specs.flatMap((spec) => (spec.groups?.includes(name) ? { spec, group: name } : []));
  // data/sample already is a group that is worth nothing.
  const subtasks = groups.filter(
    (group) => group.points > 0 || !membersOf(group).every(({ spec }) => isSampleCase(spec)),
  );
  return [
    { route: 'data', settings: { on_reject: 'continue', range, grader_flags: 'ignore_sample' }, cases: [] },
    ...folders('data/sample', { range: '0 0', accept_score: 0, grader_flags: 'first_error' }, plain(samples)),
    { route: 'data/secret', settings: { range, grader_flags: 'first_error accept_if_any_accepted' }, cases: [] },
    ...subtasks.flatMap((group) => {
      const { name, points, scoring, cases } = group;
      const needed = groupsNeededBy(group, groups);
      const members = [group, ...needed].flatMap(membersOf);
      const grading: DataFolder['settings'] =
        scoring === 'sum'
          ? { on_reject: 'continue', accept_score: points / cases.length, grader_flags: 'sum accept_if_any_accepted' }
          : { on_reject: 'break', accept_score: points, grader_flags: 'min' };
      const once = [...groupBy(members, ({ spec }) => spec).values()].map(([first]) => first);
      return folders(`data/secret/${folderName(slug(name) || 'group')}`, { ...grading, range: `0 ${points}` }, once);
    }),
  ];
}

/** Legacy has arguments only for a whole folder, so cases that differ in them get a folder each below this one. */
function foldersByFlags(
  problem: Judging,
  route: string,
  settings: DataFolder['settings'],
  members: Member[],
  skipped: string[],
): DataFolder[] {
  const caseName = nameGiver();
  const parts = [...groupBy(members, (member) => JSON.stringify(flagsOf(problem, member, skipped)))].map(
    ([flags, alike]) => ({
      settings: JSON.parse(flags),
      cases: alike.map(({ spec }) => ({ name: caseName(slug(spec.name) || 'case'), spec })),
    }),
  );
  if (parts.length <= 1)
    return parts.map((part) => ({ route, settings: { ...settings, ...part.settings }, cases: part.cases }));
  return [{ route, settings, cases: [] }, ...parts.map((part, at) => ({ route: `${route}/part${at + 1}`, ...part }))];
}

function flagsOf(problem: Judging, { spec, group }: Member, skipped: string[]): DataFolder['settings'] {
  const { validators, checker, interactor, comparison } = problem;
  const [{ rules }] = validationsOf({ ...spec, groups: group === undefined ? undefined : [group] }, validators);
  const inputs = validators.map(({ args }, at) => rules?.validatorArgs?.[at] ?? args);
  const judge = interactor ?? checker;
  const output = judge ? (rules?.checkerArgs ?? judge.args) : comparisonFlags(rules?.compare ?? comparison);
  if (new Set(inputs.map(String)).size > 1) skipped.push("the validators' own arguments: each gets those of the first");
  const spaced = [...output, ...inputs.flat()].filter((word) => !/^\S+$/.test(word));
  skipped.push(...spaced.map((word) => `the argument ${JSON.stringify(word)}, which Kattis splits at its spaces`));
  return {
    ...(inputs[0]?.length > 0 && { input_validator_flags: inputs[0].join(' ') }),
    ...(output.length > 0 && { output_validator_flags: output.join(' ') }),
  };
}

/** The arguments of Kattis's default output validator. */
function comparisonFlags({ mode, ignoreCase, absolute, relative }: ComparisonRules): string[] {
  return [
    ...(ignoreCase ? [] : ['case_sensitive']),
    ...(mode === 'exact' ? ['space_change_sensitive'] : []),
    ...(absolute === undefined ? [] : ['float_absolute_tolerance', String(absolute)]),
    ...(relative === undefined ? [] : ['float_relative_tolerance', String(relative)]),
  ];
}
