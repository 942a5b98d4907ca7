import { FlagError } from '@reef/core/errors';
import { realPath } from '@reef/core/paths';
import type { Collections } from '@reef/problem/collection';
import { foreignRootOf } from '@reef/problem/foreign-programs';
import { hubProblemAt } from '@reef/problem/formats/baekjoon-hub';
import type { Doubt, Identity } from '@reef/problem/identify';
import { identify, originOfWord } from '@reef/problem/identify';
import { loadProblem } from '@reef/problem/load';
import type { Origin } from '@reef/problem/origin';
import { originText } from '@reef/problem/origin';
import type { Problem } from '@reef/problem/problem';
import { bareTitle, isSameTitle } from '@reef/problem/title';
import { findSandboxSupport } from '@reef/runner/sandbox-support';
import { withTimeLimit } from '../judge/measured-time-limit.ts';
import type { Operation } from '../operation.ts';

/** The problem to check a solution against or, if there is none, why, with as much as is known of it. */
export type Lookup =
  | { problem: Problem; origin?: Origin; title?: string; doubt?: Doubt }
  | { problem?: undefined; origin?: Origin; title?: string; reason: string };

/**
 * Where several folders hold the problem, the first that can be searched is taken, or else the first with cases, or
 * else one whose inputs can at least show a crash.
 */
export async function findProblem(
  operation: Operation,
  file: string,
  word: string | undefined,
  collections: Collections,
): Promise<Lookup> {
  const { workspaces } = operation;
  const named = word === undefined ? collections.folderAround(file) : collections.folderNamed(word);
  const load = async (folder: string) =>
    withTimeLimit(operation, await loadProblem(workspaces, folder, undefined, collections.folders));
  const own = named === undefined ? undefined : await load(named);
  const given = word === undefined ? undefined : originOfWord(word);
  if (word !== undefined && !own && !given)
    throw new FlagError(`--problem ${word} is not a number, SITE/ID, a link, a problem of the workspace or a folder.`);
  const identity: Identity =
    own?.origin || given
      ? { origin: (own?.origin ?? given) as Origin }
      : own
        ? { reason: '' }
        : await identify(file, workspaces.context.homeFolder);
  const { origin } = identity;
  const candidates = own ? [own] : [];
  const canCompare = ({ references, generators, validators, descriptionPath, settings, interactor }: Problem) =>
    (interactor !== undefined || references.some(({ path }) => realPath(path) !== realPath(file))) &&
    (generators.length + validators.length > 0 || descriptionPath !== undefined || settings.noInput);
  for (const folder of origin ? await collections.foldersOf(origin) : []) {
    if (!candidates.some(canCompare) && folder !== named) candidates.push(await load(folder));
  }
  const hubFolder = 'hubFolder' in identity ? identity.hubFolder : undefined;
  const archived = hubFolder === undefined ? undefined : await loadProblem(workspaces, hubFolder);
  const problem =
    candidates.find(canCompare) ??
    [...candidates, archived].find((one) => one && one.cases().cases.length > 0) ??
    candidates.find(({ generators, validators }) => generators.length > 0 && validators.length > 0);
  const title =
    problem?.settings.title ?? candidates[0]?.settings.title ?? (hubFolder && hubProblemAt(hubFolder)?.title);
  const called = identity.origin && identity.title;
  if (origin && called && title && !isSameTitle(called, title))
    return {
      reason: `Its path calls ${origin.id} "${called}", but ${originText(origin)} is "${title}". If it is that one, pass --problem ${origin.id}.`,
    };
  const doubt = identity.origin && identity.doubt;
  const hasTitle = doubt?.kind === 'unmarked' && bareTitle(doubt.name) === (bareTitle(title ?? '') || undefined);
  if (problem) await keepConfinedInCommands(operation, problem);
  if (problem) return { problem, origin, title, doubt: hasTitle ? undefined : doubt };
  if (candidates.length > 0)
    return {
      origin,
      title,
      reason: `${workspaces.context.show(candidates[0].folder)} has no cases, and no reference with a generator.`,
    };
  if (origin === undefined) return { reason: (identity as { reason: string }).reason };
  const unread = archived?.skipped.map((note) => ` Skipped: ${note}.`).join('') ?? '';
  return { origin, title, reason: `${originText(origin)} is in neither the workspace nor any collection.${unread}` };
}

/** A printed command names the problem by its path. That loses the `--collection` which alone made its programs foreign. */
async function keepConfinedInCommands({ context, workspaces }: Operation, { foreign, folder }: Problem): Promise<void> {
  const current = await workspaces.current();
  const isForeignByFlag = foreign?.paths.includes(folder) && foreignRootOf(folder, current) === undefined;
  if (!isForeignByFlag || current.sandbox !== 'foreign' || context.standingFlags.includes('all')) return;
  if ((await findSandboxSupport(context, current.sharedCache)).isWhole) context.standingFlags = ['--sandbox', 'all'];
}
