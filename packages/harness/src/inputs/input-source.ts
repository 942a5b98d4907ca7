import type { Shape } from '@reef/input/draw';
import type { CaseRules } from '@reef/problem/case-spec';

/** The generator that Reef makes from a format that it has learnt. */
export const OWN_GENERATOR = 'reef';

export interface Recipe {
  generator: string;
  seed: number;
  /** By default, a description's largest size. A program gets it as its second argument. */
  size?: number;
  exact?: boolean;
  capped?: boolean;
  shape?: Shape;
}

/** A valid input that is smaller than another, and the number of the step that made it. */
export interface Smaller {
  step: number;
  text: string;
}

/** Generates, validates and shrinks a problem's inputs. A part of the problem that fails is a `ReefError`. */
export interface InputSource {
  readonly generatorNames: string[];
  readonly canValidate: boolean;
  generate(recipe: Recipe): Promise<string> | string;
  /** Why the text is invalid, if it is known to be. */
  whyInvalid(text: string, rules?: CaseRules): Promise<string | undefined> | string | undefined;
  /** Boldest first, from step number `from` on. */
  smallerThan(text: string, from: number, stopped: () => boolean): AsyncIterable<Smaller> | Iterable<Smaller>;
  close?(): void;
}

export function describeRecipe({ generator, seed, size }: Recipe): string {
  return `the generator "${generator}" (seed ${seed}${size === undefined ? '' : `, size ${size}`})`;
}
