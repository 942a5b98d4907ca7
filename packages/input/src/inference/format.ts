// All that Reef has learnt about a problem's inputs, as data. `format-description.ts` makes a description of it.
import type { GraphOptions } from '../graphs.ts';
import type { Formula } from './formula.ts';
import { isFormula, lengthFormulas, type Part } from './layout.ts';

export interface Format {
  parts: Part[];
  /** By the names of the layout's values and lists. An open length is under `lengthName`. */
  cells: Record<string, Cell>;
  facts: Fact[];
}

/** `min` and `max` bound an integer, a decimal's digits without their point, or a length. */
export interface Cell {
  type: 'integer' | 'decimal' | 'word' | 'length';
  min: bigint;
  max: bigint;
  /** Whether no validator has confirmed `max`. */
  isGuessed: boolean;
  /** The validator's name for it. */
  label?: string;
  places?: number;
  alphabet?: string;
}

/** Something that holds in every sample, about the cell or the block that `of` names. */
export type Fact = {
  of: string;
  /** How unlikely it is to hold by chance, in bits. */
  evidence: number;
} & (
  | { kind: 'atMost' | 'atLeast' | 'differs' | 'length'; formula: Formula }
  | { kind: 'step'; step: number; remainder: number }
  | { kind: 'choices'; choices: string[] }
  | { kind: 'notZero' | 'noLeadingZero' | 'balanced' | 'symmetric' }
  | { kind: 'sorted'; descending: boolean; by?: string }
  | { kind: 'unique'; by: string[] }
  | { kind: 'permutation'; first: number }
  | { kind: 'inPairs'; repeats: boolean }
  | { kind: 'parents'; first: number; root?: number }
  | { kind: 'graph'; order: string; options: Omit<GraphOptions, 'weight'> }
  | { kind: 'exactly'; value: string; times: number }
  | { kind: 'diagonal'; value: string }
);

/** With any evidence at all, a fact is kept in most inputs where nothing can test it. */
export const POSSIBLE = 0.001;
/** With this much, it is kept in all of them. */
export const LIKELY = 4;
/** With this much, it is kept even if the validator does not ask for it, since a validator can be too generous. */
export const CERTAIN = 30;

/** The name of the cell that bounds a list or a block whose length no number gives. */
export function lengthName(name: string): string {
  return `${name}.length`;
}

export function factsOf<Kind extends Fact['kind']>({ facts }: Format, name: string, kind: Kind) {
  return facts.filter((fact) => fact.of === name && fact.kind === kind) as (Fact & { kind: Kind })[];
}

export function withCell(format: Format, name: string, changes: Partial<Cell>): Format {
  return { ...format, cells: { ...format.cells, [name]: { ...format.cells[name], ...changes } } };
}

export function withoutFacts(format: Format, dropped: Fact[]): Format {
  return { ...format, facts: format.facts.filter((fact) => !dropped.includes(fact)) };
}

/** The values that give a length, or the number of a graph's vertices. */
export function countsOf({ parts, facts }: Format): Set<string> {
  const lengths = [...lengthFormulas(parts), ...facts.map((fact) => fact.kind === 'length' && fact.formula)];
  return new Set([
    ...lengths.filter(isFormula).flatMap(({ names }) => names),
    ...facts.flatMap((fact) => (fact.kind === 'graph' ? fact.order : [])),
  ]);
}

/** The cells whose values say how long an input is. */
export function sizeCellsOf(format: Format): string[] {
  const counts = countsOf(format);
  const hasOwnLength = (name: string) =>
    factsOf(format, name, 'length').length + factsOf(format, name, 'choices').length === 0;
  return Object.entries(format.cells)
    .filter(([name, { type }]) => counts.has(name) || type === 'length' || (type === 'word' && hasOwnLength(name)))
    .map(([name]) => name);
}

/** For any data that holds formats, since JSON has no bigint. */
export function formatToJson(data: unknown): string {
  return JSON.stringify(data, (_key, value) => (typeof value === 'bigint' ? String(value) : value));
}

export function formatFromJson<T = Format>(json: string): T {
  return JSON.parse(json, (key, value) =>
    (key === 'min' || key === 'max') && typeof value === 'string' ? BigInt(value) : value,
  );
}
