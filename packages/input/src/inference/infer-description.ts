import type { Description } from '../description.ts';
import { descriptionOf } from './format-description.ts';
import { inferFormat } from './infer-format.ts';
import { findInvariants, type Table } from './invariants.ts';
import { labelsOf } from './labels.ts';
import { soleRow } from './layout.ts';

type Values = Record<string, unknown>;

/**
 * A description that all of a generator's inputs fit, and as little else as can be told from them. It is for shrinking
 * alone: it also keeps guarantees that nothing could be generated for. Nothing if no layout is found.
 */
export function inferDescription(samples: string[]): Description<unknown> | undefined {
  const inference = inferFormat(samples);
  if ('unexplained' in inference) return undefined;
  const { format } = inference;
  const plain = descriptionOf(format);
  if (!samples.every((text) => plain.accepts(text))) return undefined;

  const labels = labelsOf(format);
  const last = format.parts[format.parts.length - 1];
  const tests = last.kind === 'block' && last.body.length > 1 ? last : undefined;
  const parts = tests?.body ?? format.parts;
  const scalars = parts.flatMap((part) => (part.kind === 'row' ? part.values.map((name) => labels[name]) : []));
  const widths = new Map(
    parts.flatMap((part) => {
      const row = part.kind === 'block' ? soleRow(part) : undefined;
      return part.kind === 'block' && row && !row.list && row.values.length > 1
        ? [[labels[part.name], row.values.length] as const]
        : [];
    }),
  );
  const tablesOf = (whole: Values) => (tests ? (whole[labels[tests.name]] as Values[]) : [whole]).map(tableOf);
  const tables = samples.flatMap((text) => tablesOf(plain.parse(text)));
  const invariants = tables.length > 0 ? findInvariants(tables, scalars, widths) : [];
  return plain.rule('it is like every generated input', (whole) =>
    tablesOf(whole).every((table) => invariants.every((holds) => holds(table))),
  ) as Description<unknown>;
}

function tableOf(values: Values): Table {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, rowsOf(value)]));
}

function rowsOf(value: unknown): Table[string] {
  if (!Array.isArray(value)) return [[value as string]];
  return typeof value[0] === 'object' ? value.map((row) => Object.values(row).flat() as string[]) : [value];
}
