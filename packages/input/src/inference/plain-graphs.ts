import { FormatBounds } from './bounds.ts';
import { CERTAIN, type Fact, type Format, factsOf } from './format.ts';
import { isFormula, placesIn, soleRow } from './layout.ts';

/**
 * A graph for each block of pairs that may be any two numbers up to one n. That allows no other inputs than before,
 * but it makes paths and stars, which random pairs never are.
 */
export function* plainGraphs(format: Format): Generator<Fact> {
  const bounds = new FormatBounds(format);
  for (const { part } of placesIn(format.parts)) {
    const row = part.kind === 'block' && isFormula(part.repeats) ? soleRow(part) : undefined;
    if (part.kind !== 'block' || row === undefined || row.list || row.values.length < 2 || row.values.length > 3)
      continue;
    if (
      format.facts.some(({ of }) => of === part.name) ||
      row.values.some((name) => format.cells[name].type !== 'integer')
    )
      continue;
    const [from, to] = row.values;
    const [start, end] = [bounds.of(from), bounds.of(to)];
    const first = start.min === 0n ? 0 : 1;
    const [order] = end.atMost.filter(
      ({ form, names, plus }) => form === 'same' && names[0] !== from && plus === first - 1,
    );
    if (order === undefined || start.min > 1n || !start.atMost.some(({ names }) => names[0] === order.names[0]))
      continue;
    const [below] = end.atLeast.filter(({ names }) => names[0] === from);
    const loops = !(below?.plus === 1 || factsOf(format, to, 'differs').length > 0);
    const options = { multi: true, loops, ascending: below !== undefined, first } as const;
    yield { kind: 'graph', of: part.name, order: order.names[0], options, evidence: CERTAIN };
  }
}
