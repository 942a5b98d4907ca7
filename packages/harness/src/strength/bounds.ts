import type { DescribedInputs } from '../inputs/described-inputs.ts';
import type { Inputs } from '../inputs/inputs.ts';
import { passOverBrokenParts } from '../stress/broken-parts.ts';

const SEEDS = 12;

/** The bounds of input.ts, such as "n max", that none of the texts reaches. Invalid texts reach none. */
export async function unreachedBounds(described: DescribedInputs, texts: Iterable<string>): Promise<string[]> {
  const reached = new Map<string, boolean>();
  const note = async (text: string, counts: boolean) => {
    for (const [bound, isReached] of await boundsOf(described, text))
      reached.set(bound, reached.get(bound) || (counts && isReached));
  };
  // A field inside a list that is empty in every case has bounds too.
  await note(await described.generate({ generator: described.generatorNames[0], seed: 1, size: 3 }), false);
  for (const text of texts) await note(text, true);
  return [...reached].flatMap(([bound, isReached]) => (isReached ? [] : bound));
}

/** A small valid input that reaches the bound, if one can be generated. */
export async function inputReaching(
  inputs: Inputs,
  bound: string,
  stopped: () => boolean,
): Promise<string | undefined> {
  const described = inputs.described as DescribedInputs;
  const [, name, side] = /^(.*) (min|max)$/.exec(bound) as RegExpExecArray;
  for (const size of new Set([1, 2, 3, 6, described.largestSize])) {
    for (let seed = 1; seed <= SEEDS && !stopped(); seed++) {
      const generator = described.generatorNames[seed % described.generatorNames.length];
      const text = await inputs
        .generate({ generator, seed, size, shape: { pin: { name, side: side as 'min' | 'max' } } })
        .catch(passOverBrokenParts);
      if (
        text !== undefined &&
        (await boundsOf(described, text)).get(bound) &&
        (await inputs.whyInvalid(text)) === undefined
      )
        return text;
    }
  }
  return withValueAt(inputs, bound);
}

/** A generator of one's own takes no hint, but a top-level number can be set afterwards. */
async function withValueAt(inputs: Inputs, bound: string): Promise<string | undefined> {
  const described = inputs.described as DescribedInputs;
  const [name, side] = bound.split(' ');
  const sample = await described.generate({ generator: described.generatorNames[0], seed: 1, size: 3 });
  const text = await described.call('withExtremeValue', [sample, name, side as 'min' | 'max']);
  return text !== undefined &&
    (await boundsOf(described, text)).get(bound) &&
    (await inputs.whyInvalid(text)) === undefined
    ? text
    : undefined;
}

async function boundsOf(described: DescribedInputs, text: string): Promise<Map<string, boolean>> {
  return new Map(await described.call('bounds', [text]));
}
