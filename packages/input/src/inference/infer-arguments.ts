import { type JsonValue, parseArguments } from '../json-values.ts';
import { findInvariants, type Table } from './invariants.ts';

/** Whether a function's arguments have all that those of the samples have in common. */
export function inferArgumentsCheck(samples: string[]): (text: string) => boolean {
  const tables = samples.map(tableOf);
  const names = Object.keys(tables[0]);
  const numbersOf = (table: Table, name: string) =>
    table[name]
      .flat()
      .filter((value) => typeof value !== 'string')
      .map(Number);
  const ranges = names.map((name) => tables.flatMap((table) => numbersOf(table, name)).sort((a, b) => a - b));
  const scalars = names.filter((name) =>
    tables.every((table) => table[name].length === 1 && table[name][0].length === 1),
  );
  const isPairs = (name: string) => tables.every((table) => table[name].every((row) => row.length >= 2));
  const invariants = findInvariants(tables, scalars, new Map(names.filter(isPairs).map((name) => [name, 2])));
  return (text) => {
    const table = tableOf(text);
    const inRange = (name: string, at: number) =>
      numbersOf(table, name).every((value) => value >= ranges[at][0] && value <= ranges[at][ranges[at].length - 1]);
    return names.every(inRange) && invariants.every((holds) => holds(table));
  };
}

/** Each argument's values, its length and its items' lengths. */
function tableOf(text: string): Table {
  const lengthOf = (value: JsonValue) => (Array.isArray(value) || typeof value === 'string' ? value.length : -1);
  const leaves = (value: JsonValue): Table[string][number] =>
    Array.isArray(value)
      ? value.flatMap(leaves)
      : [typeof value === 'boolean' || value === null ? Number(value) : value];
  return Object.fromEntries(
    parseArguments(text).flatMap((value, at) => [
      [`value${at}`, Array.isArray(value) && Array.isArray(value[0]) ? value.map(leaves) : [leaves(value)]],
      [`length${at}`, [[lengthOf(value)]]],
      [`widths${at}`, [Array.isArray(value) ? value.map(lengthOf) : []]],
    ]),
  );
}
