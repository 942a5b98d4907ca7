/** At most `most` of the items, evenly spread, with the first and the last among them. */
export function spread<T>(items: T[], most: number): T[] {
  if (items.length <= most) return items;
  return Array.from({ length: most }, (_, at) => items[Math.round((at * (items.length - 1)) / (most - 1))]);
}

/** Two versions whose times differ, with how they do. */
export interface Step<Version, Difference> {
  before: Version;
  after: Version;
  difference: Difference;
}

export interface Bisection<Version, Difference> {
  /** The versions between two others that have not been found unfit. */
  between(before: Version, after: Version): Promise<Version[]>;
  /** Races versions. It gives the steps between neighbours, and nothing if one of them is unfit to be timed. */
  stepsAmong(versions: Version[]): Promise<Step<Version, Difference>[] | undefined>;
}

/**
 * Halves a step until it is between neighbours. A change that is spread over several commits may show in neither half,
 * and then stays the wider step.
 */
export async function narrowed<Version, Difference>(
  step: Step<Version, Difference>,
  bisection: Bisection<Version, Difference>,
): Promise<Step<Version, Difference>[]> {
  const between = await bisection.between(step.before, step.after);
  if (between.length === 0) return [step];
  const halves = await bisection.stepsAmong([step.before, between[Math.floor(between.length / 2)], step.after]);
  if (halves === undefined) return narrowed(step, bisection);
  if (halves.length === 0) return [step];
  const steps: Step<Version, Difference>[] = [];
  for (const half of halves) steps.push(...(await narrowed(half, bisection)));
  return steps;
}
