import { slug } from './names.ts';
import type { ProblemSettings } from './settings.ts';

/** A problem is its site and its whole id there. */
export interface Origin {
  site: string;
  id: string;
}

export const BAEKJOON = 'boj';
export const PROGRAMMERS = 'programmers';

/** Sites whose addresses are known: the host, and the path whose groups make up the id. */
const SITES: [site: string, host: RegExp, path: RegExp][] = [
  [BAEKJOON, /(^|\.)acmicpc\.net$/, /^\/(?:problem|submit)\/(\d+)/],
  [BAEKJOON, /^(boj\.kr|icpc\.me|noj\.am)$/, /^\/(\d+)\/?$/],
  [PROGRAMMERS, /(^|\.)programmers\.co\.kr$/, /\/lessons\/(\d+)/],
  ['codeforces', /(^|\.)codeforces\.\w+$/, /\/(?:contest|gym|problemset\/problem)\/(\d+)\/(?:problem\/)?(\w{1,3})\/?$/],
  ['atcoder', /(^|\.)atcoder\.jp$/, /\/tasks\/([\w-]+)\/?$/],
];

const BAEKJOON_HOST = /(^|\.)(acmicpc\.net|solved\.ac|testcase\.ac)$/;
const WRITING_HOST = /blog|wiki|(^|\.)(tistory|velog|medium|github|gitlab|notion|wordpress|qiita|zenn|csdn)\./;
const WRITING_PATH = /\/(@|(blogs?|posts?|entry|articles?|wiki)\/)/i;
const JUDGE_HOST = /judge|oj\./;
const PROBLEM_PATH =
  /[/=](show|view)?(problem(s|set|\d)?|tasks?|challenges?|exam|kata|practice|pbank|p(?=\/\w*\d+$))([/.?&]|$)/i;

/** Whether the link is to a problem, on whichever site, and not to something written about one. */
export function isProblemLink(link: string): boolean {
  const origin = originOfUrl(link);
  if (origin === undefined) return false;
  if (SITES.some(([site]) => site === origin.site)) return true;
  const path = `/${origin.id}`;
  if (BAEKJOON_HOST.test(origin.site) || WRITING_HOST.test(origin.site) || WRITING_PATH.test(path)) return false;
  return /\d|\/./.test(origin.id) && (PROBLEM_PATH.test(path) || JUDGE_HOST.test(origin.site));
}

/** On a site that Reef does not know, the whole address is the id, since its last part may be only a letter. */
export function originOfUrl(link: string | undefined): Origin | undefined {
  if (link === undefined || !/^https?:\/\//i.test(link) || !URL.canParse(link)) return undefined;
  const { hostname, pathname, search, hash } = new URL(link);
  const host = hostname.replace(/^www\./, '');
  for (const [site, hosts, path] of SITES) {
    const found = hosts.test(host) && path.exec(pathname);
    if (found) return { site, id: found.slice(1).join('') };
  }
  return { site: host, id: `${pathname.replace(/^\/|\/$/g, '')}${search}${hash}` };
}

/** What a problem in Reef's layout says of itself. A folder that is only a number is Baekjoon's. */
export function originOfSettings({ origin, url }: ProblemSettings, folderName: string): Origin | undefined {
  return origin ?? originOfUrl(url) ?? (/^\d+$/.test(folderName) ? { site: BAEKJOON, id: folderName } : undefined);
}

export function originText({ site, id }: Origin): string {
  return `${site}/${id}`;
}

export function sameOrigin(a: Origin | undefined, b: Origin | undefined): boolean {
  return a !== undefined && a.site === b?.site && a.id === b.id;
}

/** The id that a workspace would give the problem, if it is free. Bare numbers are kept for Baekjoon. */
export function idFor({ site, id }: Origin): string {
  if ([BAEKJOON, 'codeforces', 'atcoder'].includes(site)) return slug(id);
  const last = /(?:^|\/)(?:problems?|tasks?)\/([\w-]{3,})$/.exec(id)?.[1];
  if (last !== undefined && /\D/.test(last)) return slug(last);
  return slug(
    `${siteWord(site)}-${id
      .replace(/(^|\/)(problems?|tasks?|contests?)(?=\/)/g, '')
      .replace(/^\//, '')
      .slice(-44)}`,
  );
}

/** "cses" for cses.fi. */
export function siteWord(site: string): string {
  return (
    site
      .replace(/\.(co|or|ac|com|edu)\.\w\w$/, '.x')
      .split('.')
      .at(-2) ?? site
  );
}
