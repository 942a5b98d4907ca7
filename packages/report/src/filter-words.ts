// Which rows of a report the words in its filter select.
import { isRejection, VERDICTS, type Verdict } from '@reef/results/verdict';

const VERDICT_WORDS = new Set(VERDICTS.map((verdict) => verdict.toLowerCase()));
const FULL_NAMES: Partial<Record<Verdict, string>> = {
  AC: 'accepted',
  WA: 'wrong answer',
  PE: 'presentation error',
  TLE: 'time limit exceeded, too slow',
  MLE: 'memory limit exceeded',
  OLE: 'output limit exceeded',
  RE: 'runtime error, crash',
  CE: 'compile error',
};

/** A verdict, with its full name and the word that a report's headline uses for it. */
export function wordsFor(verdict: Verdict): string[] {
  const isWrong = verdict !== 'TLE' && (isRejection(verdict) || verdict === 'CE');
  return [verdict, FULL_NAMES[verdict] ?? '', isWrong ? 'wrong' : ''];
}

/**
 * A problem's whole id means that problem alone, and a verdict such as WA is not found inside a word such as "was".
 * `words` and `problemIds` are in lower case.
 */
export function fitsWords(words: string[], problemIds: Set<string>, problem: string, others: string[]): boolean {
  const text = [problem, ...others].join(' ').toLowerCase();
  return words.every((word) => {
    if (problemIds.has(word)) return word === problem.toLowerCase();
    return VERDICT_WORDS.has(word) ? text.split(/[^\p{L}\p{N}]+/u).includes(word) : text.includes(word);
  });
}
