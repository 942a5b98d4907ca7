import { groupBy } from '@reef/core/memo';
import type { Fact, Format } from './format.ts';
import { formulaSource } from './formula.ts';
import { labelsOf } from './labels.ts';

/** The format's facts as short statements, such as "k <= n" and "n is odd". */
export function factTexts(format: Format): string[] {
  const labels = labelsOf(format);
  // A cell's facts come tightest first, and the looser ones about the same two values add nothing.
  const pairOf = (fact: Fact) => ('formula' in fact ? `${fact.of} ${fact.formula.names}` : fact);
  const tightest = [...groupBy(format.facts, pairOf).values()].map(([fact]) => fact);
  return [...new Set(tightest.flatMap((fact) => textOf(fact, (name) => labels[name]) ?? []))];
}

function textOf(fact: Fact, labelOf: (name: string) => string): string | undefined {
  const name = labelOf(fact.of);
  switch (fact.kind) {
    case 'atMost':
    case 'atLeast':
    case 'differs':
      return `${name} ${{ atMost: '<=', atLeast: '>=', differs: '!=' }[fact.kind]} ${formulaSource(fact.formula, labelOf)}`;
    case 'step':
      return fact.step === 2
        ? `${name} is ${fact.remainder ? 'odd' : 'even'}`
        : `${name} is a multiple of ${fact.step}`;
    case 'choices':
      return `${name} is one of the samples' values`;
    case 'notZero':
      return `${name} is not 0`;
    case 'sorted':
      return `${fact.by ? labelOf(fact.by) : name} is in order`;
    case 'unique':
      return `${fact.by.length > 0 ? fact.by.map(labelOf).join(' with ') : name} has no repeats`;
    case 'permutation':
      return `${name} is a permutation`;
    case 'inPairs':
      return `${name} comes in pairs`;
    case 'parents':
      return `${name} is a list of parents`;
    case 'graph':
      return `${name} is a ${fact.options.connected ? 'connected ' : ''}graph`;
    case 'exactly':
      return `${name} has ${fact.times} of "${fact.value}"`;
    case 'balanced':
    case 'symmetric':
      return `${name} is ${fact.kind}`;
    case 'diagonal':
      return `${name} has "${fact.value}" on its diagonal`;
    case 'length':
    case 'noLeadingZero':
      return undefined;
  }
}
