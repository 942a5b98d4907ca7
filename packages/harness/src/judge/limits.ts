import type { Language } from '@reef/languages/languages';
import type { Problem } from '@reef/problem/problem';
import { DEFAULT_LIMITS } from '@reef/problem/settings';
import type { Limits } from '@reef/runner/run';
import type { LimitOptions } from '../options.ts';

/** For checkers, validators and generators, which are not being judged but must not hang Reef. */
export const HELPER_LIMITS: Limits = { timeMs: 30_000, memoryMb: 2048, outputMb: 1024 };

/** An option is final. Otherwise the problem's limit holds, with the language's allowance where that is turned on. */
export function limitsFor(
  { settings, workspace }: Problem,
  language: Language | undefined,
  options: LimitOptions = {},
): Limits {
  const allowance = (settings.allowances ?? workspace.allowances) ? language?.allowance : undefined;
  const { timeFactor = 1, extraMs = 0, memoryFactor = 1, extraMb = 0 } = allowance ?? {};
  const timeMs = (settings.timeLimitMs ?? DEFAULT_LIMITS.timeMs) * timeFactor + extraMs;
  const memoryMb = (settings.memoryLimitMb ?? DEFAULT_LIMITS.memoryMb) * memoryFactor + extraMb;
  return {
    // Run-time checks cost time and memory that the problem does not allow for.
    timeMs: options.timeLimitMs ?? (options.debug ? 10 * timeMs : timeMs),
    memoryMb: options.memoryLimitMb ?? (options.debug ? 4 * memoryMb + 512 : memoryMb),
    outputMb: settings.outputLimitMb ?? DEFAULT_LIMITS.outputMb,
    ...(settings.countsWaiting && { countsWaiting: true }),
  };
}
