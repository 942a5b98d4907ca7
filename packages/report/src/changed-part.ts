const TOKEN = /[\p{L}\p{N}_$]+|\s+|[-+*/%<>=!&|^]+|./gsu;

/** A text in three parts: what comes before a change, what changes, and what follows. */
export type Split = [start: string, changed: string, end: string];

/** Both texts, split around the whole tokens in which they differ. */
export function changedPart(before: string, after: string): [Split, Split] {
  const [a, b] = [before, after].map((text): string[] => text.match(TOKEN) ?? []);
  const shortest = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < shortest && a[start] === b[start]) start++;
  while (start + end < shortest && a.at(-1 - end) === b.at(-1 - end)) end++;
  const split = (tokens: string[]): Split => [
    tokens.slice(0, start).join(''),
    tokens.slice(start, tokens.length - end).join(''),
    tokens.slice(tokens.length - end).join(''),
  ];
  return [split(a), split(b)];
}

/** A line, split around its token at `column`. Of a long token, only the part from there on counts. */
export function tokenAt(line: string, column: number): Split {
  const lead = /\S*$/.exec(line.slice(0, column))?.[0].length ?? 0;
  const from = lead > 20 ? column : column - lead;
  const to = column + (/^\S{0,20}/.exec(line.slice(column))?.[0].length ?? 0);
  return [line.slice(0, from), line.slice(from, to), line.slice(to)];
}
