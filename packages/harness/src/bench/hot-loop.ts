/** One solver's version of a hot loop. */
export interface Variant<State> {
  /** Makes fresh state from a case's input. It runs before every timed call, outside the timing. */
  prepare(input: string): State;
  /** The timed work. It returns a number that depends on that work, so that the work cannot be optimised away. */
  run(state: State): number;
}

export interface HotLoop {
  name: string;
  variants: Record<string, Variant<unknown>>;
}

/** Names a piece of work, and how each solver does it. A problem's bench.ts exports a list of these as its default. */
export function hotLoop(name: string, variants: Record<string, Variant<unknown>>): HotLoop {
  return { name, variants };
}

/** Gives `run` the type of what `prepare` makes. */
export function variant<State>(steps: Variant<State>): Variant<State> {
  return steps;
}
