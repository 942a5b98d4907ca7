import { pathToFileURL } from 'node:url';
import { assetPath } from '@reef/core/assets';
import type { ShowPath } from '@reef/core/errors';
import { escapeRegExp } from '@reef/core/regexp';
import { sourcePlacesOf } from './source-map.ts';

/** Points a script's stack trace at its sources. Doing it here, on failure, keeps source maps out of the timed run. */
export function mapStackTrace(text: string, scriptPath: string, show: ShowPath): string {
  const names = [pathToFileURL(scriptPath).href, scriptPath].filter((name) => text.includes(name));
  if (names.length === 0) return text;
  const sourceOf = sourcePlacesOf(scriptPath);
  const place = new RegExp(`${escapeRegExp(names[0])}:(\\d+)(?::(\\d+))?`, 'g');
  const mapped = text.replace(place, (original, line, column = '1000') => {
    const source = sourceOf(Number(line), Number(column));
    return source ? `${show(source.path)}:${source.line}` : original;
  });
  const ownFrames = mapped
    .split('\n')
    .filter(
      (line) => !/^\s+at /.test(line) || !['node:', names[0], assetPath('runtime')].some((name) => line.includes(name)),
    );
  return ownFrames.join('\n');
}
