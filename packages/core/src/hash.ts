import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { openForReading } from './read-file.ts';

/** 128 bits of SHA-256. Each part's length goes in too, so that no two lists of parts run together. */
export function hashOf(...parts: (string | Uint8Array)[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return hash.digest('hex').slice(0, 32);
}

export async function hashOfFile(path: string): Promise<string> {
  return (await sha256OfFile(path)).slice(0, 32);
}

/** In constant memory. */
export async function sha256OfFile(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream('', { fd: openForReading(path) })) hash.update(chunk);
  return hash.digest('hex');
}
