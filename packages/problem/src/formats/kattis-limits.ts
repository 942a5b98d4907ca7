import { join } from 'node:path';
import { CONFIG_LIMIT_MB } from '@reef/core/json-file';
import { readText } from '@reef/core/read-file';
import type { TimeLimitRule } from '../problem.ts';
import { foreignLimit, MAX_MEMORY_LIMIT_MB, MAX_TIME_LIMIT_MS, type ProblemSettings } from '../settings.ts';
import type { FileSolver } from '../solvers.ts';
import type { Package } from './kattis-programs.ts';

const DOMJUDGE_TIME_LIMIT = /^\s*timelimit\s*=\s*['"]?([\d.]+)/m;

/** The title and the limits. */
export async function settingsOf(
  { source, folder }: Package,
  config: Record<string, unknown>,
): Promise<ProblemSettings> {
  const limits = Object(config.limits);
  const textOf = async (name: string) =>
    source.has(join(folder, name)) ? readText(join(folder, name), CONFIG_LIMIT_MB) : undefined;
  const names = typeof config.name === 'object' ? Object(config.name) : { en: config.name };
  const seconds =
    limits.time_limit ??
    (await textOf('.timelimit')) ??
    DOMJUDGE_TIME_LIMIT.exec((await textOf('domjudge-problem.ini')) ?? '')?.[1];
  return {
    title: (names.en ?? Object.values(names)[0])?.toString(),
    timeLimitMs: foreignLimit(seconds, 1000, MAX_TIME_LIMIT_MS),
    memoryLimitMb: foreignLimit(limits.memory ?? 2048, 1, MAX_MEMORY_LIMIT_MB),
    outputLimitMb: foreignLimit(limits.output, 1, MAX_MEMORY_LIMIT_MB),
    allowances: false,
    caseOrder: 'text',
  };
}

export function timeLimitRuleOf(
  solvers: FileSolver[],
  config: Record<string, unknown>,
  isLegacy: boolean,
): TimeLimitRule {
  const limits = Object(config.limits);
  const positive = (value: unknown) => (Number(value) > 0 ? Number(value) : undefined);
  if (isLegacy) return { solvers, factor: positive(limits.time_multiplier) ?? 5, stepMs: 1000 };
  return {
    solvers,
    factor: positive(Object(limits.time_multipliers).ac_to_time_limit) ?? 2,
    stepMs: foreignLimit(limits.time_resolution, 1000, MAX_TIME_LIMIT_MS) ?? 1000,
  };
}
