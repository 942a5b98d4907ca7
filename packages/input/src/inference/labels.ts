import { countsOf, type Format, factsOf } from './format.ts';
import { type Block, isFormula, placesIn, soleRow } from './layout.ts';
import { FIELD_NAMES } from './term.ts';

const RESERVED =
  'arguments await break case catch class const continue debugger default delete do else enum eval export extends false finally for function if implements import in instanceof interface let new null package private protected public return static super switch tag this throw true try typeof undefined var void while with yield Math';

/** A different identifier for each name of the layout: the validator's own, or else a customary one. */
export function labelsOf(format: Format): Record<string, string> {
  const counts = countsOf(format);
  const places = [...placesIn(format.parts)];
  const taken = new Set([...RESERVED.split(' '), ...FIELD_NAMES]);
  const labels: Record<string, string> = {};
  const give = (name: string, ...wishes: string[]) => {
    let label = wishes.find((wish) => !taken.has(wish)) ?? wishes[0];
    for (let number = 2; taken.has(label); number++) label = `${wishes[0]}${number}`;
    taken.add(label);
    labels[name] ??= label;
  };
  for (const [name, { label }] of Object.entries(format.cells)) {
    const identifier = label
      ?.replace(/\[.*|(_\d+)+$/, '')
      .replace(/\W+/g, '_')
      .replace(/^[\d_]+|_+$/g, '');
    if (identifier) give(name, identifier);
  }
  const testCounts = places.flatMap(({ part }) =>
    part.kind === 'block' && part.body.length > 1 && isFormula(part.repeats) ? part.repeats.names : [],
  );
  const giveUnlessNamed = (name: string, ...wishes: string[]) => name in labels || give(name, ...wishes);
  for (const { part } of places) {
    if (part.kind === 'block') give(part.name, blockLabel(format, part));
    else if (part.kind !== 'row') giveUnlessNamed(part.name, part.kind === 'text' ? 'sentence' : 'query');
    else {
      for (const name of part.values) {
        if (counts.has(name)) giveUnlessNamed(name, ...(testCounts.includes(name) ? 't' : ''), ...'nmkq');
        else giveUnlessNamed(name, ...(format.cells[name].type === 'word' ? 'sw' : 'abcdefghxyz'));
      }
      if (part.list) giveUnlessNamed(part.list.name, 'values');
    }
  }
  return labels;
}

function blockLabel(format: Format, block: Block): string {
  if (block.body[0].kind === 'either') return 'queries';
  const [graph] = factsOf(format, block.name, 'graph');
  if (graph) return graph.options.multi && !graph.options.connected ? 'pairs' : 'edges';
  return soleRow(block) || block.body.length === 1 ? 'rows' : 'tests';
}
