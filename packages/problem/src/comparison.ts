import * as z from 'zod/mini';

const MODES = ['lines', 'flat', 'tokens', 'exact'] as const;

/** `mode` says how much of the layout matters. The other fields say when two tokens are equal. */
export const comparisonRules = z.strictObject({
  mode: z.enum(MODES),
  ignoreCase: z.optional(z.boolean()),
  /** Whether a number in a function's answer may stand for the string of its digits. */
  unquoted: z.optional(z.boolean()),
  absolute: z.optional(z.number().check(z.minimum(0))),
  relative: z.optional(z.number().check(z.minimum(0))),
});

export type ComparisonRules = z.infer<typeof comparisonRules>;

export const COMPARISON_NAMES = 'lines, flat, tokens, exact or float:EPS (such as float:1e-6)';

export function parseComparison(name: string): ComparisonRules | undefined {
  const mode = MODES.find((known) => known === name);
  if (mode) return { mode };
  const tolerance = Number(/^float:((?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)$/i.exec(name)?.[1]);
  return Number.isFinite(tolerance) ? { mode: 'tokens', absolute: tolerance, relative: tolerance } : undefined;
}

/** For a setting that has been validated. */
export function rulesOf(setting: string | ComparisonRules): ComparisonRules {
  return typeof setting === 'string' ? (parseComparison(setting) as ComparisonRules) : setting;
}

/** float:1e6 is a slip for float:1e-6, and accepts nearly any number. */
export function toleranceWarnings({ absolute = 0, relative = 0 }: ComparisonRules): string[] {
  const tolerance = Math.max(absolute, relative);
  return tolerance >= 1
    ? [`A tolerance of ${tolerance} accepts numbers that are far off. Is a minus sign missing, as in 1e-6?`]
    : [];
}
