import { isRejection, VERDICTS, type Verdict } from '@reef/results/verdict';
import { h } from './dom.ts';

const VERDICT_WORDS = new Set(VERDICTS.map((verdict) => verdict.toLowerCase()));

/** A verdict, with the words that a report's headline uses for it. */
export function wordsFor(verdict: Verdict): string[] {
  if (verdict === 'TLE') return [verdict, 'too slow'];
  return isRejection(verdict) || verdict === 'CE' ? [verdict, 'wrong'] : [verdict];
}

/** The one search box of a report, which every section follows. */
export class PageFilter {
  readonly element = h('input', { type: 'search', placeholder: 'A name or a verdict' });
  private readonly problems: Set<string>;

  constructor(problems: string[]) {
    this.problems = new Set(problems.map((id) => id.toLowerCase()));
  }

  /** A problem's whole id means that problem alone, and a verdict such as WA is not found inside a word such as "was". */
  keeps(problem: string, ...others: string[]): boolean {
    const text = [problem, ...others].join(' ').toLowerCase();
    return this.words().every((word) => {
      if (this.problems.has(word)) return word === problem.toLowerCase();
      return VERDICT_WORDS.has(word) ? text.split(/[^\p{L}\p{N}]+/u).includes(word) : text.includes(word);
    });
  }

  onChange(listener: () => void): void {
    this.element.addEventListener('input', listener);
  }

  /** What `make` gives, made again whenever the filter changes. `ifNone` stands in where the filter leaves nothing. */
  follow(make: () => (HTMLElement | false)[], ifNone?: HTMLElement): HTMLElement {
    const holder = h('div');
    const render = () => {
      const parts = make().filter((part) => part !== false);
      holder.replaceChildren(...(parts.length === 0 && this.words().length > 0 && ifNone ? [ifNone] : parts));
    };
    this.onChange(render);
    render();
    return holder;
  }

  private words(): string[] {
    return this.element.value.toLowerCase().split(/\s+/).filter(Boolean);
  }
}
