import * as z from 'zod';

/** `mode` says how much of the layout matters. The other fields say when two tokens are equal. */
export const comparisonRules = z.strictObject({
  mode: z.enum(['lines', 'tokens', 'exact']),
  ignoreCase: z.boolean().optional(),
  absolute: z.number().min(0).optional(),
  relative: z.number().min(0).optional(),
});

export type Comparison = z.infer<typeof comparisonRules>;

export const COMPARISON_NAMES = 'lines, tokens, exact or float:EPS (such as float:1e-6)';

export function parseComparison(name: string): Comparison | undefined {
  if (name === 'lines' || name === 'tokens' || name === 'exact') return { mode: name };
  const tolerance = Number(/^float:((?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)$/i.exec(name)?.[1]);
  return Number.isFinite(tolerance) ? { mode: 'tokens', absolute: tolerance, relative: tolerance } : undefined;
}
