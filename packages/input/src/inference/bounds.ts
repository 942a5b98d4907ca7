// The bounds of a format's cells, with all that its facts imply for them.
import { countsOf, type Format, factsOf, lengthName, sizeCellsOf } from './format.ts';
import { evaluate, type Formula, formula, isPlain } from './formula.ts';
import { type Block, isFormula, type Part, type Place, placesIn, soleRow } from './layout.ts';

/** Many small tests may add up to this much, though no single one can be so large. */
const SMALL_TOTAL = 10_000;

export interface Bounds {
  min: bigint;
  max: bigint;
  atLeast: Formula[];
  atMost: Formula[];
}

export class FormatBounds {
  readonly counts: Set<string>;
  private readonly format: Format;
  private readonly places: Place[];

  constructor(format: Format) {
    this.format = format;
    this.places = [...placesIn(format.parts)];
    this.counts = countsOf(format);
  }

  /** Whether a JavaScript number cannot hold all of the cell's values. A count is cut down to fit instead. */
  isWide(name: string): boolean {
    const { min, max } = this.format.cells[name];
    return !this.counts.has(name) && ![min, max].every((bound) => Number.isSafeInteger(Number(bound)));
  }

  of(name: string): Bounds {
    const stated = (kind: 'atLeast' | 'atMost') =>
      factsOf(this.format, name, kind)
        .map((fact) => fact.formula)
        .filter(({ names }) => ![name, ...names].some((one) => this.isWide(one)));
    const { min, max } = this.format.cells[name];
    const bounds = { min, max, atLeast: stated('atLeast'), atMost: stated('atMost') };
    this.addEdgeLimits(name, bounds);
    this.leaveRoomForLaterValues(name, bounds);
    return { ...bounds, atLeast: tightest(bounds.atLeast, 1), atMost: tightest(bounds.atMost, -1) };
  }

  /** The least and the greatest value that the formula can have. */
  extremesOf(bound: Formula): [number, number] {
    const values = (['min', 'max'] as const).map((side) => evaluate(bound, (name) => this.format.cells[name][side]));
    return [Math.min(...values), Math.max(...values)];
  }

  /**
   * What a count may add up to over all its repeats, if they could be much larger than one. Statements usually bound that
   * sum by the count's own bound, and judges' inputs keep near it even where they do not.
   */
  totalOf(name: string): number | undefined {
    const { blocks } = this.placeOf(name);
    const repeats = blocks.reduce((product, block) => product * this.repeatsOf(block, Number.POSITIVE_INFINITY), 1);
    const [min, max] = [this.format.cells[name].min, this.format.cells[name].max].map(Number);
    const isOneRow = blocks.length > 0 && soleRow(blocks[blocks.length - 1]) !== undefined;
    const total = Math.max(max, SMALL_TOTAL, repeats * (isOneRow ? min + 4 : min));
    return repeats * max > total ? Math.min(total, Number.MAX_SAFE_INTEGER) : undefined;
  }

  /** The cells that have the greatest bound among those that say how long an input is. */
  get largest(): { size: number; names: string[] } {
    const sizes = sizeCellsOf(this.format).map((name) => ({ name, size: this.most(name, Number.POSITIVE_INFINITY) }));
    const size = Math.max(0, ...sizes.map((one) => one.size));
    return { size, names: sizes.filter((one) => one.size === size).map(({ name }) => name) };
  }

  /** About how long an input is in which no count is above `size`. */
  bytesAt(size: number, parts: Part[] = this.format.parts): number {
    const lengthAt = (length: number | Formula) =>
      typeof length === 'number' ? length : evaluate(length, (name) => this.most(name, size));
    const bytesOfCell = (name: string) => {
      const { type, min, max } = this.format.cells[name];
      if (type !== 'word') return 1 + Math.max(String(min).length, String(max).length - 1);
      const [sized] = factsOf(this.format, name, 'length');
      return 1 + (sized ? lengthAt(sized.formula) : this.most(name, size));
    };
    const bytesOf = (part: Part): number => {
      if (part.kind === 'text') return bytesOfCell(part.name);
      if (part.kind === 'either') return Math.max(...Object.values(part.rows).map(bytesOf));
      if (part.kind === 'block') return this.bytesOfBlock(part, size);
      const { values, list } = part;
      const items = list?.length === 'any' ? this.most(lengthName(list.name), size) : lengthAt(list?.length ?? 0);
      return values.reduce((sum, name) => sum + bytesOfCell(name), list ? items * bytesOfCell(list.name) : 0);
    };
    return parts.reduce((sum, part) => sum + bytesOf(part), 0);
  }

  private bytesOfBlock(block: Block, size: number): number {
    const repeats = this.repeatsOf(block, size);
    const totals = block.body
      .flatMap((part) => (part.kind === 'row' ? part.values : []))
      .flatMap((name) => (this.counts.has(name) ? (this.totalOf(name) ?? []) : []));
    if (totals.length === 0) return repeats * this.bytesAt(size, block.body);
    const total = Math.max(...totals);
    const many = Math.min(repeats, total);
    const few = Math.min(repeats, Math.ceil(total / size));
    return Math.max(
      few * this.bytesAt(size, block.body),
      many * this.bytesAt(Math.min(size, total / many), block.body),
    );
  }

  private repeatsOf({ name, repeats }: Block, size: number): number {
    if (typeof repeats === 'number') return repeats;
    return isFormula(repeats)
      ? evaluate(repeats, (count) => this.most(count, size))
      : this.most(lengthName(name), size);
  }

  private most(name: string, size: number): number {
    const { min, max, atMost } = this.of(name);
    const limits = atMost.map((bound) => this.extremesOf(bound)[1]);
    return Math.max(Number(min), Math.min(Number(max), size, ...limits));
  }

  private placeOf(name: string): Place {
    return this.places.find(({ part }) => part.kind === 'row' && part.values.includes(name)) as Place;
  }

  private addEdgeLimits(name: string, bounds: Bounds): void {
    for (const { part } of this.places) {
      if (part.kind !== 'block' || !isFormula(part.repeats) || !isPlain(part.repeats)) continue;
      const [graph] = factsOf(this.format, part.name, 'graph');
      if (graph === undefined || part.repeats.names[0] !== name || !this.earlierThan(name).includes(graph.order))
        continue;
      const { multi, directed, connected } = graph.options;
      if (connected) bounds.atLeast.push(formula(graph.order, -1));
      if (!multi) bounds.atMost.push(formula(graph.order, 0, directed ? 'orderedPairs' : 'pairs'));
    }
  }

  /** With a < b <= n, a must stay below n, or b has no value to take. */
  private leaveRoomForLaterValues(name: string, bounds: Bounds): void {
    for (const fact of this.format.facts) {
      if (fact.kind !== 'atLeast' && fact.kind !== 'atMost') continue;
      const { form, names, plus } = fact.formula;
      if (form !== 'same' || names[0] !== name) continue;
      const place = this.placeOf(fact.of);
      if (place?.blocks.at(-1) !== this.placeOf(name).blocks.at(-1) || place === undefined) continue;
      const later = this.of(fact.of);
      if (fact.kind === 'atMost') {
        if (later.min - BigInt(plus) > bounds.min) bounds.min = later.min - BigInt(plus);
        continue;
      }
      if (later.max - BigInt(plus) < bounds.max) bounds.max = later.max - BigInt(plus);
      const known = later.atMost.filter((bound) => bound.names.every((one) => this.earlierThan(name).includes(one)));
      if (!this.isWide(name)) bounds.atMost.push(...known.map((bound) => ({ ...bound, plus: bound.plus - plus })));
    }
  }

  private earlierThan(name: string): string[] {
    const { part, earlier } = this.placeOf(name);
    return part.kind === 'row' ? [...earlier, ...part.values.slice(0, part.values.indexOf(name))] : earlier;
  }
}

/** Of formulas that differ only in what they add, the one that adds most if `sign` is 1, or least if it is -1. */
function tightest(formulas: Formula[], sign: number): Formula[] {
  const ordered = formulas.toSorted((a, b) => sign * (b.plus - a.plus));
  const isLike = (a: Formula, b: Formula) => a.form === b.form && String(a.names) === String(b.names);
  return ordered.filter((one, at) => ordered.findIndex((other) => isLike(one, other)) === at);
}
