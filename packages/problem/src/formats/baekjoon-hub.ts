import { basename, dirname, extname, join } from 'node:path';
import { listEntries } from '@reef/core/list-files';
import { ancestors, isFile, stemOf } from '@reef/core/paths';
import { readRange, readText } from '@reef/core/read-file';
import { languageOf } from '@reef/languages/languages';
import { SOURCE_LIMIT_MB } from '@reef/languages/program';
import { isSourceLike, readSource } from '@reef/languages/source-file';
import { specOf } from '../case-spec.ts';
import { findCasesIn } from '../cases.ts';
import { cleanBytes } from '../clean-text.ts';
import { namesAmong, safeFileName } from '../names.ts';
import type { Origin } from '../origin.ts';
import { BAEKJOON, idFor, PROGRAMMERS } from '../origin.ts';
import type { Problem } from '../problem.ts';
import { makeProblem } from '../problem.ts';
import { fileSolver } from '../solvers.ts';
import { bareTitle } from '../title.ts';
import type { Workspace } from '../workspace.ts';
import type { ForeignFolder } from './foreign-folder.ts';
import { readExamples } from './programmers.ts';

const FOLDER_NAME = /^(\d{1,9})\.\s*(.+)$/s;
/** A README's first line, such as "# [Bronze V] A+B - 1000". */
const HEADING = /^#\s*\[[^\]\n]*\]\s*(.+) - (\d{1,9})[ \t]*(?:\n|$)/;
/** SWEA has a folder named Unrated too, so that one tells nothing. */
const TIER = /^(Bronze|Silver|Gold|Platinum|Diamond|Ruby)\b/i;
const NOT_SOURCE = /^(|\.(md|txt|in|out|ans|png|jpe?g|gif|pdf|html|json|exe|class|o))$/i;
const SITES = [
  { site: BAEKJOON, folder: '백준', host: 'acmicpc.net', url: 'https://www.acmicpc.net/problem/' },
  {
    site: PROGRAMMERS,
    folder: '프로그래머스',
    host: 'programmers.co.kr',
    url: 'https://school.programmers.co.kr/learn/courses/30/lessons/',
  },
  { site: 'swea', folder: 'SWEA', host: 'swexpertacademy.com' },
  { site: 'goorm', folder: 'goormlevel', host: 'goorm.io' },
];

/** The site allows 10 s, and its examples give decimals rounded, and some strings without their quotes. */
const ON_PROGRAMMERS = {
  function: 'solution',
  timeLimitMs: 10_000,
  memoryLimitMb: 2048,
  compare: { mode: 'tokens', absolute: 1e-6, unquoted: true },
} as const;

const NO_FUNCTION = 'the examples in its README, which are read only where a solution defines the function "solution"';

export interface HubProblem {
  origin: Origin;
  title: string;
  url?: string;
}

/** Which problem a folder of a BaekjoonHub archive is. Sites' numbers overlap: the README's link tells, or else the path. */
export function hubProblemAt(folder: string): HubProblem | undefined {
  const readme = join(folder, 'README.md');
  const text = isFile(readme) ? cleanBytes(readRange(readme, 0, 2048)).toString() : '';
  const link = /https?:\/\/[^\s)]+/.exec(text)?.[0];
  const linked = SITES.find(({ host }) => link?.split('/')[2].endsWith(host));
  // NFKC turns the archive's narrow spaces and full-width punctuation back into plain ones.
  const [, id, title] =
    FOLDER_NAME.exec(basename(folder).normalize('NFKC')) ?? (linked && byHeading(folder, text)) ?? [];
  if (id === undefined || title === undefined) return undefined;
  const known =
    linked ??
    ancestors(folder).flatMap((above) => SITES.filter((one) => one.folder === basename(above).normalize()))[0] ??
    (TIER.test(basename(dirname(folder))) ? SITES[0] : undefined);
  return known && { origin: { site: known.site, id }, title, url: known.url ? known.url + id : linked && link };
}

/** The id and the title under any folder template, unless that puts many problems' solutions beside one README. */
function byHeading(folder: string, readme: string): [heading: string, id: string, title: string] | undefined {
  const [heading, title, id] = HEADING.exec(readme.normalize('NFKC')) ?? [];
  if (heading === undefined) return undefined;
  const name = bareTitle(basename(folder));
  const stems = listEntries(folder).flatMap(({ path }) => (isSourceLike(path) ? stemOf(path) : []));
  const isOwn = name.includes(id) || name.endsWith(bareTitle(title)) || new Set(stems).size === 1;
  return isOwn ? [heading, id, title.trim()] : undefined;
}

/** The README's time and memory are what one submission used, and the solutions are untested: none is a reference. */
export async function readBaekjoonHub(
  source: ForeignFolder,
  folder: string,
  workspace: Workspace,
  hub: HubProblem,
): Promise<Problem> {
  const { origin, title, url } = hub;
  const paths = source
    .files(folder)
    .map(({ path }) => path)
    .filter((path) => !NOT_SOURCE.test(extname(path)));
  const runnable = paths.filter((path) => languageOf(path, workspace.languages));
  const { cases, warnings } = findCasesIn(workspace.context, folder, (top) => source.filesDeep(top));
  const specs = cases.map((found) =>
    specOf({ ...found, name: safeFileName(found.name.replace(/^(?!sample)/, 'sample-')) }),
  );
  const readme = join(folder, 'README.md');
  const texts = origin.site === PROGRAMMERS ? await Promise.all(runnable.map(readSource)) : [];
  const defining = texts.find((text) => /\bsolution\b/.test(text));
  const examples =
    defining && source.has(readme)
      ? await readExamples(await readText(readme, SOURCE_LIMIT_MB), defining)
      : { cases: [], reason: texts.length > 0 && !defining ? NO_FUNCTION : undefined };
  return makeProblem({
    id: idFor(origin),
    origin,
    folder,
    workspace,
    settings: { title, url, ...(defining && ON_PROGRAMMERS) },
    solvers: runnable.map((path) => ({
      ...fileSolver({ path }, namesAmong(runnable)(path), 'AC'),
      copyAs: `accepted${extname(path)}`,
    })),
    cases: () => ({ cases: [...examples.cases, ...specs], warnings }),
    skipped: [
      ...paths
        .filter((path) => !runnable.includes(path))
        .map((path) => `${basename(path)}, whose language reef.config.json does not have`),
      ...(examples.reason ? [examples.reason] : []),
    ],
  });
}
