// With nothing but a few samples, the bounds must be guessed.
import { type Cell, type Format, LIKELY, POSSIBLE, sizeCellsOf } from './format.ts';
import type { Observations } from './observations.ts';

/** Statements nearly always allow counts in this range, and a brute force can take them. */
const USUAL_COUNT = { min: 5n, max: 8n };
const USUAL_VALUE = 10n;

/**
 * Two guesses. `safe` keeps near the samples, with all that they have in common. `bold` keeps only the likely facts, and
 * goes down to the smallest inputs. Many mistakes show there, but a statement forbids those inputs more often.
 */
export function withGuessedBounds(format: Format, seen: Observations): { safe: Format; bold: Format } {
  const widened = (isBold: boolean): Format => {
    const likely = {
      ...format,
      facts: format.facts.filter(({ evidence }) => evidence >= (isBold ? LIKELY : POSSIBLE)),
    };
    const sizes = sizeCellsOf(likely);
    const cells = Object.entries(format.cells).map(([name, cell]) => {
      const occurrences = seen.tokens(name).length;
      const range = sizes.includes(name) ? sizeRange(cell, occurrences, isBold) : valueRange(cell, occurrences, isBold);
      return [name, { ...cell, ...range }];
    });
    return { ...likely, cells: Object.fromEntries(cells) };
  };
  return { safe: widened(false), bold: widened(true) };
}

function sizeRange({ type, min, max }: Cell, occurrences: number, isBold: boolean) {
  if (type === 'word' && min === max && occurrences > 1) return { min, max };
  const least = isBold ? 1n : USUAL_COUNT.min;
  return { min: min < least ? min : least, max: max < USUAL_COUNT.max ? USUAL_COUNT.max : max };
}

function valueRange({ type, min, max }: Cell, occurrences: number, isBold: boolean) {
  if (type !== 'integer') return { min, max };
  // Many values below 10 are codes, such as those of a grid's cells. A year or a code point has a least value too.
  const areCodes = max < USUAL_VALUE && occurrences >= 2 * Number(max - min + 1n) && max > min;
  const hasFloor = min < 1n || (min > 20n && 3n * min > max && min < max);
  const isNarrow = max - min < 4n && !areCodes;
  return {
    min: hasFloor || !(isBold || (isNarrow && min > USUAL_COUNT.min)) ? min : isBold ? 1n : USUAL_COUNT.min,
    max: areCodes || max > USUAL_VALUE || !(isBold || isNarrow) ? max : USUAL_VALUE,
  };
}
