import { readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { dirname, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { ShowPath } from '@reef/core/errors';
import { escapeRegExp } from '@reef/core/regexp';
import { DEEP_STACK } from '../languages.ts';

/** Points a script's stack trace at its sources. Doing it here, on failure, keeps source maps out of the timed run. */
export function mapStackTrace(text: string, scriptPath: string, show: ShowPath): string {
  const names = [pathToFileURL(scriptPath).href, scriptPath].filter((name) => text.includes(name));
  if (names.length === 0) return text;
  const map = new SourceMap(JSON.parse(readFileSync(`${scriptPath}.map`, 'utf8')));
  const place = new RegExp(`${escapeRegExp(names[0])}:(\\d+)(?::(\\d+))?`, 'g');
  const mapped = text.replace(place, (original, line, column = '1000') => {
    const entry = map.findEntry(Number(line) - 1, Number(column) - 1);
    if (!('originalSource' in entry) || entry.generatedLine !== Number(line) - 1) return original;
    const { originalSource: name } = entry;
    // A source on another drive than the cache has no relative path, and is named by its URL.
    const url = /file:\/\/.*/.exec(name)?.[0];
    const file = url ? fileURLToPath(url) : resolve(dirname(scriptPath), decodeURI(name));
    return `${show(file)}:${entry.originalLine + 1}`;
  });
  const ownFrames = mapped
    .split('\n')
    .filter((line) => !/^\s+at /.test(line) || !['node:', names[0], DEEP_STACK].some((name) => line.includes(name)));
  return ownFrames.join('\n');
}
