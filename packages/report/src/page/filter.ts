import { h } from './dom.ts';
/** The one search box of a report, which every section follows. */
export class PageFilter {
  readonly element = h('input', { type: 'search', placeholder: 'Problem, solver or case' });
  private readonly problems: Set<string>;

  constructor(problems: string[]) {
    this.problems = new Set(problems.map((id) => id.toLowerCase()));
  }

  /** A word that is a problem's whole id means that problem, and not those whose ids contain it. */
  keeps(problem: string, ...others: string[]): boolean {
    const text = [problem, ...others].join(' ').toLowerCase();
    const words = this.element.value.toLowerCase().split(/\s+/).filter(Boolean);
    return words.every((word) => (this.problems.has(word) ? word === problem.toLowerCase() : text.includes(word)));
  }

  onChange(listener: () => void): void {
    this.element.addEventListener('input', listener);
  }

  /** What `make` gives, made again whenever the filter changes. */
  follow(make: () => (HTMLElement | false)[]): HTMLElement {
    const holder = h('div');
    const render = () => holder.replaceChildren(...make().filter((part) => part !== false));
    this.onChange(render);
    render();
    return holder;
  }
}
