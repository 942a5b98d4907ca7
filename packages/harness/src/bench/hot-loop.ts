/** One solver's version of a hot loop. */
export interface Variant<State> {
  /** Makes fresh state from a case's input. It runs before every timed call, outside the timing. */
  prepare(input: string): State;
  /** The timed work. It returns a number that depends on that work, so that the work cannot be optimised away. */
  run(state: State): number;
  /** What `run` has left in the state, as JSON, for the variants to agree on. By default, the number that it returned. */
  outcome?(state: State): unknown;
}

export interface HotLoop {
  name: string;
  variants: Record<string, Variant<unknown>>;
  /** What the variants' outcomes are, in words. If it is set, they must be the same on every case. */
  agreeOn?: string;
}

/** Names a piece of work, and how each solver does it. A problem's bench.ts exports a list of these as its default. */
export function hotLoop(
  name: string,
  variants: Record<string, Variant<unknown>>,
  { agreeOn }: Pick<HotLoop, 'agreeOn'> = {},
): HotLoop {
  return { name, variants, agreeOn };
}

/** Gives `run` the type of what `prepare` makes. */
export function variant<State>(steps: Variant<State>): Variant<State> {
  return steps;
}

/** A `prepare` that keeps what it makes, for state that is slow to reach and that `run` leaves fit to use again. */
export function oncePerInput<State>(make: (input: string) => State): (input: string) => State {
  const made = new Map<string, State>();
  return (input) => (made.has(input) ? made : made.set(input, make(input))).get(input) as State;
}
