// Expressions that can be both run and printed. So the input.ts that `reef describe` prints is what Reef itself uses.
import * as fields from '../index.ts';

/** Gives the value of an earlier field, by its label. */
export type Lookup = (label: string) => unknown;

export interface Term {
  source: string;
  /** The earlier fields that it needs. */
  uses: string[];
  evaluate(lookup: Lookup): unknown;
}

export interface Member {
  label: string;
  startsLine: boolean;
  field: Term;
}

export interface Rule {
  name: string;
  holds: Term;
}

type Values = Record<string, unknown>;

export const FIELD_NAMES = Object.keys(fields);

/** A number, a text, or plain data made of them. */
export function literal(value: unknown): Term {
  return { source: sourceOf(value), uses: [], evaluate: () => value };
}

export function variable(label: string): Term {
  return { source: label, uses: [label], evaluate: (lookup) => lookup(label) };
}

/** `run` must do to the operands' values what `print` writes of their sources. */
export function operation(
  operands: Term[],
  print: (...sources: string[]) => string,
  run: (...values: never[]) => unknown,
): Term {
  return {
    source: print(...operands.map(({ source }) => source)),
    uses: operands.flatMap(({ uses }) => uses),
    evaluate: (lookup) => run(...(operands.map((operand) => operand.evaluate(lookup)) as never[])),
  };
}

/** A call of one of the functions that problem authors import. */
export function call(name: keyof typeof fields, ...operands: Term[]): Term {
  // biome-ignore lint/performance/noDynamicNamespaceImportAccess: any of them may be needed.
  return operation(operands, (...sources) => `${name}(${sources.join(', ')})`, fields[name]);
}

/** An object of the entries that are given. With none, it is no operand at all. */
export function options(entries: Record<string, Term | undefined>): Term[] {
  const given = Object.entries(entries).filter((entry): entry is [string, Term] => entry[1] !== undefined);
  const print = (...sources: string[]) =>
    `{ ${sources.map((source, at) => `${keySource(given[at][0])}: ${source}`).join(', ')} }`;
  const run = (...values: unknown[]) => Object.fromEntries(values.map((value, at) => [given[at][0], value]));
  const terms = given.map(([, term]) => term);
  return given.length > 0 ? [operation(terms, print, run)] : [];
}

export function commented(term: Term, comment: string): Term {
  return { ...term, source: `${term.source} /* ${comment} */` };
}

export function recordOf(members: Member[], rules: Rule[]): Term {
  const labels = members.map(({ label }) => label);
  const ownIn = ({ uses }: Term) => labels.filter((label) => uses.includes(label));
  const withOwn = (term: Term) => (ownIn(term).length > 0 ? `({ ${ownIn(term).join(', ')} }) => ` : '') + term.source;
  const steps = [
    ...members.map(({ label, startsLine, field }) => `.${startsLine ? 'line' : 'and'}('${label}', ${withOwn(field)})`),
    ...rules.map(({ name, holds }) => `.rule(${sourceOf(name)}, ${withOwn(holds)})`),
  ];
  const terms = [...members.map(({ field }) => field), ...rules.map(({ holds }) => holds)];
  return {
    source: ['record()', ...steps].join('\n').replaceAll('\n', '\n  '),
    uses: terms.flatMap(({ uses }) => uses).filter((label) => !labels.includes(label)),
    evaluate(outer) {
      const inScope = (term: Term) => (own: Values) =>
        term.evaluate((label) => (labels.includes(label) ? own[label] : outer(label)));
      let description = fields.record() as fields.Description<Values>;
      for (const { label, startsLine, field } of members) {
        const made = ownIn(field).length > 0 ? inScope(field) : field.evaluate(outer);
        description = description[startsLine ? 'line' : 'and'](label, made as never) as typeof description;
      }
      for (const { name, holds } of rules) description = description.rule(name, inScope(holds) as () => boolean);
      return description;
    },
  };
}

function sourceOf(value: unknown): string {
  if (typeof value === 'string')
    return `'${JSON.stringify(value)
      .slice(1, -1)
      .replace(/\\"|\\\\|'/g, requoted)}'`;
  if (Array.isArray(value)) return `[${value.map(sourceOf).join(', ')}]`;
  if (typeof value !== 'number' && typeof value !== 'bigint') return String(value);
  const grouped = /^-?\d{5,}$/.test(String(value)) ? String(value).replace(/\B(?=(\d{3})+$)/g, '_') : String(value);
  return typeof value === 'bigint' ? `${grouped}n` : grouped;
}

/** From the escapes of a text in double quotes to those of one in single quotes. */
function requoted(piece: string): string {
  return { '\\"': '"', "'": "\\'" }[piece] ?? piece;
}

function keySource(key: string): string {
  return /^([A-Za-z]\w*|\d)$/.test(key) ? key : sourceOf(key);
}
