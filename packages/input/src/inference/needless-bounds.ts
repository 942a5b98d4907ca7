import { CERTAIN, type Fact, factsOf, LIKELY, withCell, withoutFacts } from './format.ts';

import type { Trials } from './trials.ts';

/** How far a value with no known bound may go while it is tested against another. */
const TESTED_VALUE = 1000n;

/** A generator may draw values up to n where the statement allows 10^9. So each such bound is broken by one. */
export async function dropBounds(trials: Trials, name: string): Promise<void> {
  for (const [kind, side, beyond] of [
    ['atMost', 'max', 1],
    ['atLeast', 'min', -1],
  ] as const) {
    const doubtful = factsOf(trials.format, name, kind).filter(({ evidence }) => evidence < CERTAIN);
    const unbound = withoutFacts(trials.format, doubtful);
    const { isGuessed, max } = unbound.cells[name];
    const free = isGuessed && max < TESTED_VALUE ? withCell(unbound, name, { max: TESTED_VALUE }) : unbound;
    const canBreak = (fact: (typeof doubtful)[number], kept: Fact[]) => {
      const broken = { ...fact, formula: { ...fact.formula, plus: fact.formula.plus + beyond } };
      return trials.acceptsPinned({ ...free, facts: [...free.facts, ...kept, broken] }, { [name]: side }, name, 3);
    };
    let needed: typeof doubtful = [];
    for (const fact of doubtful) if (!(await canBreak(fact, []))) needed.push(fact);
    // The refusal may have been for the bound by another number.
    for (const fact of needed) {
      const others = needed.filter(({ formula }) => !formula.names.includes(fact.formula.names[0]));
      if (others.length > 0 && fact.evidence < LIKELY && (await canBreak(fact, others)))
        needed = needed.filter((one) => one !== fact);
    }
    // One that is needed makes the looser ones about the same number needless too.
    const isLooser = (fact: (typeof needed)[number], at: number) =>
      needed.slice(0, at).some(({ formula }) => fact.formula.names.includes(formula.names[0]));
    const dropped = [...doubtful.filter((fact) => !needed.includes(fact)), ...needed.filter(isLooser)];
    if (dropped.length === 0 || (await trials.tryOut(withoutFacts(trials.format, dropped)))) continue;
    for (const fact of dropped) await trials.tryOut(withoutFacts(trials.format, [fact]));
  }
}
