type Child = Node | string | false | null | undefined;

/** Makes an element. Strings become text nodes, never markup. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.filter((child): child is Node | string => Boolean(child)));
  return element;
}

export function button(text: string, onClick: () => void, attributes: Record<string, string> = {}): HTMLButtonElement {
  const element = h('button', { type: 'button', ...attributes }, text);
  element.addEventListener('click', onClick);
  return element;
}

/** A table that scrolls sideways by itself on a narrow screen. */
export function dataTable(label: string, header: string[], rows: string[][]): HTMLElement {
  const body = rows.map((cells) => h('tr', {}, ...cells.map((text) => h('td', {}, text))));
  const head = h('tr', {}, ...header.map((text) => h('th', { scope: 'col' }, text)));
  return h(
    'div',
    { class: 'scroll', tabindex: '0', role: 'region', 'aria-label': label },
    h('table', {}, h('thead', {}, head), h('tbody', {}, ...body)),
  );
}

export function pageData<T>(): T {
  return JSON.parse(document.getElementById('data')?.textContent ?? 'null');
}

export function show(...children: Child[]): void {
  document.querySelector('main')?.append(h('div', {}, ...children));
}
