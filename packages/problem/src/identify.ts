import { basename, dirname } from 'node:path';
import { ancestors, isInside, stemOf } from '@reef/core/paths';
import { readSource } from '@reef/languages/source-file';
import { hubProblemAt } from './formats/baekjoon-hub.ts';
import type { Origin } from './origin.ts';
import { BAEKJOON, originOfUrl, originText, PROGRAMMERS } from './origin.ts';

const FIRST_COMMENT =
  /(?:(?:\/\/|#(?!\s*(?:include|define|pragma|if|endif|!))).*\s*)+|\/\*[\s\S]*?\*\/|"""[\s\S]*?"""|'''[\s\S]*?'''/;
const FOLDER_WORD = /\p{L}{3,}|백준|^[a-z]{2}(?=(\d{3,})?([-_ .]|$))/giu;
const SITE_WORDS: [site: string, word: RegExp][] = [
  [BAEKJOON, /^(boj|bj|baekjoon|backjoon|acmicpc|백준)$/i],
  [PROGRAMMERS, /^(programmers|pgs|pg|프로그래머스)$/i],
  ['swea', /^(swea|swexpert)$/i],
  ['codeforces', /^(codeforces|cf)$/i],
  ['leetcode', /^(leetcode|lc)$/i],
  ['jungol', /^(jungol|jo)$/i],
];

/** `title` is what a folder such as "1238. Contact" calls the problem, where the number's site is only assumed. */
export type Identity = { origin: Origin; hubFolder?: string; title?: string } | { origin?: undefined; reason: string };

/** Which problem a solution is for: by its archive folder, a link in its first comment, or its path. It never guesses. */
export async function identify(path: string, homeFolder: string): Promise<Identity> {
  const hub = hubProblemAt(dirname(path));
  if (hub) return { origin: hub.origin, hubFolder: dirname(path) };
  const text = (await readSource(path)).slice(0, 4000);
  const links = (FIRST_COMMENT.exec(text)?.[0] ?? '').match(/https?:\/\/[^\s)>'"*]+/g) ?? [];
  const linked = links.flatMap((link) => originOfUrl(link.replace(/[.,]$/, '')) ?? []);
  // A link to a blog says nothing of the problem where the path does.
  const known = linked.filter(({ site }) => !site.includes('.'));
  const inPath = originsInPath(path, homeFolder);
  const origins = known.length > 0 ? known : inPath.length > 0 ? inPath : linked;
  const names = [...new Set(origins.map(originText))];
  if (names.length === 1)
    return { origin: origins[0], title: origins === inPath ? titleInPath(path, origins[0]) : undefined };
  return {
    reason: `${names.length > 1 ? `It could be for ${names.join(' or ')}` : 'Nothing says which problem it is for'}. Name one with --problem.`,
  };
}

/** 1987.py, boj_1987.cpp and 1987/Main.java. A number is Baekjoon's unless the path names another site. */
function originsInPath(path: string, homeFolder: string): Origin[] {
  const folders = ancestors(dirname(path)).slice(0, 4);
  const parts = [stemOf(path), ...folders.map((folder) => basename(folder))].map((part) => part.normalize('NFKC'));
  // Two letters occur by chance inside a folder's name, and a home folder is named for its owner.
  const words = parts.flatMap((part, at) =>
    at > 0 && isInside(folders[at - 1], homeFolder) ? [] : (part.match(at === 0 ? /\p{L}+/gu : FOLDER_WORD) ?? []),
  );
  const site = words.flatMap((word) => SITE_WORDS.find(([, pattern]) => pattern.test(word))?.[0] ?? [])[0] ?? BAEKJOON;
  const numbersIn = (part: string) =>
    part.replace(/\d{4}[-_.]\d\d[-_.]\d\d/g, '').match(/(?<!\d)[1-9]\d{3,5}(?!\d)/g) ?? [];
  const [own, above] = parts.slice(0, 2).map(numbersIn);
  return (own.length > 0 ? own : above).map((id) => ({ site, id }));
}

function titleInPath(path: string, { id }: Origin): string | undefined {
  const parts = [stemOf(path), basename(dirname(path))].map((part) => part.normalize('NFKC'));
  return parts.find((part) => part.startsWith(`${id}. `))?.slice(id.length + 2);
}

/** Whether one title is the other, or part of it, apart from spaces, punctuation and letter case. */
export function isSameTitle(...titles: [string, string]): boolean {
  const [a, b] = titles.map((title) =>
    title
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, ''),
  );
  return a.includes(b) || b.includes(a);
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
