import { remembered } from '@reef/core/memo';
import { type Block, type Line, type Numbers, type Part, type Row, soleRow, take } from './layout.ts';

/** One value, or one list, where it stands in a sample. */
export interface SeenCell {
  tokens: string[];
  numbers: Numbers;
  sample: number;
  line: number;
  column: number;
}

export interface SeenBlock {
  lines: Line[];
  repeats: number;
  numbers: Numbers;
}

/** What the samples hold at each name of a layout. */
export class Observations {
  readonly samples: Line[][];
  private readonly cells = new Map<string, SeenCell[]>();
  private readonly blocks = new Map<string, SeenBlock[]>();

  /** The samples fit the layout. */
  constructor(parts: Part[], samples: Line[][]) {
    this.samples = samples;
    for (const [sample, lines] of samples.entries()) {
      const cursor = { lines, at: 0, numbers: {} };
      let copy = { line: -1, numbers: {} };
      const cell = (name: string, tokens: string[], column: number) => {
        if (copy.line !== cursor.at) copy = { line: cursor.at, numbers: { ...cursor.numbers } };
        remembered(this.cells, name, () => []).push({ tokens, sample, column, ...copy });
      };
      const block = ({ name }: Block, firstLine: number, repeats: number) => {
        const seen = { lines: lines.slice(firstLine, cursor.at), repeats, numbers: { ...cursor.numbers } };
        remembered(this.blocks, name, () => []).push(seen);
      };
      for (const part of parts) take(cursor, part, { cell, block });
    }
  }

  cell(name: string): SeenCell[] {
    return this.cells.get(name) ?? [];
  }

  block(name: string): SeenBlock[] {
    return this.blocks.get(name) ?? [];
  }

  tokens(name: string): string[] {
    return this.cell(name).flatMap(({ tokens }) => tokens);
  }
}

/** The layout with `either` for each block of lines whose first tokens look like the kinds of a query. */
export function withQueries(parts: Part[], seen: Observations): Part[] {
  return parts.map((part, at) => {
    if (part.kind !== 'block') return part;
    if (soleRow(part) === undefined && (part.body.length > 1 || part.body[0].kind !== 'text'))
      return { ...part, body: withQueries(part.body, seen) };
    const lines = seen.block(part.name).flatMap((block) => block.lines);
    const rows = queryRows(
      part,
      lines,
      parts.slice(0, at).some((before) => before.kind !== 'row' || before.list),
    );
    return rows ? { ...part, body: [{ kind: 'either', name: `${part.name}_0`, rows }] } : part;
  });
}

/** `followsData` is set if a list or a block comes before these lines, for queries to be about. */
function queryRows(block: Block, lines: Line[], followsData: boolean): Record<string, Row> | undefined {
  const widths = new Map<string, number>();
  for (const [tag, ...rest] of lines) if (remembered(widths, tag, () => rest.length) !== rest.length) return undefined;
  const tags = [...widths.keys()];
  const areWords = tags.every((tag) => /^[^\d\s]\S{0,15}$/.test(tag) && tag !== '__proto__');
  if (tags.length < 2 || !(areWords || tags.every((tag) => /^\d$/.test(tag)))) return undefined;
  const list = soleRow(block)?.list;
  if (Math.max(...widths.values()) > 6 || (list && list.length !== 'any' && soleRow(block)?.values.length === 0))
    return undefined;
  const isUneven = new Set(widths.values()).size > 1;
  const isCounted = list !== undefined && list.length !== 'any';
  const isEvident = () => {
    if (isUneven && isCounted) return tags.length === 2 && !tags.includes('0') && lines.length >= 5;
    if (isUneven) return tags.length <= 12 && lines.length >= 1.3 * tags.length;
    // The edges of a small graph start with a few different numbers too.
    if (widths.get(tags[0]) === 0 || tags.length > 4) return false;
    const hasKinds = areWords || Math.min(...widths.values()) >= 2;
    const needed = followsData || areWords ? 2 * tags.length - 2 : 2.5 * tags.length ** (tags.length / 2);
    return (
      hasKinds &&
      (!areWords || lines.length > tags.length) &&
      lines.length >= needed &&
      (areWords || tags.every((tag) => Number(tag) <= tags.length))
    );
  };
  if (!isEvident()) return undefined;
  const rowFor = (width: number, kind: number): Row => ({
    kind: 'row',
    values: Array.from({ length: width }, (_, at) => `${block.name}_${kind}v${at}`),
  });
  return Object.fromEntries([...widths].map(([tag, width], kind) => [tag, rowFor(width, kind)]));
}
