// Turns a format into a description, and into the source of an input.ts that says the same.
import { type Description, GUESS_MARK } from '../description.ts';
import { FormatBounds } from './bounds.ts';
import { type Format, factsOf, lengthName } from './format.ts';
import { evaluate, type Formula, formulaSource, isPlain } from './formula.ts';
import { labelsOf } from './labels.ts';
import { type Block, isFormula, type Part, type Row, soleRow } from './layout.ts';
import {
  call,
  commented,
  FIELD_NAMES,
  literal,
  type Member,
  operation,
  options,
  type Rule,
  recordOf,
  type Term,
  variable,
} from './term.ts';

/** The cells that always take one of their bounds. */
export type Pins = Record<string, 'min' | 'max'>;

export function descriptionOf(format: Format, pins: Pins = {}): Description<Record<string, unknown>> {
  return new Describer(format, pins).record(format.parts).evaluate(() => undefined) as Description<
    Record<string, unknown>
  >;
}

/** `heading` is a comment of Reef's own for the top of the description. */
export function sourceOf(format: Format, heading: string[]): string {
  const { source } = new Describer(format, {}).record(format.parts);
  const code = source.replace(/'(\\.|[^'\\])*'/g, '');
  const imported = FIELD_NAMES.filter((name) => new RegExp(`(?<![.\\w])${name}\\(`).test(code)).sort();
  const comment = heading.map((line) => `// ${line}\n`).join('');
  return `import { ${imported.join(', ')} } from '@reef/harness';\n\n${comment}export default ${source};\n`;
}

class Describer {
  private readonly format: Format;
  private readonly pins: Pins;
  private readonly labels: Record<string, string>;
  private readonly bounds: FormatBounds;

  constructor(format: Format, pins: Pins) {
    this.format = format;
    this.pins = pins;
    this.labels = labelsOf(format);
    this.bounds = new FormatBounds(format);
  }

  record(parts: Part[], startsLine = true): Term {
    const members = parts.flatMap((part) => this.members(part, startsLine));
    const names = parts.flatMap((part) => (part.kind === 'row' ? part.values : []));
    return recordOf(
      members,
      names.flatMap((name) => this.rules(name)),
    );
  }

  private members(part: Part, startsLine: boolean): Member[] {
    if (part.kind !== 'row') return [{ label: this.labels[part.name], startsLine, field: this.field(part) }];
    const fields = part.values.map((name) => ({ label: this.labels[name], field: this.cell(name) }));
    if (part.list) fields.push({ label: this.labels[part.list.name], field: this.list(part.list) });
    return fields.map((member, at) => ({ ...member, startsLine: startsLine && at === 0 }));
  }

  /** A part that is a single field, as an item of a block can be. */
  private field(part: Part): Term {
    if (part.kind === 'block') return this.block(part);
    if (part.kind === 'text') return this.word(part.name, 'text');
    if (part.kind === 'row') return part.list ? this.list(part.list) : this.cell(part.values[0]);
    const rows = Object.entries(part.rows).map(([tag, row]) => [tag, this.record([row], false)]);
    return call('either', ...options(Object.fromEntries(rows)));
  }

  private list({ name, length }: NonNullable<Row['list']>): Term {
    if (length === 'any') return this.ordered(name, call('array', this.span(lengthName(name)), this.cell(name)));
    const [permutation] = factsOf(this.format, name, 'permutation');
    if (permutation)
      return this.ordered(name, call('permutation', this.size(length), ...(permutation.first ? [] : [literal(0)])));
    return this.constrained(name, call('list', this.size(length), this.cell(name)));
  }

  private block(block: Block): Term {
    const { name, repeats, body } = block;
    const row = soleRow(block);
    const isOneField = row
      ? this.members(row, true).length === 1 && row.values.every((value) => this.rules(value).length === 0)
      : body.length === 1;
    const item = isOneField ? this.field(body[0]) : this.record(body);
    if (repeats === 'end') return call('untilEnd', this.span(lengthName(name)), item);
    if (typeof repeats === 'object' && !isFormula(repeats))
      return call('untilLine', literal(repeats.until), this.span(lengthName(name)), item);
    const [graph] = factsOf(this.format, name, 'graph');
    if (graph === undefined) {
      const lines = call('lines', this.size(repeats), item);
      return isOneField || row?.values.length !== 1 ? this.constrained(name, lines) : lines;
    }
    const { connected, directed, multi, loops, ascending, first } = graph.options;
    const ifSet = (flag?: boolean) => (flag ? literal(true) : undefined);
    const common = {
      weight: row?.values[2] === undefined ? undefined : this.cell(row.values[2], true),
      ascending: ifSet(ascending),
      first: first === 0 ? literal(0) : undefined,
    };
    const order = literal(this.labels[graph.order]);
    const isTree =
      connected &&
      isFormula(repeats) &&
      repeats.names[0] === graph.order &&
      repeats.form === 'same' &&
      repeats.plus === -1;
    if (isTree) return call('tree', order, ...options(common));
    const kinds = { connected: ifSet(connected), directed: ifSet(directed), multi: ifSet(multi) };
    const noLoops = multi && !loops ? literal(false) : undefined;
    return call('graph', order, this.size(repeats), ...options({ ...common, ...kinds, loops: noLoops }));
  }

  /** The collection with the guarantees that the facts give it. */
  private constrained(name: string, base: Term): Term {
    const { format } = this;
    const [[parents], [pairs], [diagonal]] = [
      factsOf(format, name, 'parents'),
      factsOf(format, name, 'inPairs'),
      factsOf(format, name, 'diagonal'),
    ];
    const [keys, marks] = [factsOf(format, name, 'unique'), factsOf(format, name, 'exactly')];
    const symmetric = factsOf(format, name, 'symmetric').length > 0 ? literal(true) : undefined;
    if (parents) {
      const root = parents.root === undefined ? undefined : literal(parents.root);
      return call('parents', base, ...options({ first: parents.first === 1 ? undefined : literal(0), root }));
    }
    if (pairs)
      return this.ordered(
        name,
        call('inPairs', base, ...options({ repeats: pairs.repeats ? literal(true) : undefined })),
      );
    if (marks.length > 0)
      return call(
        'exactly',
        ...options(Object.fromEntries(marks.map(({ value, times }) => [value, literal(times)]))),
        base,
      );
    if (symmetric || diagonal) {
      const isNumeric = format.cells[`${name}_0`]?.type === 'integer';
      const value = diagonal && literal(isNumeric ? Number(diagonal.value) : diagonal.value);
      return call('matrix', base, ...options({ symmetric, diagonal: value }));
    }
    const isImplied = (by: string[]) =>
      keys.some((key) => key.by.length < by.length && key.by.every((one) => by.includes(one)));
    const lists = keys
      .filter(({ by }) => by.length > 0 && !isImplied(by))
      .map(({ by }) => literal(by.map((column) => this.labels[column])));
    return this.ordered(name, keys.length > 0 ? call('unique', base, ...lists) : base);
  }

  private ordered(name: string, base: Term): Term {
    const [order] = factsOf(this.format, name, 'sorted');
    if (order === undefined) return base;
    const by = order.by === undefined ? undefined : literal(this.labels[order.by]);
    return call('sorted', base, ...options({ descending: order.descending ? literal(true) : undefined, by }));
  }

  /** An edge's weight cannot see the edge's ends, so `isWeight` leaves out what depends on them. */
  private cell(name: string, isWeight = false): Term {
    const { type, min, max, places = 0 } = this.format.cells[name];
    const [choices] = this.bounds.counts.has(name) ? [] : factsOf(this.format, name, 'choices');
    if (choices) return call('oneOf', ...choices.choices.map((one) => literal(type === 'word' ? one : Number(one))));
    if (type === 'word') return this.word(name, 'word');
    if (type === 'decimal') {
      const [low, high] = [min, max].map((units) => literal(Number(units) / 10 ** places));
      return call('decimal', low, this.marked(name, high), literal(places));
    }
    if (this.bounds.isWide(name)) return call('bigint', ...this.range(name));
    const total = this.bounds.counts.has(name) ? this.bounds.totalOf(name) : undefined;
    const field = this.bounds.counts.has(name)
      ? call(
          'count',
          ...this.range(name),
          ...options({ total: total === undefined ? undefined : commented(literal(total), GUESS_MARK) }),
        )
      : call('int', ...this.range(name, isWeight));
    const [step] = factsOf(this.format, name, 'step');
    if (step === undefined) return field;
    return step.remainder === 1 ? call('odd', field) : call('multipleOf', literal(step.step), field);
  }

  private word(name: string, kind: 'word' | 'text'): Term {
    const [sized] = factsOf(this.format, name, 'length');
    const length = sized ? this.size(sized.formula) : this.span(name);
    const word = call(kind, length, literal(this.format.cells[name].alphabet));
    return factsOf(this.format, name, 'balanced').length > 0 ? call('balanced', word) : word;
  }

  private span(name: string): Term {
    const pair = (...bounds: unknown[]) => bounds;
    return operation(this.range(name), (min, max) => `[${min}, ${max}]`, pair);
  }

  private range(name: string, isWeight = false): [Term, Term] {
    const { bounds } = this;
    const { min, max, atLeast, atMost } = bounds.of(name);
    const constant = (value: bigint) =>
      literal(bounds.isWide(name) ? value : Math.min(Number(value), Number.MAX_SAFE_INTEGER));
    const ownRow = name.replace(/v\d+$/, 'v');
    const isVisible = ({ names }: Formula) => !isWeight || !names.some((one) => one.startsWith(ownRow));
    const lows = atLeast.filter((bound) => isVisible(bound) && bounds.extremesOf(bound)[1] > min);
    const highs = atMost.filter((bound) => isVisible(bound) && bounds.extremesOf(bound)[0] < max);
    const needsMin = lows.every((bound) => bounds.extremesOf(bound)[0] < min);
    const needsMax = highs.every((bound) => bounds.extremesOf(bound)[1] > max);
    const low = extreme('max', [...(needsMin ? [constant(min)] : []), ...lows.map((bound) => this.formula(bound))]);
    const high = extreme('min', [
      ...highs.map((bound) => this.formula(bound)),
      ...(needsMax ? [this.marked(name, constant(max))] : []),
    ]);
    const pin = this.pins[name];
    if (pin === 'min') return [low, low];
    return pin === 'max' && !bounds.isWide(name) ? [extreme('max', [low, high]), high] : [pin ? high : low, high];
  }

  private marked(name: string, bound: Term): Term {
    return this.format.cells[name].isGuessed ? commented(bound, GUESS_MARK) : bound;
  }

  private size(length: number | Formula): Term {
    if (typeof length === 'number') return literal(length);
    const label = this.labels[length.names[0]];
    if (isPlain(length)) return literal(label);
    const { source, uses, evaluate: valueIn } = this.formula(length);
    return call('sized', literal(label), {
      source: `(${label}) => ${source}`,
      uses: uses.slice(1),
      evaluate: (lookup) => (count: number) => valueIn((other) => (other === label ? count : lookup(other))),
    });
  }

  private formula(bound: Formula): Term {
    const labelOf = (name: string) => this.labels[name];
    return {
      source: formulaSource(bound, labelOf),
      uses: bound.names.map(labelOf),
      evaluate: (lookup) => evaluate(bound, (name) => lookup(labelOf(name))),
    };
  }

  /** The facts about a single value that no field can state. */
  private rules(name: string): Rule[] {
    const own = variable(this.labels[name]);
    const compared = (sign: keyof typeof COMPARISONS, other: Term): Rule[] => {
      const holds = operation([own, other], (a, b) => `${a} ${sign} ${b}`, COMPARISONS[sign]);
      return [{ name: holds.source, holds }];
    };
    return this.format.facts.flatMap((fact) => {
      if (fact.of !== name) return [];
      if (fact.kind === 'notZero') return compared('!==', literal(this.bounds.isWide(name) ? 0n : 0));
      if (fact.kind === 'noLeadingZero') {
        const holds = operation(
          [own],
          (word) => `!/^0./.test(${word})`,
          (word: string) => !/^0./.test(word),
        );
        return [{ name: `${own.source} has no leading zero`, holds }];
      }
      if (!('formula' in fact) || fact.kind === 'length' || fact.formula.form !== 'same') return [];
      const { names, plus } = fact.formula;
      const other = variable(this.labels[names[0]]);
      if (fact.kind === 'differs') return this.isOrdered(name, names[0]) ? [] : compared('!==', other);
      if (![name, ...names].some((one) => this.bounds.isWide(one))) return [];
      if (fact.kind === 'atMost') return plus > 0 ? [] : compared(plus < 0 ? '<' : '<=', other);
      return plus < 0 ? [] : compared(plus > 0 ? '>' : '>=', other);
    });
  }

  private isOrdered(name: string, other: string): boolean {
    const { atLeast, atMost } = this.bounds.of(name);
    const isOther = ({ form, names }: Formula) => form === 'same' && names[0] === other;
    return atLeast.some((one) => isOther(one) && one.plus > 0) || atMost.some((one) => isOther(one) && one.plus < 0);
  }
}

const COMPARISONS = {
  '<': (a: number, b: number) => a < b,
  '<=': (a: number, b: number) => a <= b,
  '>': (a: number, b: number) => a > b,
  '>=': (a: number, b: number) => a >= b,
  '!==': (a: number, b: number) => a !== b,
};

function extreme(side: 'min' | 'max', terms: Term[]): Term {
  return terms.length === 1
    ? terms[0]
    : operation(terms, (...sources) => `Math.${side}(${sources.join(', ')})`, Math[side]);
}
