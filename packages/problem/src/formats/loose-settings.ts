// The problem.json of a loose file: a/problem.json for a.cpp.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Context } from '@reef/core/context';
import { formatJson } from '@reef/core/json-file';
import { listFiles } from '@reef/core/list-files';
import { isFile, stemOf } from '@reef/core/paths';
import { writeAtomically } from '@reef/core/write-file';
import { isSourceLike } from '@reef/languages/source-file';
import { nameOfComparison } from '../comparison.ts';
import type { Problem } from '../problem.ts';
import type { ProblemSettings } from '../settings.ts';
import { readProblemSettings } from './reef.ts';

/** The settings that need no further files. */
const KEYS = [
  'title',
  'url',
  'timeLimitMs',
  'memoryLimitMb',
  'outputLimitMb',
  'allowances',
  'countsWaiting',
  'compare',
  'function',
  'inputFile',
  'outputFile',
];

export async function readLooseSettings(
  source: string,
  { show }: Context,
): Promise<{ settings: ProblemSettings; warnings: string[] }> {
  const path = settingsPathOf(source);
  const all = await readProblemSettings(dirname(path));
  const ignored = Object.keys(all).filter((key) => ![...KEYS, 'version', '$schema'].includes(key));
  const warning = `${show(path)}: Reef ignores ${ignored.join(', ')} for ${show(source)}, because that file lies outside the folder.`;
  return { settings: usableSettings(all), warnings: ignored.length > 0 ? [warning] : [] };
}

/**
 * Gives a loose file the limits and the comparison of `problem`, and returns the path that it wrote. It writes nothing where
 * there are settings already, or where that would turn a folder of other sources into a problem.
 */
export function writeLooseSettings(source: string, { settings, comparison }: Problem): string | undefined {
  const path = settingsPathOf(source);
  if (existsSync(path) || isFile(dirname(path)) || listFiles(dirname(path)).some(isSourceLike)) return undefined;
  const compare = nameOfComparison(comparison) ?? comparison;
  const kept = usableSettings({ ...settings, compare: compare === 'lines' ? undefined : compare });
  writeAtomically(path, formatJson({ version: 1, ...kept }));
  return path;
}

function settingsPathOf(source: string): string {
  return join(dirname(source), stemOf(source), 'problem.json');
}

function usableSettings(all: ProblemSettings): ProblemSettings {
  return Object.fromEntries(Object.entries(all).filter(([key, value]) => KEYS.includes(key) && value !== undefined));
}
