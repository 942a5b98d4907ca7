import { fitsWords } from '../filter-words.ts';
import { h } from './dom.ts';

/** The one search box of a report, which every section follows. */
export class PageFilter {
  readonly element = h('input', { type: 'search', placeholder: 'A name or a verdict' });
  private readonly problems: Set<string>;

  constructor(problems: string[]) {
    this.problems = new Set(problems.map((id) => id.toLowerCase()));
  }

  keeps(problem: string, ...others: string[]): boolean {
    return fitsWords(this.words(), this.problems, problem, others);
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
