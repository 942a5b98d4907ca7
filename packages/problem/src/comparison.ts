import { ReefError } from '@reef/core/errors';
import * as z from 'zod/mini';

const MODES = ['lines', 'flat', 'tokens', 'exact'] as const;

/** `mode` says how much of the layout matters. The other fields say what else may differ. */
export const comparisonRules = z.strictObject({
  mode: z.enum(MODES),
  ignoreCase: z.optional(z.boolean()),
  /** `outer` frees the order of lines, or of a result's items. `deep` also frees the order inside each of them. */
  ignoreOrder: z.optional(z.enum(['outer', 'deep'])),
  /** Whether a number in a function's answer may stand for the string of its digits. */
  unquoted: z.optional(z.boolean()),
  absolute: z.optional(z.number().check(z.minimum(0))),
  relative: z.optional(z.number().check(z.minimum(0))),
});

export type ComparisonRules = z.infer<typeof comparisonRules>;

/** The words that loosen a comparison. They follow its name, with commas between, or stand alone. */
export const RELAXATIONS = {
  'ignore-case': { ignoreCase: true },
  'ignore-order': { ignoreOrder: 'outer' },
  'ignore-order:deep': { ignoreOrder: 'deep' },
} as const satisfies Record<string, Partial<ComparisonRules>>;

export type Relaxation = keyof typeof RELAXATIONS;

export const COMPARISON_NAMES =
  'lines, flat, tokens, exact or float:EPS (such as float:1e-6), or ignore-case, ignore-order or ignore-order:deep, alone or after a comma';

export function parseComparison(name: string): ComparisonRules | undefined {
  const words = name.split(',');
  const base = parseBase(words[0]);
  const rest = base ? words.slice(1) : words;
  if (!rest.every((word): word is Relaxation => Object.hasOwn(RELAXATIONS, word))) return undefined;
  return relaxed(base ?? { mode: 'lines' }, rest);
}

export function relaxed(rules: ComparisonRules, words: readonly Relaxation[]): ComparisonRules {
  return Object.assign({}, rules, ...words.map((word) => RELAXATIONS[word]));
}

/** The name that gives these rules, if there is one. */
export function nameOfComparison(rules: ComparisonRules): string | undefined {
  const { mode, absolute, relative, unquoted, ignoreCase, ignoreOrder } = rules;
  if (unquoted || absolute !== relative || (absolute !== undefined && mode !== 'tokens')) return undefined;
  const words = [
    ignoreCase && 'ignore-case',
    ignoreOrder && (ignoreOrder === 'deep' ? 'ignore-order:deep' : 'ignore-order'),
  ].filter(Boolean);
  const base = absolute === undefined ? mode : `float:${absolute}`;
  return (base === 'lines' && words.length > 0 ? words : [base, ...words]).join(',');
}

function parseBase(name: string): ComparisonRules | undefined {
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

/** The rules that an option names, if it was given. */
export function namedComparison(name: string | undefined): ComparisonRules | undefined {
  if (name === undefined) return undefined;
  const rules = parseComparison(name);
  if (rules === undefined) throw new ReefError(`"${name}" is not a comparison. Expected ${COMPARISON_NAMES}.`);
  return rules;
}
