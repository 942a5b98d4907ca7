import { basename, dirname } from 'node:path';
import { ancestors, isInside, stemOf } from '@reef/core/paths';
import { readSource } from '@reef/languages/source-file';
import { hubProblemAt } from './formats/baekjoon-hub.ts';
import type { Origin } from './origin.ts';
import { BAEKJOON, isProblemLink, originOfUrl, originText, PROGRAMMERS } from './origin.ts';

const FIRST_COMMENT =
  /(?:(?:\/\/|#(?!\s*(?:include|define|pragma|if|endif|!))).*\s*)+|\/\*[\s\S]*?\*\/|"""[\s\S]*?"""|'''[\s\S]*?'''/;
const FOLDER_WORD = /\p{L}{3,}|백준|^[a-z]{2}(?=(\d{3,})?([-_ .]|$))/giu;
const SITE_WORDS: [site: string, word: RegExp][] = [
  [BAEKJOON, /^(boj|bj|b(ae|ea|ac|e)kj(oo|u)n|acmicpc|백준)$/i],
  [PROGRAMMERS, /^(programmers|pgs|pg|프로그래머스)$/i],
  ['swea', /^(swea|swexpert)$/i],
  ['codeforces', /^(codeforces|cf)$/i],
  ['leetcode', /^(leetcode|lc)$/i],
  ['jungol', /^(jungol|jo)$/i],
];

/** Why a solution may be for another problem than the one that was found. */
export type Doubt =
  /** Its number has no mark of Baekjoon. `name` is what follows it in the path, which may be the title. */
  | { kind: 'unmarked'; name: string }
  /** Its link may have been copied from another solution, since its path has this number. */
  | { kind: 'path-differs'; id: string };

export type Identity =
  | {
      origin: Origin;
      hubFolder?: string;
      /** What a folder such as "1238. Contact" calls the problem. */
      title?: string;
      doubt?: Doubt;
    }
  | { origin?: undefined; reason: string };

/** Which problem a solution is for: by its archive folder, a link in its first comment, or its path. */
export async function identify(path: string, homeFolder: string): Promise<Identity> {
  const hub = hubProblemAt(dirname(path));
  if (hub) return { origin: hub.origin, hubFolder: dirname(path) };
  const text = (await readSource(path)).slice(0, 4000);
  const comment = FIRST_COMMENT.exec(text)?.[0] ?? '';
  const links = (comment.match(/https?:\/\/[^\s)>'"*]+/g) ?? []).map((link) => link.replace(/[.,]$/, ''));
  const [linked, problems] = [links, links.filter(isProblemLink)].map((some) =>
    some.flatMap((link) => originOfUrl(link) ?? []),
  );
  const known = problems.filter(({ site }) => !site.includes('.'));
  const site = siteInPath(path, homeFolder);
  const inPath = numbersInPath(path).map((id) => ({ site: site ?? BAEKJOON, id }));
  // A link to a blog says nothing of the problem where the path does.
  const origins = [known, problems, inPath].find((some) => some.length > 0) ?? linked;
  const names = [...new Set(origins.map(originText))];
  if (names.length === 1) {
    const [origin] = origins;
    const isContested = origin.site === site && inPath.length > 0 && !inPath.some(({ id }) => origin.id.includes(id));
    if (origins !== inPath)
      return { origin, doubt: isContested ? { kind: 'path-differs', id: inPath[0].id } : undefined };
    const isMarked =
      (site !== undefined && (site !== BAEKJOON || hasSureMark(path))) ||
      siteAmong(comment.match(/[a-z]{3,}|백준/gi) ?? []) === BAEKJOON;
    const parts = partsOf(path).slice(0, 2);
    const title = parts.find((part) => part.startsWith(`${origin.id}. `))?.slice(origin.id.length + 2);
    const name = parts.find((part) => part.includes(origin.id))?.split(origin.id)[1] ?? '';
    return { origin, title, doubt: isMarked ? undefined : { kind: 'unmarked', name } };
  }
  return {
    reason: `${names.length > 1 ? `It could be for ${names.join(' or ')}` : 'Reef cannot tell which problem it is for'}. Name one with --problem.`,
  };
}

/** The file's stem, and then the names of the nearest folders. */
function partsOf(path: string): string[] {
  const folders = ancestors(dirname(path)).slice(0, 4);
  return [stemOf(path), ...folders.map((folder) => basename(folder))].map((part) => part.normalize('NFKC'));
}

function siteInPath(path: string, homeFolder: string): string | undefined {
  const places = ancestors(path);
  // Two letters occur by chance inside a folder's name, and a home folder is named for its owner.
  const words = partsOf(path).flatMap((part, at) =>
    at > 0 && isInside(places[at], homeFolder) ? [] : (part.match(at === 0 ? /\p{L}+/gu : FOLDER_WORD) ?? []),
  );
  return siteAmong(words);
}

/** A name such as baekjoon-study, far above the file, may be that of a repository that holds other judges too. */
function hasSureMark(path: string): boolean {
  return partsOf(path).some((part, at) => {
    const words = part.match(/\p{L}+/gu) ?? [];
    return siteAmong(words) === BAEKJOON && (at < 2 || words.length === 1);
  });
}

function siteAmong(words: string[]): string | undefined {
  return words.flatMap((word) => SITE_WORDS.find(([, pattern]) => pattern.test(word))?.[0] ?? [])[0];
}

/** 1987.py, boj_1987.cpp and 1987/Main.java. */
function numbersInPath(path: string): string[] {
  const [own, above] = partsOf(path).map(
    (part) => part.replace(/\d{4}[-_.]\d\d[-_.]\d\d/g, '').match(/(?<!\d)[1-9]\d{3,5}(?!\d)/g) ?? [],
  );
  return own.length > 0 ? own : above;
}

/** What `--problem` says: a link, site/id, or a number of Baekjoon's. */
export function originOfWord(word: string): Origin | undefined {
  const [, site = BAEKJOON, id] = /^(?:([\w.-]+)[/:](?!\/))?(.+)$/.exec(word) ?? [];
  return (
    originOfUrl(word) ??
    (id !== undefined && (/^\d+$/.test(id) || id !== word)
      ? { site: site === 'baekjoon' ? BAEKJOON : site, id }
      : undefined)
  );
}
