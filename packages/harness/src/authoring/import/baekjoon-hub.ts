import { basename, dirname, extname } from 'node:path';
import { ancestors } from '../../core/paths.ts';
import { findCasesIn } from '../../problem/cases.ts';
import { type Imported, type Item, safeFileName } from './imported.ts';
import type { Source } from './source.ts';

const FOLDER_NAME = /^(\d{1,9})\.\s*(.+)$/s;
const TIER = /^(Bronze|Silver|Gold|Platinum|Diamond|Ruby|Unrated|Unranked)\b/i;
const NOT_SOURCE = /^(|\.(md|txt|in|out|ans|png|jpe?g|gif|pdf|html|json|exe|class|o))$/i;

/** `other` is a problem of another site in the same archive, whose number would clash with Baekjoon's. */
export function hubKindOf(folder: string): 'baekjoon' | 'other' | undefined {
  if (!FOLDER_NAME.test(basename(folder))) return undefined;
  const above = ancestors(folder).map((path) => basename(path).normalize());
  if (above.includes('백준') || TIER.test(basename(dirname(folder)))) return 'baekjoon';
  return above.some((name) => ['프로그래머스', 'SWEA', 'goormlevel'].includes(name)) ? 'other' : undefined;
}

/** The README is never read: it holds the statement, and its time and memory are what one submission used. */
export function readBaekjoonHub(source: Source, folder: string): Imported {
  // NFKC turns the archive's narrow spaces and full-width punctuation back into plain ones.
  const [, id, title] = FOLDER_NAME.exec(basename(folder).normalize('NFKC')) as RegExpExecArray;
  const solvers = source
    .files(folder)
    .filter(({ name }) => !NOT_SOURCE.test(extname(name)))
    .map(
      ({ name, path }): Item => ({
        kind: 'solver',
        fileName: `accepted${extname(name).replace(/[^\w.+]/g, '')}`,
        content: source.content(path),
        accepted: true,
      }),
    );
  const { cases } = findCasesIn(folder, (top) => source.filesDeep(top));
  const samples = cases.map(({ name, inputPath, answerPath }): Item => {
    const answer = answerPath === undefined ? undefined : source.content(answerPath);
    return { kind: 'case', name: safeFileName(`sample-${name}`), input: source.content(inputPath), answer };
  });
  return {
    id,
    settings: { title, url: `https://www.acmicpc.net/problem/${id}` },
    items: [...solvers, ...samples],
    skipped: [],
  };
}
