import { readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { shownPath } from '../core/paths.ts';
import type { Program } from './program.ts';

/** Points a script's stack trace at its sources. Doing it here, on failure, keeps source maps out of the timed run. */
export function mapStackTrace(stderr: Buffer, { scriptPath }: Program): Buffer {
  const text = stderr.toString();
  if (scriptPath === undefined) return stderr;
  const names = [pathToFileURL(scriptPath).href, scriptPath].filter((name) => text.includes(name));
  if (names.length === 0) return stderr;
  const map = new SourceMap(JSON.parse(readFileSync(`${scriptPath}.map`, 'utf8')));
  const place = new RegExp(`${names[0].replace(/[^\w]/g, '\\$&')}:(\\d+)(?::(\\d+))?`, 'g');
  const mapped = text.replace(place, (original, line, column = '1000') => {
    const entry = map.findEntry(Number(line) - 1, Number(column) - 1);
    if (!('originalSource' in entry) || entry.generatedLine !== Number(line) - 1) return original;
    return `${shownPath(resolve(dirname(scriptPath), decodeURI(entry.originalSource)))}:${entry.originalLine + 1}`;
  });
  const ownFrames = mapped
    .split('\n')
    .filter((line) => !/^\s+at /.test(line) || !(line.includes('node:') || line.includes(names[0])));
  return Buffer.from(ownFrames.join('\n'));
}
