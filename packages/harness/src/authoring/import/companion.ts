import * as z from 'zod';
import { hashOf } from '../../core/hash.ts';
import { parseAs } from '../../core/json-file.ts';
import { MAX_MEMORY_LIMIT_MB, MAX_TIME_LIMIT_MS } from '../../problem/settings.ts';
import { type Imported, limit, slug } from './imported.ts';

export const COMPANION_LIMIT_MB = 16;

const stream = z.object({ type: z.string().optional() }).nullish();

const task = z.object({
  name: z.string().max(1000),
  url: z.string().max(2000).nullish(),
  interactive: z.boolean().nullish(),
  timeLimit: z.number().nullish(),
  memoryLimit: z.number().nullish(),
  tests: z.array(z.object({ input: z.string(), output: z.string().nullish() })).max(1000),
  input: stream,
  output: stream,
  srcPath: z.string().optional(),
});

/** What Competitive Companion posts, and cph stores. `sourceName` is the file that cph says was being edited. */
export function readCompanion(value: unknown, origin: string): Imported & { sourceName?: string } {
  const { name, url, interactive, timeLimit, memoryLimit, tests, input, output, srcPath } = parseAs(
    task,
    value,
    origin,
  );
  const skipped: string[] = [];
  if (interactive) skipped.push('its samples: it is interactive, so it needs an interactor of your own');
  if ([input?.type ?? 'stdin', output?.type ?? 'stdout'].some((type) => !type.startsWith('std'))) {
    skipped.push('its file names: Reef uses standard input and output');
  }
  const link = url && /^https?:\/\//.test(url) ? url : undefined;
  return {
    id: idFrom(link ?? '') || slug(name).toLowerCase() || `problem-${hashOf(name, link ?? '').slice(0, 6)}`,
    settings: {
      title: name,
      url: link,
      timeLimitMs: limit(timeLimit, 1, MAX_TIME_LIMIT_MS),
      memoryLimitMb: limit(memoryLimit, 1, MAX_MEMORY_LIMIT_MB),
    },
    items: (interactive ? [] : tests).map((test, at) => ({
      kind: 'case',
      name: `sample-${at + 1}`,
      input: () => Buffer.from(test.input),
      answer: test.output ? () => Buffer.from(test.output as string) : undefined,
    })),
    skipped,
    sourceName: srcPath?.split(/[\\/]/).pop(),
  };
}

/** Bare numbers are Baekjoon's. Another site's number gets the site's name, so that the two cannot clash. */
function idFrom(link: string): string {
  if (!URL.canParse(link)) return '';
  const { hostname, pathname } = new URL(link);
  const site = hostname.split('.').at(-2) ?? hostname;
  const number = /^\/(?:problem\/)?(\d+)\/?$/.exec(pathname)?.[1];
  if (number && ['acmicpc', 'boj'].includes(site)) return slug(number);
  const inContest = /\/(\d+)\/(?:problem\/)?([A-Za-z]\d?|\d{1,2})\/?$/.exec(pathname);
  if (inContest)
    return slug(site === 'codeforces' ? inContest[1] + inContest[2] : `${site}-${inContest[1]}-${inContest[2]}`);
  const last = /\/(?:problems?|tasks?)\/([\w-]+)\/?$/.exec(pathname)?.[1];
  return last === undefined ? '' : slug(/^\d+$|^.{1,2}$/.test(last) ? `${site}-${last}` : last);
}
