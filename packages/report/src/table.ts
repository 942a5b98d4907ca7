import { stripVTControlCharacters } from 'node:util';

const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60\u{1f300}-\u{1faff}]/gu;

/** The columns that text takes in a terminal: none for colour codes, and two for a Korean syllable. */
export function widthOf(text: string): number {
  const bare = stripVTControlCharacters(text);
  return [...bare].length + (bare.match(WIDE)?.length ?? 0);
}

export function pad(text: string, width: number, side: 'l' | 'r' = 'l'): string {
  const space = ' '.repeat(Math.max(0, width - widthOf(text)));
  return side === 'r' ? space + text : text + space;
}

/** `alignment` has an `l` or an `r` for each column. */
export function table(rows: string[][], alignment: string): string[] {
  const widths = [...alignment].map((_, col) =>
    rows.reduce((widest, row) => Math.max(widest, widthOf(row[col] ?? '')), 0),
  );
  return rows.map((row) =>
    row
      .map((text, col) => pad(text, widths[col], alignment[col] as 'l' | 'r'))
      .join('  ')
      .trimEnd(),
  );
}

export function indent(text: string, by = '  '): string {
  return text.replace(/^(?=.)/gm, by);
}
