import { inferCell, rangeOf } from './cell-facts.ts';
import { gridFacts, rowFacts, sequenceFacts } from './collection-facts.ts';
import { findLayout } from './find-layout.ts';
import { type Format, factsOf, lengthName } from './format.ts';
import { type Block, isFormula, lengthFormulas, type Part, placesIn, type Row, soleRow, splitLines } from './layout.ts';
import { Observations, withQueries } from './observations.ts';

export type Inference = { format: Format; seen: Observations } | { unexplained: { sample: number; line: number } };

/** A format that all the samples fit, and as little else as can be told from them. */
export function inferFormat(samples: string[]): Inference {
  const split = samples.map(splitLines);
  const layout = findLayout(split);
  if ('unexplained' in layout) return layout;
  const parts = withQueries(layout.parts, new Observations(layout.parts, split));
  const seen = new Observations(parts, split);
  return { format: new FormatBuilder(parts, seen).build(), seen };
}

class FormatBuilder {
  private readonly format: Format;
  private readonly seen: Observations;
  private readonly counts: string[];

  constructor(parts: Part[], seen: Observations) {
    this.format = { parts, cells: {}, facts: [] };
    this.seen = seen;
    this.counts = lengthFormulas(parts).flatMap(({ names }) => names);
  }

  build(): Format {
    const places = [...placesIn(this.format.parts)];
    for (const { part, earlier: all, blocks } of places) {
      // Nothing in a test depends on how many tests there are.
      const testCounts = lengthFormulas(
        blocks.filter(({ body }) => body.length > 1).map((block) => ({ ...block, body: [] })),
      );
      const earlier = all.filter((name) => !testCounts.some(({ names }) => names.includes(name)));
      if (part.kind === 'text') this.addCell(part.name, earlier, []);
      if (part.kind === 'row') this.addRow(part, earlier);
      if (part.kind === 'block' && typeof part.repeats !== 'number' && !isFormula(part.repeats))
        this.addLength(
          part.name,
          this.seen.block(part.name).map(({ repeats }) => repeats),
        );
    }
    for (const { part, earlier } of places) if (part.kind === 'block') this.addBlockFacts(part, earlier);
    return this.format;
  }

  private addRow({ values, list }: Row, earlier: string[]): void {
    for (const [at, name] of values.entries()) this.addCell(name, earlier, values.slice(0, at));
    if (list === undefined) return;
    this.addCell(list.name, [...earlier, ...values], []);
    const lists = this.seen.cell(list.name).map(({ tokens }) => tokens.map((token) => this.valueOf(list.name, token)));
    if (list.length === 'any')
      this.addLength(
        list.name,
        lists.map(({ length }) => length),
      );
    this.format.facts.push(...sequenceFacts(list.name, lists));
  }

  private addCell(name: string, earlier: string[], beside: string[]): void {
    const { cell, facts } = inferCell({
      name,
      seen: this.seen.cell(name),
      earlier: this.integers([...earlier, ...beside]),
      beside,
      isCount: this.counts.includes(name),
      isRepeated: !this.format.parts.some((part) => part.kind === 'row' && part.values.includes(name)),
    });
    this.format.cells[name] = cell;
    this.format.facts.push(...facts);
  }

  private addLength(name: string, lengths: number[]): void {
    this.format.cells[lengthName(name)] = { type: 'length', ...rangeOf(lengths.map(BigInt)), isGuessed: true };
  }

  private addBlockFacts(block: Block, earlier: string[]): void {
    const row = soleRow(block);
    const { name, repeats } = block;
    if (row === undefined || (row.list && row.values.length > 0)) return;
    const { facts } = this.format;
    const blocks = this.seen.block(name).map(({ lines, numbers }) => ({
      rows: lines.map((line) => line.map((token, at) => this.valueOf(row.list?.name ?? row.values[at], token))),
      numbers,
    }));
    const grids = blocks.map(({ rows }) => rows);
    const [first] = row.values;
    const width = row.list?.length ?? factsOf(this.format, first, 'length')[0]?.formula;
    const isSquare = width !== undefined && JSON.stringify(width) === JSON.stringify(repeats);
    const { type, min, max } = this.format.cells[row.list?.name ?? first];
    const isCounted = typeof repeats === 'number' || isFormula(repeats);
    if (row.list) {
      if (width !== 'any' && type === 'integer') facts.push(...gridFacts(name, grids, isSquare));
    } else if (row.values.length === 1 && type === 'word' && (width || (min === max && typeof repeats === 'number'))) {
      const characters = grids.map((rows) => rows.map(([word]) => [...String(word)]));
      facts.push(...gridFacts(name, characters, isSquare));
    } else if (row.values.length === 1) {
      const columns = grids.map((rows) => rows.flat());
      if (isCounted) facts.push(...sequenceFacts(name, columns));
    } else if (isCounted) {
      const areIntegers = this.integers(row.values).length === row.values.length;
      facts.push(
        ...rowFacts(name, blocks, row.values, areIntegers ? this.vertexCounts(block, row.values, earlier) : []),
      );
    }
  }

  /** The numbers that could count the vertices of the block's edges. One that only counts the edges comes last. */
  private vertexCounts({ repeats }: Block, columns: string[], earlier: string[]): string[] {
    const isEdgeCount = (name: string) => isFormula(repeats) && repeats.names.includes(name) && repeats.plus === 0;
    const isSmall = (name: string) => this.format.cells[name].max < 10_000_000n;
    // After "height width count", the pairs are places on a board.
    const sides = this.integers(earlier).filter((name) => !this.counts.includes(name));
    const isWithin = (side: string) =>
      factsOf(this.format, columns[1], 'atMost').some(
        ({ formula }) => formula.form === 'same' && formula.names[0] === side,
      );
    if (
      sides.length >= 2 &&
      isFormula(repeats) &&
      earlier.at(-1) === repeats.names[0] &&
      isWithin(sides[sides.length - 1])
    )
      return [];
    return this.integers(earlier)
      .filter(isSmall)
      .sort((a, b) => Number(isEdgeCount(a)) - Number(isEdgeCount(b)));
  }

  private integers(names: string[]): string[] {
    return names.filter((name) => this.format.cells[name].type === 'integer');
  }

  private valueOf(name: string, token: string): number | string {
    return this.format.cells[name].type === 'word' ? token : Number(token);
  }
}
