import { stripVTControlCharacters } from 'node:util';

import { eastAsianWidth } from 'get-east-asian-width';

const COMBINING = /[\p{M}\u1160-\u11ff]/gu;

/**
 * The columns that text takes in a terminal: none for colour codes and combining marks, and two for a Korean syllable.
 * This uses string-width's table and not string-width, which took 44 ms to load and 30 ms more for its first
 * Korean text. Nearly every command prints a table.
 */
export function widthOf(text: string): number {
  const characters = [...stripVTControlCharacters(text).replace(COMBINING, '')];
  return characters.reduce((sum, character) => sum + eastAsianWidth(character.codePointAt(0) as number), 0);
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
