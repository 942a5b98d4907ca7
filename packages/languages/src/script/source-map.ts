import { readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** From a line and a column of a built script, both counted from 1, to the place in its sources. */
export function sourcePlacesOf(scriptPath: string) {
  const map = new SourceMap(JSON.parse(readFileSync(`${scriptPath}.map`, 'utf8')));
  return (line: number, column: number): { path: string; line: number } | undefined => {
    const entry = map.findEntry(line - 1, column - 1);
    if (!('originalSource' in entry) || entry.generatedLine !== line - 1) return undefined;
    const { originalSource: name } = entry;
    // A source on another drive than the cache has no relative path, and is named by its URL.
    const url = /file:\/\/.*/.exec(name)?.[0];
    const path = url ? fileURLToPath(url) : resolve(dirname(scriptPath), decodeURI(name));
    return { path, line: entry.originalLine + 1 };
  };
}
