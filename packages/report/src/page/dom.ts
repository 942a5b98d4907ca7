type Child = Node | string | false | null | undefined;

/** Makes an element. Strings become text nodes, never markup. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  // After Back, a browser would put a control's old value back, and tell no listener.
  if (tag === 'input' || tag === 'select') element.setAttribute('autocomplete', 'off');
  element.append(...children.filter((child): child is Node | string => Boolean(child)));
  return element;
}

export function button(text: string, onClick: () => void, attributes: Record<string, string> = {}): HTMLButtonElement {
  const element = h('button', { type: 'button', ...attributes }, text);
  element.addEventListener('click', onClick);
  return element;
}

/** On a narrow screen, each row becomes a list of its cells with their headings. */
export function dataTable(label: string, header: string[], rows: string[][]): HTMLElement {
  const body = rows.map((cells) =>
    h('tr', {}, ...cells.map((text, at) => h('td', { 'data-heading': header[at] }, text))),
  );
  const head = h('tr', {}, ...header.map((text) => h('th', { scope: 'col' }, text)));
  return h(
    'div',
    { class: 'scroll', tabindex: '0', role: 'region', 'aria-label': label },
    h('table', { class: 'data' }, h('thead', {}, head), h('tbody', {}, ...body)),
  );
}

export function noteList(notes: (string | false | undefined)[]): HTMLElement | false {
  const items = notes.flatMap((note) => (note ? h('li', {}, note) : []));
  return items.length > 0 && h('ul', { class: 'notices' }, ...items);
}

export function pageData<T>(): T {
  return JSON.parse(document.getElementById('data')?.textContent ?? 'null');
}

export function show(...children: Child[]): void {
  document.querySelector('main')?.append(h('div', {}, ...children));
}

/** Appends the first few, and a button for more. */
export function appendSome<T>(
  parent: HTMLElement,
  items: T[],
  atOnce: number,
  view: (item: T) => HTMLElement,
): HTMLElement | undefined {
  const views = items.slice(0, atOnce).map(view);
  parent.append(...views);
  if (items.length > atOnce) {
    const more = button(
      `Show more (${items.length - atOnce} left)`,
      () => {
        more.remove();
        const next = appendSome(parent, items.slice(atOnce), 4 * atOnce, view);
        (next?.querySelector('button') ?? next)?.focus();
      },
      { class: 'more' },
    );
    parent.append(more);
  }
  return views[0];
}
