// The scoring of both versions of the Kattis format, as Reef's groups.
import type { GroupSettings } from '../settings.ts';
import { casesBelow, type DataGroup, wordsOf } from './kattis-cases.ts';

/** The package scores in a way that groups cannot say. The message completes "scores, since ...". */
export class OtherScoring extends Error {}

const SAMPLE = 'sample';
const ROUNDING = 1e-6;

/** `hasAwards` says whether a legacy package's output validator writes score.txt. */
export function legacyGroups(data: DataGroup, hasAwards: boolean, skipped: string[]): GroupSettings[] {
  const parts = partsOf(data);
  const ignoresSample = flagsOf(data).includes('ignore_sample');
  if (aggregatorOf(data) !== 'sum' && !ignoresSample) throw new OtherScoring('data does not add up its groups');
  const { secret } = parts;
  const isSplit = secret.cases.length === 0 && aggregatorOf(secret) === 'sum';
  const subtasks = (isSplit ? secret.groups : [secret]).map((group) => legacyGroup(group, hasAwards));
  const sum = subtasks.reduce((total, { points }) => total + points, 0);
  if ([data, secret].some(({ inherited }) => sum > Number(wordsOf(inherited.range)[1]) + ROUNDING))
    throw new OtherScoring('its groups add up to more than the range of the whole');
  if (
    isSplit &&
    subtasks.length > 1 &&
    !flagsOf(secret).some((flag) => ['accept_if_any_accepted', 'always_accept'].includes(flag))
  )
    skipped.push(
      'that Kattis gives no score to a submission that fails a group, since data/secret has no accept_if_any_accepted',
    );
  // After a rejection, "break" leaves the rest of a group out.
  const breaks = ({ inherited }: DataGroup) => (inherited.on_reject ?? 'break') === 'break';
  if (isSplit && breaks(secret))
    for (let at = 1; at < subtasks.length; at++) subtasks[at].needs = [subtasks[at - 1].name];
  if (parts.sample === undefined) return subtasks;
  const isFree = ignoresSample || (!hasAwards && Number(parts.sample.inherited.accept_score) === 0);
  const sample = isFree ? freeGroup(parts.sample) : legacyGroup(parts.sample, hasAwards);
  if (breaks(data) && !ignoresSample) for (const group of subtasks) group.needs = [SAMPLE, ...(group.needs ?? [])];
  return [sample, ...subtasks];
}

function legacyGroup(group: DataGroup, hasAwards: boolean): GroupSettings {
  const leaves = (one: DataGroup): DataGroup[] => [one, ...one.groups.flatMap(leaves)];
  const all = leaves(group);
  const aggregator = aggregatorOf(group);
  const acceptScores = new Set(
    all.flatMap(({ cases, inherited }) => (cases.length > 0 ? Number(inherited.accept_score ?? 1) : [])),
  );
  const cases = casesBelow(group).map(({ spec }) => spec.name);
  const other = (cause: string) => new OtherScoring(`${group.route} ${cause}`);
  if (
    all.some((one) => aggregatorOf(one) !== aggregator) ||
    (aggregator === 'avg' && all.length > 1) ||
    acceptScores.size > 1
  )
    throw other('holds groups that are scored in different ways');
  if (all.some(({ inherited }) => Number(inherited.reject_score ?? 0) !== 0))
    throw other('gives points for a rejection');
  const isShared = aggregator !== 'min' && cases.length > 1;
  if (isShared && (aggregator === 'max' || (aggregator === 'avg' && hasAwards)))
    throw other(`takes the ${aggregator} of its cases`);
  if (isShared && all.some(({ inherited }) => inherited.on_reject !== 'continue'))
    throw other('gives points only up to its first rejection');
  const [acceptScore] = acceptScores;
  const maxScore = aggregator === 'sum' ? acceptScore * cases.length : acceptScore;
  const points = hasAwards ? Number(wordsOf(group.inherited.range)[1]) : maxScore;
  if (!(Number.isFinite(points) && points >= 0)) throw other('has no highest score');
  return { name: group.name, points, cases, scoring: isShared ? 'sum' : hasAwards ? 'min' : undefined };
}

function flagsOf({ inherited }: DataGroup): string[] {
  return wordsOf(inherited.grader_flags);
}

function aggregatorOf(group: DataGroup): string {
  if (group.inherited.grading === 'custom')
    throw new OtherScoring(`a program in graders/ computes that of ${group.route}`);
  return flagsOf(group).findLast((flag) => ['sum', 'avg', 'min', 'max'].includes(flag)) ?? 'sum';
}

export function modernGroups(data: DataGroup): GroupSettings[] {
  const { sample, secret } = partsOf(data);
  const declared = secret.groups.filter(({ own }) => own !== undefined);
  const aggregation = secret.own?.score_aggregation ?? 'sum';
  const isSplit = declared.length > 0 && aggregation !== 'pass-fail';
  if (isSplit && aggregation !== 'sum') throw new OtherScoring('secret does not add up its groups');
  if (isSplit && (secret.cases.length > 0 || declared.length < secret.groups.length))
    throw new OtherScoring('secret has cases outside its groups');
  const required = ({ own }: DataGroup) =>
    [own?.require_pass ?? []].flat().map((name) => String(name).replace(/^secret\//, ''));
  const subtasks = (isSplit ? declared : [secret]).map((group): GroupSettings => {
    const { max_score: maxScore = isSplit ? undefined : 100, score_aggregation: own = isSplit ? 'pass-fail' : 'sum' } =
      group.own ?? {};
    if (typeof maxScore !== 'number' || maxScore < 0) throw new OtherScoring(`${group.route} has no highest score`);
    const needs = [...new Set([...required(secret), ...required(group)])].filter((name) => name !== SAMPLE || sample);
    return {
      name: group.name,
      points: maxScore,
      cases: casesBelow(group).map(({ spec }) => spec.name),
      needs: needs.length > 0 ? needs : undefined,
      scoring: own === 'sum' || own === 'min' ? own : undefined,
    };
  });
  return sample ? [freeGroup(sample), ...subtasks] : subtasks;
}

function partsOf(data: DataGroup): { sample?: DataGroup; secret: DataGroup } {
  const [sample, secret] = [SAMPLE, 'secret'].map((wanted) => data.groups.find(({ name }) => name === wanted));
  if (secret === undefined || data.cases.length > 0) throw new OtherScoring('its cases are not in data/secret');
  return { sample, secret };
}

function freeGroup(group: DataGroup): GroupSettings {
  return { name: group.name, points: 0, cases: casesBelow(group).map(({ spec }) => spec.name) };
}
