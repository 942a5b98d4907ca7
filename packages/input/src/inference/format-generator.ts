import type { Description, Drawn, Extent, GenerateOptions } from '../description.ts';
import type { Shape } from '../draw.ts';
import { Random } from '../random.ts';
import { lengthLabel } from '../text-layout.ts';
import { varied } from '../vary.ts';
import { FormatBounds } from './bounds.ts';
import { type Format, sizeCellsOf } from './format.ts';
import { descriptionOf } from './format-description.ts';
import { labelsOf } from './labels.ts';
import { soleRow } from './layout.ts';

/** No input is made much longer than this, whatever its bounds allow. */
const LARGEST_INPUT_BYTES = 32_000_000;
/** The largest size of a format that has no count. Its numbers then grow with the size, on a log scale. */
const SIZE_WITHOUT_COUNTS = 100;
const LARGEST_VARIED_SIZE = 8;

export interface MadeInput {
  text: string;
  extent?: Extent;
  /** Whether it is as large as the format allows. */
  isLargest: boolean;
}

/** Makes inputs of a format, at any size. Nothing has validated them. */
export class FormatGenerator {
  readonly description: Description<Record<string, unknown>>;
  /** The largest size that it makes. */
  readonly largestSize: number;
  /** The greatest bound of the format, unless that is only a guess. It may be too large to be reached. */
  readonly largestAllowed?: Extent;
  /** Whether an input of that bound would be too long to make. */
  readonly isTooLarge: boolean;
  private readonly bounds: FormatBounds;
  private readonly samples: string[];
  private readonly hasTests: boolean;
  /** The number that says how large an input is, where there is no count. */
  private readonly mainNumber?: string;

  /** `samples` are small, valid inputs to make small changes to. */
  constructor(format: Format, samples: string[]) {
    const bounds = new FormatBounds(format);
    this.bounds = bounds;
    const labels = labelsOf(format);
    const { size, names } = bounds.largest;
    const [number] = format.parts
      .flatMap((part) => (part.kind === 'row' ? part.values : []))
      .filter((name) => format.cells[name].type === 'integer' && bounds.of(name).max > size)
      .sort((a, b) => Number(bounds.of(b).max - bounds.of(a).max));
    const main = size > 1 ? names[0] : number;
    this.mainNumber = size > 1 ? undefined : labels[number];
    this.largestSize = largestThatFits(bounds, size > 1 ? size : SIZE_WITHOUT_COUNTS);
    this.isTooLarge = size > 1 && this.largestSize < size;
    const isKnown = main !== undefined && [main, ...sizeCellsOf(format)].every((name) => !format.cells[name].isGuessed);
    if (isKnown)
      this.largestAllowed = {
        name: nameOf(labels, format, main),
        value: size > 1 ? size : Number(bounds.of(main).max),
      };
    this.description = descriptionOf(format).sizesUpTo(this.largestSize);
    this.samples = samples.filter((text) => this.description.accepts(text));
    this.hasTests = format.parts.some((part) => part.kind === 'block' && soleRow(part) === undefined);
  }

  /** About how long an input of that size is, at most. */
  bytesAt(size: number): number {
    return this.bounds.bytesAt(Math.min(size, this.largestSize));
  }

  /** Nothing if the format's guarantees could not be kept. A `capped` input is never a changed sample. */
  make({ seed, size: wanted, exact = true, capped, shape: given }: GenerateOptions): MadeInput | undefined {
    const size = Math.min(wanted, this.largestSize);
    const random = new Random(seed);
    if (!exact && !capped && size <= LARGEST_VARIED_SIZE && this.samples.length > 0 && random.chance(0.25))
      return this.changedSample(random);
    const isTop = exact && size === this.largestSize;
    const scalars = isTop
      ? 1
      : Math.min(0.99, Math.log(size + 1) / Math.log(Math.max(this.largestSize, SIZE_WITHOUT_COUNTS)));
    const shape: Shape = {
      ...(isTop ? (given || random.chance(0.5)) && { scalars } : random.chance(0.5) && { scalars }),
      ...given,
      // Rows that each start with a count are no tests, and one of them alone is no large input.
      ...(!this.hasTests && { tests: 'many' }),
    };
    try {
      const drawn = this.description.draw({ seed, size, exact, capped: true, shape });
      const extent = this.extentOf(drawn);
      const allowed = this.largestAllowed?.value;
      // A count that must be odd stops one short of an even bound.
      const isAtBound = extent !== undefined && allowed !== undefined && extent.value >= allowed - 1;
      return { text: drawn.text, extent, isLargest: isAtBound && shape.scalars === 1 };
    } catch (error) {
      if (error instanceof RangeError) return undefined;
      throw error;
    }
  }

  private changedSample(random: Random): MadeInput | undefined {
    const { description } = this;
    for (let attempt = 0; attempt < 10; attempt++) {
      const text = varied(description, random.pick(this.samples), random);
      if (text !== undefined && !this.samples.includes(text)) return { text, isLargest: false };
    }
    return undefined;
  }

  private extentOf({ text, longest }: Drawn): Extent | undefined {
    const { mainNumber: name, description } = this;
    if (name === undefined) return longest && { name: lengthLabel(longest.name), value: longest.value };
    return description.accepts(text) ? { name, value: Number(description.parse(text)[name]) } : undefined;
  }
}

function largestThatFits(bounds: FormatBounds, allowed: number): number {
  let size = Math.min(allowed, LARGEST_INPUT_BYTES);
  while (size > 1 && bounds.bytesAt(size) > LARGEST_INPUT_BYTES) {
    const unit = 10 ** Math.floor(Math.log10(size - 1));
    size = Math.ceil(size / unit - 1) * unit;
  }
  return size;
}

function nameOf(labels: Record<string, string>, { cells }: Format, name: string): string {
  const label = labels[name.replace(/\.length$/, '')];
  return cells[name].type === 'integer' ? label : `${label}.length`;
}
