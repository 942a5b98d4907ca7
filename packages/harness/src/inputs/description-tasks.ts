import type { Description, Extent } from '@reef/input/description';
import { Random } from '@reef/input/random';
import { varied } from '@reef/input/vary';
import type { Recipe, Smaller } from './input-source.ts';

/** Smaller inputs are sent a few at a time, since a message costs more than a small input does. */
const BATCH = { count: 16, characters: 64 * 1024, ms: 5 };

/** All that Reef asks of a description. Arguments and results are JSON, so that it can run in another process. */
export class DescriptionTasks {
  private readonly description: Description<unknown>;
  private steps?: Generator<Smaller>;

  constructor(description: Description<unknown>) {
    this.description = description;
  }

  generatorNames(): string[] {
    return this.description.generatorNames;
  }

  largestSize(): number {
    return this.description.largestSize;
  }

  /** Nothing from the copy of the library that an older workspace has. */
  largestAllowed(): Extent | undefined {
    return this.description.largestAllowed;
  }

  isLargest(text: string): boolean {
    return this.description.isLargest(text);
  }

  generate({ size = Number.POSITIVE_INFINITY, ...recipe }: Recipe): string {
    return this.description.sample({ ...recipe, size });
  }

  generateEach(recipes: Recipe[]): string[] {
    return recipes.map((recipe) => this.generate(recipe));
  }

  whyInvalid(text: string): string | undefined {
    try {
      this.description.parse(text);
      return undefined;
    } catch (error) {
      if ((error as Error).name === 'InputError') return (error as Error).message;
      throw error;
    }
  }

  /** Makes `nextSmaller` go through the inputs that are smaller than this one, from step number `from` on. */
  startShrinking(text: string, from: number): void {
    this.steps = this.description.smallerThan(text, from);
  }

  /** None once they have all been given. */
  nextSmaller(): Smaller[] {
    const batch: Smaller[] = [];
    const end = performance.now() + BATCH.ms;
    let characters = 0;
    for (let next = this.steps?.next(); next?.done === false; next = this.steps?.next()) {
      batch.push(next.value);
      characters += next.value.text.length;
      if (batch.length === BATCH.count || characters > BATCH.characters || performance.now() > end) break;
    }
    return batch;
  }

  /** The input with a small random change, if that is valid. */
  vary(text: string, seed: number): string | undefined {
    return varied(this.description, text, new Random(seed));
  }

  /** Each bound of the text's fields, such as "n max", and whether it is reached. An invalid text has none. */
  bounds(text: string): [bound: string, isReached: boolean][] {
    return this.description.accepts(text) ? [...this.description.boundsReached(text)] : [];
  }

  /** The input with the top-level number `name` moved as far to one side as stays valid. */
  withExtremeValue(text: string, name: string, side: 'min' | 'max'): string | undefined {
    const { description } = this;
    const value = description.parse(text) as Record<string, unknown>;
    if (typeof value[name] !== 'number') return undefined;
    const printed = (number: number) => description.print({ ...value, [name]: number });
    let best = value[name];
    for (let step = 2 ** 40; step >= 1; step /= 2) {
      const next = best + (side === 'max' ? step : -step);
      if (description.accepts(printed(next))) best = next;
    }
    return printed(best);
  }
}

export type TaskName = keyof DescriptionTasks;
