// Widens an inferred format, one step at a time, for as long as a validator accepts the inputs that it then gives.

import type { Cell } from './format.ts';
import { CERTAIN, countsOf, type Format, factsOf, LIKELY, withCell, withoutFacts } from './format.ts';
import { lowerMin, raiseMax, widenAlphabet } from './grow-cells.ts';
import { dropBounds } from './needless-bounds.ts';
import type { Observations } from './observations.ts';
import { plainGraphs } from './plain-graphs.ts';
import { statedCell, type Validate } from './stated-cells.ts';
import { Trials } from './trials.ts';

/** `isAccepted` says whether the validator took any input of the format at all. */
export async function fitToValidator(
  inferred: Format,
  seen: Observations,
  validate: Validate,
): Promise<{ format: Format; isAccepted: boolean }> {
  const { narrow, wide } = await askForBounds(inferred, seen, validate);
  const trials = new Trials(inferred, validate);
  await trials.startWithBest(
    [wide, narrow].flatMap((format) => [format, keeping(format, LIKELY), keeping(format, CERTAIN)]),
  );
  if (trials.share === 0) return { format: keeping(wide, LIKELY), isAccepted: false };

  const names = Object.keys(wide.cells);
  const unstated = names.filter((name) => wide.cells[name].isGuessed);
  await dropStructure(trials);
  for (const name of names) await widenTo(trials, name, wide.cells[name]);
  for (const name of names) await dropBounds(trials, name);
  for (const name of unstated) {
    await widenAlphabet(trials, name);
    await raiseMax(trials, name, inferred.cells[name].max);
    await lowerMin(trials, name);
    // A value may have been refused for the bound that has only now been found.
    await dropBounds(trials, name);
  }
  // A count could not go down while the values that it bounds were held to the samples' range.
  for (const name of unstated) if (countsOf(trials.format).has(name)) await lowerMin(trials, name);
  for (const graph of [...plainGraphs(trials.format)])
    await trials.tryOut({ ...trials.format, facts: [...trials.format.facts, graph] });
  return { format: trials.format, isAccepted: true };
}

/** `narrow` has the validator's names and the samples' ranges, and `wide` has the validator's ranges too. */
async function askForBounds(
  inferred: Format,
  seen: Observations,
  validate: Validate,
): Promise<{ narrow: Format; wide: Format }> {
  let [narrow, wide] = [inferred, inferred];
  for (const name of Object.keys(wide.cells)) {
    const stated = await statedCell(wide, seen, name, validate);
    if (stated === undefined) continue;
    const replaced = stated.facts.some(({ kind }) => kind === 'choices')
      ? factsOf(wide, name, 'choices')
      : (stated.refuted ?? []);
    const facts = [...withoutFacts(wide, replaced).facts, ...stated.facts];
    narrow = { ...withCell(narrow, name, { label: stated.cell.label }), facts };
    wide = { ...withCell(wide, name, stated.cell), facts };
  }
  return { narrow, wide };
}

function keeping(format: Format, evidence: number): Format {
  return { ...format, facts: format.facts.filter((fact) => fact.evidence >= evidence) };
}

/** Drops each guarantee that may hold by chance, unless the validator asks for it. */
async function dropStructure(trials: Trials): Promise<void> {
  const doubtful = trials.format.facts.filter(
    ({ kind, evidence }) => evidence < CERTAIN && kind !== 'atMost' && kind !== 'atLeast',
  );
  for (const fact of doubtful) {
    const without = withoutFacts(trials.format, [fact]);
    if (await trials.keepsExtremes(without)) await trials.tryOut(without);
  }
}

/** Takes the stated bounds, or else one of the two. */
async function widenTo(trials: Trials, name: string, stated: Cell): Promise<void> {
  if (trials.format.cells[name] === stated || (await trials.tryOut(withCell(trials.format, name, stated)))) return;
  await trials.tryOut(withCell(trials.format, name, { max: stated.max, isGuessed: stated.isGuessed }));
  await trials.tryOut(withCell(trials.format, name, { min: stated.min }));
}
