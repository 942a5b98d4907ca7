import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

declare const REEF_BUILD: { id: string; version: string } | undefined;

/** `id` changes with any of Reef's own sources. Unit tests run the sources unbuilt. */
export const BUILD = typeof REEF_BUILD === 'undefined' ? { id: 'unbuilt', version: '0.0.0' } : REEF_BUILD;

const here = dirname(fileURLToPath(import.meta.url));
const dist = basename(here) === 'src' ? join(here, '../../../dist') : here;

/** A file that ships beside the built command. */
export function assetPath(...parts: string[]): string {
  return join(dist, ...parts);
}
